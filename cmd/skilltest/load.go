package main

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"skilltest/dsl"
	"skilltest/dsl/skill"
	"skilltest/matchers"
	"skilltest/runtime"
	"skilltest/runtime/gate"
	"skilltest/runtime/plan"
	"skilltest/runtime/result"
)

// specFlags are the flags of every command that reads specs.
type specFlags struct {
	exclude, vars, varFiles []string
	imports                 imports
}

func (f *specFlags) register(cmd *cobra.Command) {
	f.imports.register(cmd)
	f.registerValues(cmd)
}

// registerValues registers the flags that are not about the JSON formats.
func (f *specFlags) registerValues(cmd *cobra.Command) {
	registerExclude(cmd, &f.exclude)
	cmd.Flags().StringArrayVar(&f.vars, "var", nil, "set a variable, as `NAME=VALUE` (repeatable)")
	cmd.Flags().StringArrayVar(&f.varFiles, "var-file", nil, "read variables from an HCL, JSON or .env `FILE` (repeatable)")
}

func registerExclude(cmd *cobra.Command, globs *[]string) {
	cmd.Flags().StringArrayVar(globs, "exclude", nil, "leave out the files and folders that match `GLOB` (repeatable)")
}

// load finds the specs below the paths and compiles them. It runs nothing.
func (f *specFlags) load(tools *toolkit, paths []string) (*plan.Plan, error) {
	found, err := discover(tools, paths, f.exclude)
	if err != nil {
		return nil, err
	}
	if err := checkBaseURL(f.imports.baseURL); err != nil {
		return nil, err
	}
	sources, unread := f.imports.convert(found)
	compiled, err := f.compile(tools, found, sources)
	if len(unread) > 0 {
		// A spec's faults come at the same time, but for those that only follow from the missing file.
		faults, _ := errors.AsType[refusal](err)
		faults = slices.DeleteFunc(faults, func(fault result.Diagnostic) bool { return fault.File == "" })
		return nil, append(masked(tools.masker, unread), faults...)
	}
	switch {
	case err != nil:
		return nil, err
	case len(compiled.Spec.Files) == 0:
		return nil, refuse(tools.masker, nothingFound("specs", paths))
	}
	return compiled, f.imports.apply(tools, compiled)
}

// discover walks the paths. One that does not exist may be the name of an installed skill.
func discover(tools *toolkit, paths, exclude []string) (*dsl.Found, error) {
	paths = slices.Clone(paths)
	for i, path := range paths {
		if _, err := os.Lstat(path); !os.IsNotExist(err) {
			continue
		}
		if dir, err := skill.Locate(path); err == nil {
			paths[i] = dir
		} else if !errors.Is(err, skill.ErrNotFound) || !strings.ContainsAny(path, `./\`) && !nearAFile(path) {
			return nil, err
		}
	}
	found, faults := dsl.Discover(paths, exclude)
	return found, refuse(tools.masker, faults...)
}

// nearAFile reports whether a name looks like a slip for something in the working directory.
func nearAFile(name string) bool {
	names, _ := filepath.Glob("*")
	return matchers.Nearest(name, names) != ""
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
	learnUnparsed(tools.masker, faults, f.varFiles)
	return compiled, refuse(tools.masker, faults...)
}

func nothingFound(what string, paths []string) *dsl.Diagnostic {
	where := "this folder"
	if len(paths) > 0 {
		where = strings.Join(paths, ", ")
	}
	return dsl.Fault(dsl.Span{}, "no %s found in %s", what, where).Advise("Specs are *.hcl files with case blocks. skilltest init writes a first one.")
}
