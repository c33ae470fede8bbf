// Package verify checks a backend against its plan. It writes the layers as one
// spec, adds what a spec cannot say to the actions that run it, and sums up the result.
package verify

import (
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"skilltest/cmd/skilltest/internal/imported"
	"skilltest/dsl/importer"
	"skilltest/dsl/importer/hcltext"
	"skilltest/dsl/importer/jsondoc"
	"skilltest/runtime/result"
)

const (
	planFolder   = ".plan"
	featuresFile = planFolder + "/features.json"
	casesFile    = planFolder + "/test-cases.json"
)

// Options are what the user gives. Each wins over the plan and over detection.
type Options struct {
	Root, App                             string
	Framework, Start, Health, TestCommand string
	Port                                  int
	BaseURL                               string
	Headers                               []string // NAME: VALUE, for contracts
	AllowWrites                           bool
	Review                                bool // an agent judges the criteria that no case covers
	// Ask puts a question to the user. It is nil where there is no terminal.
	Ask func(question string) string
}

// Run is one verification.
type Run struct {
	taskList
	options  Options
	scratch  string
	suffix   string
	headers  hcltext.Expr
	features *jsondoc.Doc // nil if there is none
	cases    *importer.Spec
	// casesFaults says why test-cases.json cannot run.
	casesFaults []result.Diagnostic
	service     importer.Service // of test-cases.json
	apps        []*app
	tested      *app // the one that test-cases.json is sent to
	notes       []string

	covered map[string]bool

	// These are by case name, and are filled when the spec is written.
	unitTests map[string]*app
	contracts map[string]*contract
	criteria  map[string]*criterion
	borrowed  map[string]bool

	// These are by case name too, and are filled by the actions.
	replies, statuses, details, gaveNoID sync.Map
}

// Refusal is why nothing can be verified.
type Refusal []result.Diagnostic

func (r Refusal) Error() string { return r[0].Message }

// Prepare reads the plan and the apps' project files. It runs nothing. Close the Run when done.
func Prepare(options Options) (*Run, error) {
	random := make([]byte, 3)
	_, _ = rand.Read(random) // it never fails
	r := &Run{options: options, suffix: hex.EncodeToString(random)}
	for _, step := range []func() error{r.readHeaders, r.readFeatures, r.readCases, r.checkSomethingToDo, r.findApps} {
		if err := step(); err != nil {
			r.Close()
			return nil, err
		}
	}
	return r, nil
}

// Close removes the test runners' reports.
func (r *Run) Close() { _ = os.RemoveAll(r.scratch) }

func (r *Run) readHeaders() error {
	var headers []hcltext.Expr
	for _, header := range r.options.Headers {
		name, value, ok := strings.Cut(header, ":")
		if !ok {
			return Refusal{{Message: "a --header has no colon", Hint: "Write --header 'NAME: VALUE'."}}
		}
		headers = append(headers, hcltext.String(strings.TrimSpace(value)).Keyed(strings.TrimSpace(name)))
	}
	r.headers = hcltext.Object(headers...)
	return nil
}

func (r *Run) read(name string) *jsondoc.Doc {
	path := filepath.Join(r.options.Root, name)
	if _, err := os.Lstat(path); os.IsNotExist(err) {
		return nil
	}
	return jsondoc.Read(path)
}

func (r *Run) readFeatures() error {
	if r.features = r.read(featuresFile); r.features == nil {
		return nil
	}
	if r.taskList = readTasks(r.features); r.features.Failed() {
		return Refusal(imported.Diagnostics(r.features))
	}
	return nil
}

func (r *Run) readCases() error {
	doc := r.read(casesFile)
	if doc == nil {
		return nil
	}
	if r.cases = importer.Convert(doc, importer.Options{}); r.cases.Format != importer.API && !doc.Failed() {
		doc.Errorf(doc.Root.Position, `an API suite is {"testSuites": […]}`, "this is not an API suite")
	}
	// How to start the service may be sound though a test is not, and the contracts need it.
	if probe := jsondoc.Parse(doc.Path, []byte(doc.Text)); probe.Root != nil {
		if service := importer.ReadService(probe); !probe.Failed() {
			r.service = service
		}
	}
	if doc.Failed() {
		r.casesFaults, r.cases = imported.Diagnostics(doc), nil
	}
	return nil
}

func (r *Run) checkSomethingToDo() error {
	if app := r.options.App; app != "" {
		if err := r.keepOnly(app); err != nil {
			return err
		}
	}
	switch {
	case len(r.tasks) > 0 || r.cases != nil:
		return nil
	case r.casesFaults != nil:
		return Refusal(r.casesFaults)
	case r.features != nil:
		return Refusal{{Message: featuresFile + " has no finished backend task, and there is no " + casesFile,
			Hint: `Set "passes": true on a finished task, or create ` + casesFile + ` with "testSuites".`}}
	}
	return Refusal{{Message: "there is nothing to verify: neither " + featuresFile + " nor " + casesFile + " exists",
		Hint: `Create ` + featuresFile + ` with tasks such as {"id": 1, "passes": true, "apiContracts": […], "acceptance": […]}, or ` + casesFile + ` with "testSuites".`}}
}

// keepOnly leaves out what belongs to other apps.
func (r *Run) keepOnly(name string) error {
	var names []string
	for _, t := range r.tasks {
		names = append(names, t.app)
	}
	all := r.tasks
	r.tasks = slices.DeleteFunc(slices.Clone(all), func(t *task) bool { return t.app != name && filepath.Base(t.dir) != name })
	hasTask := func(tasks []*task) bool {
		return slices.ContainsFunc(tasks, func(t *task) bool { return t.dir == r.service.Dir || t.app == r.service.App })
	}
	isNamed := r.service.App == name || filepath.Base(r.service.Dir) == name || hasTask(r.tasks)
	isUnplaced := r.service.App == "" && !hasTask(all) && (r.service.Dir == "" || r.service.Dir == r.options.Root)
	if len(r.tasks) == 0 && !isNamed && (len(all) > 0 || !isUnplaced) {
		slices.Sort(names)
		return Refusal{{Message: fmt.Sprintf("no finished backend task, and no test case, belongs to the app %q", name),
			Hint: "The apps are: " + strings.Join(slices.DeleteFunc(slices.Compact(append(names, r.service.App)), func(app string) bool { return app == "" }), ", ") + "."}}
	}
	if !isNamed && !isUnplaced {
		r.notes = append(r.notes, casesFile+" is for another app, and was not run")
		r.cases, r.casesFaults, r.service = nil, nil, importer.Service{}
	}
	return nil
}

// DropCases gives up test-cases.json if all of these faults are in it and other layers remain, and reports whether it did.
func (r *Run) DropCases(faults []result.Diagnostic) bool {
	elsewhere := func(fault result.Diagnostic) bool { return filepath.Base(fault.File) != filepath.Base(casesFile) }
	if r.cases == nil || len(r.tasks) == 0 || slices.ContainsFunc(faults, elsewhere) {
		return false
	}
	r.cases, r.casesFaults = nil, faults
	return true
}
