package verify

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"skilltest/dsl/importer"
	"skilltest/dsl/importer/jsondoc"
	"skilltest/runtime/service/framework"
)

// app is a folder with a backend in it.
type app struct {
	name, dir  string
	tasks      []*task
	framework  *framework.Framework // nil if it is unknown
	service    importer.Service
	tests      framework.Tests
	reportFile string
	problem    string // why it cannot be started
	untestable string // why its unit tests cannot be run
}

func (a *app) contracts() []*contract {
	var contracts []*contract
	for _, t := range a.tasks {
		contracts = append(contracts, t.contracts...)
	}
	return contracts
}

func (r *Run) findApps() (err error) {
	for _, t := range r.tasks {
		a := r.appIn(t.dir, t.app)
		a.tasks = append(a.tasks, t)
	}
	if r.service.Dir != "" {
		r.tested = r.testedApp()
		r.tested.service = r.service
		// With no appPath, a start command runs in the app's folder, unless it finds its own way there.
		if !strings.Contains(r.service.Start.Or(""), filepath.Base(r.tested.dir)+"/") && !strings.Contains(r.service.Start.Or(""), "cd ") {
			r.tested.service.Dir = r.tested.dir
		}
	}
	if r.scratch, err = os.MkdirTemp("", "skilltest-verify-"); err != nil {
		return err
	}
	for i, a := range r.apps {
		a.reportFile = filepath.Join(r.scratch, "report-"+strconv.Itoa(i))
		r.inspect(a)
	}
	if only := r.apps[0]; len(r.apps) == 1 && (only.problem != "" || only.untestable != "" && !r.isCalled(only)) {
		return Refusal{{Message: cmp.Or(only.problem, only.untestable)}}
	}
	return nil
}

func (r *Run) appIn(dir, name string) *app {
	i := slices.IndexFunc(r.apps, func(a *app) bool { return a.dir == dir })
	if i < 0 {
		if slices.ContainsFunc(r.apps, func(a *app) bool { return a.name == name }) {
			name += " in " + filepath.Base(dir)
		}
		i, r.apps = len(r.apps), append(r.apps, &app{name: name, dir: dir, service: importer.Service{Dir: dir}})
	}
	return r.apps[i]
}

// testedApp finds the app that test-cases.json is for, so that one service serves it and the contracts.
func (r *Run) testedApp() *app {
	config := r.service
	if _, err := framework.Detect(config.Dir); err != nil && config.Dir == r.options.Root {
		for _, a := range r.apps {
			if f, _ := framework.Detect(a.dir); a.name == config.App || len(r.apps) == 1 || config.App == "" && f != nil && f.Port == config.Port {
				return a
			}
		}
	}
	return r.appIn(config.Dir, cmp.Or(config.App, filepath.Base(config.Dir)))
}

func (r *Run) isCalled(a *app) bool { return len(a.contracts()) > 0 || a == r.tested && r.cases != nil }

func (r *Run) needsService(a *app) bool { return r.options.BaseURL == "" && r.isCalled(a) }

// inspect settles how an app is tested and started.
func (r *Run) inspect(a *app) {
	give := func(setting **jsondoc.Value, text string) {
		if text != "" {
			*setting = &jsondoc.Value{Kind: jsondoc.String, Text: text}
		}
	}
	give(&a.service.Framework, r.options.Framework)
	give(&a.service.Start, r.options.Start)
	give(&a.service.Health, r.options.Health)
	a.service.Port = cmp.Or(r.options.Port, a.service.Port)
	var err error
	a.framework, err = framework.Named(a.service.Framework.Or(framework.Auto), a.dir)
	if err != nil && !errors.Is(err, framework.ErrUnknown) {
		if len(a.tasks) > 0 || r.needsService(a) {
			a.problem, a.untestable = err.Error(), err.Error()
		}
		return
	}
	if r.needsService(a) && a.service.Start == nil && (err != nil || a.framework.NoStart != "") {
		why := fmt.Sprint(err)
		if err == nil {
			why = a.framework.NoStart
		}
		give(&a.service.Start, r.ask("How is "+a.name+" started? ("+why+")\nStart command: "))
		if a.service.Start == nil {
			a.problem = "cannot tell how to start " + a.name + ": " + why + ". Give --start COMMAND, and if need be --port, --health and --test-command; or --framework NAME; or --base-url URL"
			return
		}
		port, _ := strconv.Atoi(r.ask("Port (none, if it reads $PORT): "))
		a.service.Port = cmp.Or(port, a.service.Port)
		give(&a.service.Health, r.ask("Health path (none, to wait for the port): "))
	}
	if len(a.tasks) > 0 {
		r.findTests(a)
	}
}

func (r *Run) findTests(a *app) {
	known, command := a.framework, r.options.TestCommand
	if known == nil && slices.ContainsFunc([]string{"pom.xml", "build.gradle", "build.gradle.kts"}, a.has) {
		known, _ = framework.Named("spring-boot", a.dir) // a library beside the services is tested as they are
	}
	if known != nil {
		a.tests = known.Tests(a.reportFile)
	} else if command == "" {
		command = r.ask("Unit test command for " + a.name + " (none, to leave them out): ")
	}
	switch {
	case command != "":
		a.tests = a.tests.WithCommand(command, a.reportFile)
	case known == nil:
		a.untestable = "no known framework in " + a.name + ", so its unit tests were not run; give --test-command COMMAND or --framework NAME"
	}
}

func (a *app) has(name string) bool {
	_, err := os.Stat(filepath.Join(a.dir, name))
	return err == nil
}

func (r *Run) ask(question string) string {
	if r.options.Ask == nil {
		return ""
	}
	return strings.TrimSpace(r.options.Ask(question))
}
