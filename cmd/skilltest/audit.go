package main

import (
	"os"

	"github.com/spf13/cobra"

	"skilltest/cmd/skilltest/internal/audit"
	"skilltest/runtime/gate"
	"skilltest/runtime/report"
)

func newAuditCommand() *cobra.Command {
	var specs specFlags
	var connectorsFile string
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
			tree, err := audit.Discover(targets, specs.exclude)
			if err != nil {
				return err
			}
			found := audit.Run(tree, loadCases(&specs, tree), connectorsFile)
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
	specs.registerValues(cmd)
	cmd.Flags().StringVar(&connectorsFile, "connectors", "", "judge dependencies by this `FILE` (a list of handles, or an .mcp.json), and by PATH and the environment")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON document")
	return cmd
}
