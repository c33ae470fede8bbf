package main

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"skilltest/cmd/skilltest/internal/imported"
	"skilltest/dsl"
	"skilltest/dsl/importer"
	"skilltest/dsl/importer/jsondoc"
	"skilltest/runtime/report"
	"skilltest/runtime/result"
	"skilltest/runtime/state"
)

type importCommand struct {
	imports                imports
	output                 string
	write, template, force bool
}

func newImportCommand() *cobra.Command {
	var command importCommand
	cmd := &cobra.Command{
		Use:   "import [PATH|SKILL...]",
		Short: "Print test-cases.json, cases.json, evals.json or a trigger set as HCL",
		Long: `Print test-cases.json, cases.json, evals.json or a trigger set as HCL that gives the same results.

The paths in the HCL start at the folder of the JSON file, so save it there; or let --write or --output save it.
skilltest run then takes the HCL in place of the JSON. It also runs these files as they are.`,
		Example: "  skilltest import --write skills/orders\n  skilltest import .plan/test-cases.json -o tests/api.hcl\n  skilltest import --results-template skills/orders",
		RunE:    func(_ *cobra.Command, paths []string) error { return command.execute(paths) },
	}
	command.imports.register(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&command.output, "output", "o", "", "write to `FILE`, with paths that start at its folder; - is stdout")
	flags.BoolVarP(&command.write, "write", "w", false, "write each NAME.json to NAME.hcl beside it")
	flags.BoolVar(&command.template, "results-template", false, "write the results.json to fill in for a skill's cases")
	flags.BoolVar(&command.force, "force", false, "replace a file that exists")
	cmd.MarkFlagsMutuallyExclusive("output", "write")
	return cmd
}

// product is what import makes of one file. Without a path it goes to stdout.
type product struct{ path, text string }

func (c *importCommand) execute(paths []string) error {
	tools := newToolkit()
	found, err := discover(tools, paths, nil)
	if err != nil {
		return err
	}
	var products []product
	var faults []result.Diagnostic
	var names []string
	for _, doc := range testFiles(found) {
		if made, ok := c.convert(doc); doc.Failed() {
			faults = append(faults, onlyErrors(imported.Diagnostics(doc))...)
		} else if ok {
			products, names = append(products, made), append(names, imported.Name(doc.Path))
			c.imports.warnings = append(c.imports.warnings, imported.Diagnostics(doc)...)
		}
	}
	switch {
	case len(faults) > 0:
		return masked(tools.masker, faults)
	case len(products) == 0 && c.template:
		return refusal{{Message: "there are no skill cases to write a results file for", Hint: "Give a skill that has a tests/cases.json, or that file."}}
	case len(products) == 0:
		return refusal{{Message: "there is nothing to import", Hint: "Give a test-cases.json, cases.json, evals.json or trigger set, or a skill that has one."}}
	case len(products) > 1 && (c.output != "" || !c.write && !c.template || c.template && c.imports.results != ""):
		return refusal{{Message: "there are several files to import: " + strings.Join(names, ", "), Hint: "Give one of them, or use --write."}}
	}
	if err := c.validate(tools, found); err != nil {
		return err
	}
	c.imports.warn(tools)
	return c.deliver(products)
}

func (c *importCommand) convert(doc *jsondoc.Doc) (made product, ok bool) {
	options := importer.Options{BaseURL: c.imports.baseURL, Results: c.imports.results}
	spec := importer.Convert(doc, options)
	if doc.Failed() || c.template && spec.Format != importer.Cases {
		return made, false
	}
	c.imports.specs = append(c.imports.specs, spec)
	switch {
	case c.output == "-":
	case c.template:
		made.path = cmp.Or(c.output, spec.Results)
	case c.write:
		made.path = besideName(doc.Path)
	default:
		made.path = c.output
	}
	if c.template {
		return product{made.path, string(spec.ResultsTemplate())}, true
	}
	if options.Dir = filepath.Dir(cmp.Or(made.path, redirectedTo(), doc.Path)); options.Dir != filepath.Dir(doc.Path) {
		spec = importer.Convert(doc, options)
	}
	return product{made.path, spec.File(options.Dir)}, true
}

// redirectedTo gives the spec that stdout is going to, where the system tells.
func redirectedTo() string {
	if path, err := filepath.EvalSymlinks("/dev/stdout"); err == nil && filepath.Ext(path) == ".hcl" {
		return path
	}
	return ""
}

// validate lets the language check the result, so that what is printed is a valid spec.
func (c *importCommand) validate(tools *toolkit, found *dsl.Found) error {
	var sources []dsl.Source
	for _, spec := range c.imports.specs {
		sources = append(sources, imported.Source(spec))
	}
	found.Specs = nil
	_, err := new(specFlags).compile(tools, found, sources)
	faults, _ := errors.AsType[refusal](err)
	// A skilltest.hcl above may lack what only a run is given, such as a variable's value.
	if faults = slices.DeleteFunc(faults, func(fault result.Diagnostic) bool { return !strings.EqualFold(filepath.Ext(fault.File), ".json") }); len(faults) > 0 {
		return faults
	}
	return nil
}

func (c *importCommand) deliver(products []product) error {
	for _, made := range products {
		if _, err := os.Lstat(made.path); err == nil && !c.force {
			return refusal{{Message: imported.Name(made.path) + " exists already", Hint: "Use --force to replace it, or --output to write elsewhere."}}
		}
	}
	if products[0].path == "" {
		_, err := io.WriteString(os.Stdout, products[0].text)
		return err
	}
	sheet := report.NewSheet(os.Stdout)
	defer sheet.Flush()
	for _, made := range products {
		if err := state.WriteText(made.path, made.text); err != nil {
			return err
		}
		sheet.Text(0, "wrote "+imported.Name(made.path))
	}
	return nil
}
