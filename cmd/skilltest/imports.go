package main

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"skilltest/cmd/skilltest/internal/imported"
	"skilltest/dsl"
	"skilltest/dsl/importer"
	"skilltest/dsl/importer/jsondoc"
	"skilltest/runtime/plan"
	"skilltest/runtime/report"
	"skilltest/runtime/result"
)

// imports lets the commands that read specs read the JSON formats too.
type imports struct {
	baseURL, results string

	// What the latest load came upon.
	specs    []*importer.Spec
	warnings []result.Diagnostic
	notes    []string
	gradable []*gradable
	replaced *dsl.Resource // the service that --base-url stands for in specs that are HCL
}

func (m *imports) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&m.baseURL, "base-url", "", "use the service that is running at `URL`, and start none")
	cmd.Flags().StringVar(&m.results, "results", "", "grade a skill's cases from this results `FILE`")
}

// testFiles reads the files that were named, and those at the usual places that are test files.
func testFiles(found *dsl.Found) (docs []*jsondoc.Doc) {
	for _, path := range found.Named {
		doc := &jsondoc.Doc{Path: path}
		if strings.EqualFold(filepath.Ext(path), ".json") {
			doc = jsondoc.Read(path)
		} else {
			doc.Errorf(jsondoc.Position{}, "specs are *.hcl files, and tests in other formats are *.json files", "%s is not a spec", imported.Name(path))
		}
		docs = append(docs, doc)
	}
	for _, path := range found.Nearby {
		if doc := importer.Found(path, found.SkillDir(filepath.Dir(path)) != ""); doc != nil {
			docs = append(docs, doc)
		}
	}
	return docs
}

// convert converts what was found. A file that a spec was imported from gives way to that spec.
func (m *imports) convert(found *dsl.Found) (sources []dsl.Source, faults []result.Diagnostic) {
	m.specs, m.warnings, m.notes = nil, nil, nil
	docs := testFiles(found)
	stamps := readStamps(found, docs)
	for _, doc := range docs {
		named := slices.Contains(found.Named, doc.Path)
		if stamp, replaced := stamps[doc.Path]; replaced && (!named || slices.Contains(found.Specs, stamp.spec)) {
			if !slices.Contains(found.Specs, stamp.spec) {
				found.Specs = append(found.Specs, stamp.spec)
			}
			if stamp.Digest == importer.Digest(doc) {
				m.notes = append(m.notes, fmt.Sprintf("%s runs in place of %s, from which it was imported", imported.Name(stamp.spec), imported.Name(doc.Path)))
				continue
			}
			doc.Warnf(jsondoc.Position{Line: 1, Column: 1}, "import it again, or delete one of the two", "this file has changed since %s was imported from it, so both run", imported.Name(stamp.spec))
		}
		spec := importer.Convert(doc, importer.Options{BaseURL: m.baseURL})
		if !doc.Failed() {
			m.specs, m.warnings, sources = append(m.specs, spec), append(m.warnings, imported.Diagnostics(doc)...), append(sources, imported.Source(spec))
			continue
		}
		if faults = append(faults, onlyErrors(imported.Diagnostics(doc))...); !named {
			last := &faults[len(faults)-1]
			last.Hint = strings.TrimSpace(last.Hint + " To go on without this file, use --exclude.")
		}
	}
	return sources, faults
}

func onlyErrors(diagnostics []result.Diagnostic) []result.Diagnostic {
	isWarning := func(d result.Diagnostic) bool { return d.Warning }
	return slices.DeleteFunc(diagnostics, isWarning)
}

// warn shows the warnings, for a command that has no result to hold them.
func (m *imports) warn(tools *toolkit) {
	if len(m.warnings) > 0 {
		report.NewTerminal(os.Stderr, report.TerminalOptions{}).Diagnostics(masked(tools.masker, m.warnings))
	}
}

// apply vets --results and --base-url against the plan, as a flag that changes nothing must not go unnoticed.
func (m *imports) apply(tools *toolkit, compiled *plan.Plan) error {
	m.gradable, m.replaced = findGradable(compiled), nil
	if m.baseURL != "" && !slices.ContainsFunc(m.specs, func(spec *importer.Spec) bool { return spec.Format == importer.API }) {
		services := map[*dsl.Resource]bool{}
		for _, node := range compiled.Nodes {
			if node.IsCase() && len(node.Services) > 0 {
				services[node.Services[0]], m.replaced = true, node.Services[0]
			}
		}
		if len(services) != 1 {
			return refusal{{Message: fmt.Sprintf("--base-url takes the place of one service, and these specs use %d", len(services)), Hint: "In a spec, give base_url a variable, and set that with --var."}}
		}
	}
	return m.checkResults(tools)
}

func checkBaseURL(address string) error {
	if parsed, err := url.Parse(address); address != "" && (err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https") {
		return errors.New("--base-url must be a whole address, such as http://localhost:8080")
	}
	return nil
}

// prepare hands the flags to a run.
func (m *imports) prepare(running *execution, hosts []string) error {
	if m.replaced != nil {
		running.options.Running = map[*dsl.Resource]string{m.replaced: strings.TrimSuffix(m.baseURL, "/")}
	}
	if m.results == "" {
		return nil
	}
	if running.tools.agents.Results = absolutePaths(m.results)[0]; len(hosts) > 0 {
		return errors.New("--results grades a file and --host runs an agent; give one of the two")
	}
	return nil
}

// annotate adds to a run's result what is particular to the JSON formats.
func (m *imports) annotate(doc *result.Document, compiled *plan.Plan) {
	doc.Diagnostics, doc.Notes = append(doc.Diagnostics, m.warnings...), append(doc.Notes, m.notes...)
	if len(m.gradable) > 0 {
		doc.Tables = append(doc.Tables, caseTables(m.gradable, doc, compiled)...)
	}
}
