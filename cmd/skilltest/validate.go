package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"skilltest/runtime/report"
	"skilltest/runtime/result"
)

func newValidateCommand() *cobra.Command {
	var specs specFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "validate [PATH...]",
		Short: "Check specs without running anything",
		RunE: func(_ *cobra.Command, paths []string) error {
			tools := newToolkit()
			compiled, err := specs.load(tools, paths)
			if err != nil {
				return err
			}
			specs.imports.warn(tools)
			cases := 0
			for _, group := range compiled.Groups {
				cases += group.Size
			}
			files := len(compiled.Spec.Files)
			if asJSON {
				return report.WriteValue(os.Stdout, map[string]any{"format": result.Format, "valid": true, "files": files, "cases": cases, "diagnostics": append(refusal{}, masked(tools.masker, specs.imports.warnings)...)})
			}
			_, err = fmt.Printf("valid: %s in %s\n", report.Plural(cases, "case"), report.Plural(files, "file"))
			return err
		},
	}
	specs.register(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON document")
	return cmd
}
