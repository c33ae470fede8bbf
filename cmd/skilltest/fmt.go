package main

import (
	"os"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"skilltest/dsl"
	"skilltest/runtime/gate"
	"skilltest/runtime/report"
	"skilltest/runtime/state"
)

func newFmtCommand() *cobra.Command {
	var exclude []string
	var check, diff bool
	cmd := &cobra.Command{
		Use:   "fmt [PATH...]",
		Short: "Lay specs out, and spell their names in snake_case",
		Long:  "Lay specs out, and spell their names in snake_case. It prints the files that it changes, and changes none if any has a syntax error.",
		RunE: func(_ *cobra.Command, paths []string) error {
			tools := newToolkit()
			changed, err := unformatted(tools, paths, exclude)
			if err != nil {
				return err
			}
			sheet := report.NewSheet(os.Stdout)
			defer sheet.Flush()
			for _, file := range changed {
				if diff {
					sheet.Text(0, tools.masker.Mask(udiff.Unified(file.Name, file.Name, file.Old, file.New)))
				} else {
					sheet.Text(0, file.Name)
				}
				if !check && !diff {
					if err := state.WriteText(file.Path, file.New); err != nil {
						return err
					}
				}
			}
			if check && len(changed) > 0 {
				return exitStatus(gate.ExitMissed)
			}
			return nil
		},
	}
	registerExclude(cmd, &exclude)
	cmd.Flags().BoolVar(&check, "check", false, "change nothing, and exit 1 if any file would change")
	cmd.Flags().BoolVar(&diff, "diff", false, "change nothing, and show what would change")
	return cmd
}

func unformatted(tools *toolkit, paths, exclude []string) ([]*dsl.Formatted, error) {
	found, faults := dsl.Discover(paths, exclude)
	if len(faults) > 0 {
		return nil, refuse(tools.masker, faults...)
	}
	for _, path := range found.Named {
		faults.Add(dsl.Fault(dsl.Span{}, "%s is not HCL", path).Advise("fmt lays out *.hcl specs."))
	}
	if len(found.Specs)+len(found.Named) == 0 {
		faults.Add(nothingFound("specs", paths))
	}
	var changed []*dsl.Formatted
	for _, file := range tools.grammar().Format(found) {
		if faults = append(faults, file.Faults...); file.New != file.Old {
			changed = append(changed, file)
		}
	}
	return changed, refuse(tools.masker, faults...)
}
