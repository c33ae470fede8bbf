package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"skilltest/runtime/result"
)

func newReportCommand() *cobra.Command {
	var out output
	cmd := &cobra.Command{
		Use:   "report RESULT",
		Short: "Show a stored result, or turn it into other reports",
		Long: `Show a result that "run --report json=FILE" or "merge" stored, or turn it into other reports.
Nothing runs and nothing is graded again, so the exit code is 0 whatever the verdict.`,
		Example: "  skilltest report result.json\n  skilltest report result.json --report html=report.html --report junit=junit.xml",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := out.check(args[0]); err != nil {
				return err
			}
			doc, err := readResult(args[0])
			if err != nil {
				return err
			}
			if len(out.reports.targets) == 0 {
				out.newTerminal().Document(doc)
			}
			return out.reports.write(doc)
		},
	}
	out.register(cmd)
	return cmd
}

// readResult reads a stored result. Its errors name the file.
func readResult(path string) (*result.Document, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	doc, err := result.Read(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return doc, nil
}
