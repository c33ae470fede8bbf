package main

import (
	"cmp"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"skilltest/runtime/gate"
	"skilltest/runtime/report"
	"skilltest/runtime/result"
)

// output holds the flags that say where and how a graded document is reported.
type output struct {
	reports  reportFlags
	terminal report.TerminalOptions
	json     bool
	noGate   bool
}

func (r *output) register(cmd *cobra.Command) {
	r.reports.register(cmd)
	cmd.Flags().BoolVar(&r.json, "json", false, "print the result as one JSON document")
	cmd.Flags().BoolVarP(&r.terminal.Verbose, "verbose", "v", false, "show every case, and shorten nothing")
	cmd.Flags().BoolVarP(&r.terminal.Quiet, "quiet", "q", false, "show only what went wrong, and the verdict")
}

func (r *output) check(inputs ...string) error {
	if r.json {
		r.reports.addJSON()
	}
	return r.reports.check(inputs...)
}

// newTerminal writes for people: to stdout, unless a report goes there.
func (r *output) newTerminal() *report.Terminal {
	if r.reports.usesStdout() {
		return report.NewTerminal(os.Stderr, r.terminal)
	}
	return report.NewTerminal(os.Stdout, r.terminal)
}

// finish reports a graded document, which has been shown, and returns its exit status.
// What could not be written makes a good run incomplete, and hides no worse verdict.
func (r *output) finish(doc *result.Document, unwritten ...error) error {
	code := gate.ExitCode(doc)
	if r.noGate {
		code = gate.ExitCodeUngated(doc)
	}
	if err := errors.Join(append(unwritten, r.reports.write(doc))...); err != nil {
		report.NewTerminal(os.Stderr, report.TerminalOptions{}).Diagnostics([]result.Diagnostic{{Message: err.Error()}})
		code = cmp.Or(code, gate.ExitIncomplete)
	}
	if code != gate.ExitOK {
		return exitStatus(code)
	}
	return nil
}
