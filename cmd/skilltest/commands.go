package main

import "github.com/spf13/cobra"

func addCommands(root *cobra.Command) {
	root.AddCommand(
		newCompareCommand(),
		newMergeCommand(),
		newReportCommand(),
		newScaffoldCommand(),
		newAuditCommand(),
		newInitCommand(),
	)
}
