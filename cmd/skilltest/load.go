package main

import (
	"strings"

	"github.com/spf13/cobra"

	"skilltest/dsl"
	"skilltest/runtime"
	"skilltest/runtime/gate"
	"skilltest/runtime/plan"
)

// specFlags are the flags of every command that reads specs.
type specFlags struct {
	exclude, vars, varFiles []string
}

func (f *specFlags) register(cmd *cobra.Command) {
	registerExclude(cmd, &f.exclude)
	cmd.Flags().StringArrayVar(&f.vars, "var", nil, "set a variable, as `NAME=VALUE` (repeatable)")
	cmd.Flags().StringArrayVar(&f.varFiles, "var-file", nil, "read variables from an HCL, JSON or .env `FILE` (repeatable)")
}

func registerExclude(cmd *cobra.Command, globs *[]string) {
	cmd.Flags().StringArrayVar(globs, "exclude", nil, "leave out the files and folders that match `GLOB` (repeatable)")
}

// load finds the specs below the paths and compiles them. It runs nothing.
func (f *specFlags) load(tools *toolkit, paths []string) (*plan.Plan, error) {
	found, faults := dsl.Discover(paths, f.exclude)
	if len(faults) > 0 {
		return nil, refuse(tools.masker, faults...)
	}
	for _, path := range found.Named {
		return nil, refuse(tools.masker, dsl.Fault(dsl.Span{}, "%s is not a spec", path).Advise("Specs are *.hcl files."))
	}
	compiled, err := f.compile(tools, found, nil)
	if err == nil && len(compiled.Spec.Files) == 0 {
		return nil, refuse(tools.masker, nothingFound("specs", paths))
	}
	return compiled, err
}

// compile builds the plan of what was found, and of the sources that were converted from other formats.
func (f *specFlags) compile(tools *toolkit, found *dsl.Found, sources []dsl.Source) (*plan.Plan, error) {
	spec := dsl.Load(found, sources, dsl.Options{
		Grammar: tools.grammar(), Vars: f.vars, VarFiles: f.varFiles,
		Observe: func(name string, value any, sensitive bool) {
			runtime.NoticeSecrets(tools.masker, name, value, sensitive)
		},
	})
	compiled, faults := plan.Build(spec, gate.Figures())
	return compiled, refuse(tools.masker, faults...)
}

func nothingFound(what string, paths []string) *dsl.Diagnostic {
	where := "this folder"
	if len(paths) > 0 {
		where = strings.Join(paths, ", ")
	}
	return dsl.Fault(dsl.Span{}, "no %s found in %s", what, where).Advise("Specs are *.hcl files with case blocks. skilltest init writes a first one.")
}
