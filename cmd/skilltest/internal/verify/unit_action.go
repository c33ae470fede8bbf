package verify

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"skilltest/cmd/skilltest/internal/verify/unit"
	"skilltest/dsl/skill"
	"skilltest/runtime"
	"skilltest/runtime/result"
	"skilltest/runtime/service/framework"
)

const (
	noUnitTests       = "no unit test was run"
	pytestFoundNone   = 5
	mostFailuresShown = 20
)

var errNoReport = errors.New("no report")

// runCommand runs an exec case, and for an app's unit tests reads the runner's report.
func (r *Run) runCommand(ctx context.Context, call *runtime.Call, run runFunc) (*runtime.Outcome, error) {
	a := r.unitTests[call.Name]
	if a == nil {
		return run(ctx, call)
	}
	before := a.reports()
	outcome, err := run(ctx, call)
	if err != nil || outcome.NoAnswer != "" {
		return outcome, err
	}
	code, _ := member(outcome.Values, "exit_code").(int)
	stderr, _ := member(outcome.Values, "stderr").(string)
	summary, err := a.readReports(outcome.Text, before)
	switch {
	case errors.Is(err, errNoReport) && (slices.Contains([]int{126, 127, 9009}, code) || strings.Contains(stderr, "No module named pytest")):
		return outcome, errors.New("the test runner is not installed; install it, or give --test-command")
	case errors.Is(err, errNoReport) && code == 0 && a.tests.Reports != "" && r.options.TestCommand == "":
		return outcome, runtime.Pending(noUnitTests)
	case errors.Is(err, errNoReport):
		r.details.Store(call.Name, fmt.Sprintf("exit code %d; the runner reported no counts", code))
		failOnExit(outcome)
		return outcome, nil
	case err != nil:
		return outcome, fmt.Errorf("cannot read the test runner's report: %w", err)
	}
	r.details.Store(call.Name, summary.String())
	if summary.Passed+len(summary.Failures) == 0 && (code == 0 || code == pytestFoundNone) {
		return outcome, runtime.Pending(noUnitTests)
	}
	if len(summary.Failures) > 0 {
		explainFailures(outcome, summary, call.Args.String("shell"), stderr)
	}
	failOnExit(outcome)
	return outcome, nil
}

// failOnExit words a bad exit code itself, as the usual hint is about a case that the user cannot edit.
func failOnExit(outcome *runtime.Outcome) {
	if outcome.Unsuccessful != "" {
		failWith(outcome, "the test command failed: "+outcome.Unsuccessful)
	}
}

func failWith(outcome *runtime.Outcome, message string) {
	outcome.Unsuccessful = ""
	outcome.Check = func() (runtime.Findings, error) {
		return runtime.Findings{Failures: []result.Failure{{Check: "tests", Message: message}}}, nil
	}
}

// explainFailures puts the failed tests in place of the runner's whole output.
func explainFailures(outcome *runtime.Outcome, summary unit.Summary, command, stderr string) {
	evidence := []result.Evidence{{Title: "command", Text: command}}
	for _, failed := range summary.Failures[:min(len(summary.Failures), mostFailuresShown)] {
		evidence = append(evidence, result.Evidence{Title: failed.Name, Text: failed.Output})
	}
	if slices.ContainsFunc(summary.Failures, func(failed unit.Failure) bool { return failed.Output == "" }) {
		evidence = append(evidence, result.Evidence{Title: "stderr", Text: stderr, Tail: true})
	}
	failWith(outcome, summary.String())
	outcome.Evidence = func() []result.Evidence { return evidence }
}

// reports gives the report files that there are, with their times.
func (a *app) reports() map[string]time.Time {
	paths := []string{a.reportFile}
	if a.tests.Reports != "" {
		names, _ := doublestar.Glob(os.DirFS(a.dir), a.tests.Reports, doublestar.WithNoFollow()) // the pattern is a constant
		for _, name := range names {
			paths = append(paths, filepath.Join(a.dir, name))
		}
	}
	times := map[string]time.Time{}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.Size() > 0 {
			times[path] = info.ModTime()
		}
	}
	return times
}

// readReports reads what this run wrote. Build tools leave the reports of earlier runs, and of deleted tests, in place.
func (a *app) readReports(stdout string, before map[string]time.Time) (unit.Summary, error) {
	if a.tests.Format == framework.GoJSON && strings.Contains(stdout, `"Action":`) {
		return unit.ReadGo(stdout), nil
	}
	read := unit.ReadJUnit
	if a.tests.Format == framework.JestJSON {
		read = unit.ReadJest
	}
	var total unit.Summary
	outcome, after := errNoReport, a.reports()
	for _, path := range slices.Sorted(maps.Keys(after)) {
		if after[path].Equal(before[path]) {
			continue
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return total, err
		}
		summary, err := read(skill.DecodeText(data))
		if err != nil {
			return total, fmt.Errorf("%s: %w", filepath.Base(path), err)
		}
		total.Add(summary)
		outcome = nil
	}
	return total, outcome
}
