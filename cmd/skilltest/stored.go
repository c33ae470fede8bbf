package main

import (
	"os"

	"github.com/spf13/cobra"

	"skilltest/runtime/gate"
	"skilltest/runtime/report"
	"skilltest/runtime/result"
)

// regrade is what compare and merge share: each makes a document from stored
// results, which is then graded and reported as a run's would be.
type regrade struct {
	reports  reportFlags
	terminal report.TerminalOptions
	json     bool
}

func (r *regrade) register(cmd *cobra.Command) {
	r.reports.register(cmd)
	cmd.Flags().BoolVar(&r.json, "json", false, "print the result as one JSON document")
	cmd.Flags().BoolVarP(&r.terminal.Verbose, "verbose", "v", false, "show every case, and shorten nothing")
	cmd.Flags().BoolVarP(&r.terminal.Quiet, "quiet", "q", false, "show only what went wrong, and the verdict")
}

func (r *regrade) check(inputs ...string) error {
	if r.json {
		r.reports.addJSON()
	}
	return r.reports.check(inputs...)
}

// finish reports a graded document, and returns its exit status.
func (r *regrade) finish(doc *result.Document, show func(*report.Terminal, *result.Document)) error {
	out := os.Stdout
	if r.reports.usesStdout() {
		out = os.Stderr
	}
	show(report.NewTerminal(out, r.terminal), doc)
	if err := r.reports.write(doc); err != nil {
		return err
	}
	if code := gate.ExitCode(doc); code != gate.ExitOK {
		return exitStatus(code)
	}
	return nil
}
