package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"skilltest/runtime/gate"
	"skilltest/runtime/result"
)

func newCompareCommand() *cobra.Command {
	var output output
	cmd := &cobra.Command{
		Use:   "compare OLD NEW",
		Short: "Show what got better or worse between two stored results",
		Long: `Compare two results that "run --report json=FILE" or "merge" stored. Nothing runs.
NEW is graded again with OLD as its baseline, so the exit code is that of "run --baseline OLD".`,
		Example: "  skilltest compare main.json branch.json\n  skilltest compare main.json branch.json --report markdown=comment.md",
		Args:    cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := output.check(args...); err != nil {
				return err
			}
			doc, err := readResult(args[1])
			if err != nil {
				return err
			}
			if err := compareWithFile(doc, args[0]); err != nil {
				return err
			}
			gate.Grade(doc)
			output.newTerminal().Comparison(doc)
			return output.finish(doc)
		},
	}
	output.register(cmd)
	return cmd
}

func compareWithFile(doc *result.Document, path string) error {
	baseline, err := readResult(path)
	if err != nil {
		return fmt.Errorf("baseline: %w", err)
	}
	if err := gate.Compare(doc, baseline, path); err != nil {
		return baselineFault(path, err)
	}
	return nil
}
