package main

import "github.com/spf13/cobra"

func addCommands(root *cobra.Command) {
	root.AddCommand(
		newRunCommand(),
		newValidateCommand(),
		newListCommand(),
		newGraphCommand(),
		newFmtCommand(),
		newVersionCommand(),
		newCompareCommand(),
		newMergeCommand(),
		newHistoryCommand(),
		newReportCommand(),
		newScaffoldCommand(),
		newAuditCommand(),
		newInitCommand(),
		newImportCommand(),
		newVerifyCommand(),
	)
}
