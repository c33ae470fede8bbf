package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"skilltest/dsl"
	"skilltest/runtime/report"
	"skilltest/runtime/result"
	"skilltest/runtime/state"
)

func newHistoryCommand() *cobra.Command {
	var (
		log     string
		last    int
		asJSON  bool
		options report.TerminalOptions
	)
	cmd := &cobra.Command{
		Use:   "history [PATH...]",
		Short: "Show each skill's trend and its flaky cases",
		Long: `Show each group's trend and its flaky cases, from the lines that earlier runs left on this machine.
The paths (default: this folder) say which project, as they do for run.`,
		Example: "  skilltest history\n  skilltest history --log runs.jsonl --last 50 --json",
		RunE: func(_ *cobra.Command, paths []string) error {
			if last < 1 {
				return errors.New("--last must be at least 1")
			}
			history, err := readHistory(log, paths)
			if err != nil {
				return err
			}
			return showHistory(history.Trends(last), history.Unreadable, asJSON, options)
		},
	}
	cmd.Flags().StringVar(&log, "log", "", "read `FILE`, as written by run --log")
	cmd.Flags().IntVar(&last, "last", 20, "cover each group's last `N` runs")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON document")
	cmd.Flags().BoolVarP(&options.Verbose, "verbose", "v", false, "list every flaky case")
	return cmd
}

func readHistory(log string, paths []string) (*state.History, error) {
	if log != "" {
		var history state.History
		err := history.ReadFile(log)
		if err == nil && len(history.Entries) == 0 && history.Unreadable > 0 {
			err = fmt.Errorf("%s is not a skilltest history; write one with `skilltest run --log FILE`", log)
		}
		return &history, err
	}
	found, faults := dsl.Discover(paths, nil)
	if len(faults) > 0 {
		return nil, refuse(newToolkit().masker, faults...)
	}
	project, err := state.ProjectAt(found.Root())
	if err != nil {
		return nil, err
	}
	return project.History()
}

func showHistory(trends []result.Trend, unreadable int, asJSON bool, options report.TerminalOptions) error {
	if asJSON {
		return report.WriteValue(os.Stdout, map[string]any{"format": result.Format, "groups": trends, "unreadable_lines": unreadable})
	}
	terminal := report.NewTerminal(os.Stdout, options)
	if unreadable > 0 {
		terminal.Note(fmt.Sprintf("lines that could not be read, and are left out: %d", unreadable))
	}
	if len(trends) == 0 {
		terminal.Note("no run of this project has been recorded yet")
	} else {
		terminal.History(trends)
	}
	return nil
}
