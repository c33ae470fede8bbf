package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"skilltest/dsl"
	"skilltest/matchers"
	"skilltest/runtime"
	"skilltest/runtime/gate"
	"skilltest/runtime/report"
	"skilltest/runtime/result"
	"skilltest/runtime/secret"
)

// exitStatus ends a command that has already said why.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// refusal ends a command, before anything ran, with faults that are already masked.
type refusal []result.Diagnostic

func (r refusal) Error() string {
	if len(r) == 1 {
		return r[0].Message
	}
	return fmt.Sprintf("%s, and %d more", r[0].Message, len(r)-1)
}

// refuse returns nil where there are no faults.
func refuse(masker *secret.Masker, faults ...*dsl.Diagnostic) error {
	if len(faults) == 0 {
		return nil
	}
	return masked(masker, runtime.Diagnostics(faults))
}

func masked(masker *secret.Masker, diagnostics []result.Diagnostic) refusal {
	doc := &result.Document{Diagnostics: diagnostics}
	masker.Scrub(doc)
	doc.Clip()
	return doc.Diagnostics
}

// reportError shows a command's error, as one document under --json, and returns the exit code.
func reportError(cmd *cobra.Command, err error) int {
	if err == nil {
		return gate.ExitOK
	}
	if status, said := errors.AsType[exitStatus](err); said {
		return int(status)
	}
	faults, placed := errors.AsType[refusal](err)
	if !placed {
		faults = refusal{{Message: err.Error()}}
	}
	doc := &result.Document{Format: result.Format, Error: err.Error(), Diagnostics: faults}
	if placed {
		if err := reportRefusal(cmd, doc); err != nil {
			faults = append(faults, result.Diagnostic{Message: err.Error()})
		}
	}
	// The arguments are searched too, as the error may have stopped their parsing.
	if asJSON, _ := cmd.Flags().GetBool("json"); asJSON || slices.Contains(os.Args, "--json") {
		_ = report.Write("json", os.Stdout, doc)
	}
	report.NewTerminal(os.Stderr, report.TerminalOptions{}).Diagnostics(faults)
	return gate.ExitUsage
}

func suggestFlag(cmd *cobra.Command, err error) error {
	hint := fmt.Sprintf("%s --help lists the flags.", cmd.CommandPath())
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		if nearest := matchers.Nearest(unknown.GetSpecifiedName(), names); nearest != "" {
			hint = "Did you mean --" + nearest + "?"
		}
	}
	return refusal{{Message: err.Error(), Hint: hint}}
}
