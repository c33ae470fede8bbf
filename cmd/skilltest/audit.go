package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"skilltest/cmd/skilltest/internal/audit"
	"skilltest/runtime/gate"
	"skilltest/runtime/report"
)

func newAuditCommand() *cobra.Command {
	var options audit.Options
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "audit [PATH|NAME...]",
		Short: "Check skills' dependencies, frontmatter and triggers, without running anything",
		Long: `Check one skill or a tree of them: what they depend on, why they may not load or may be hard
to keep, and how their cases cover their triggers. A NAME is looked up in the hosts' skill folders.
Exits 1 for a missing dependency or a skill that cannot load; advice alone exits 0.`,
		Example: "  skilltest audit skills\n  skilltest audit weekly-report --connectors .mcp.json --json",
		RunE: func(_ *cobra.Command, targets []string) error {
			if len(targets) == 0 {
				targets = []string{"."}
			}
			options.Queries = func(string, []string) ([]audit.Query, error) { return nil, nil }
			found, err := audit.Run(targets, options)
			if err != nil && asJSON {
				return errors.Join(report.WriteValue(os.Stdout, audit.Failure(err)), exitStatus(gate.ExitUsage))
			}
			if err != nil {
				return err
			}
			if asJSON {
				err = report.WriteValue(os.Stdout, found)
			} else {
				err = found.Write(os.Stdout)
			}
			if err == nil && !found.OK {
				return exitStatus(gate.ExitMissed)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&options.ConnectorsFile, "connectors", "", "judge dependencies by this list of handles or .mcp.json, and by PATH and the environment")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON document")
	return cmd
}
