package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"skilltest/cmd/skilltest/internal/affected"
	"skilltest/cmd/skilltest/internal/git"
	"skilltest/dsl"
	"skilltest/runtime/plan"
	"skilltest/runtime/state"
)

// againFlags choose cases by what has happened since an earlier run.
type againFlags struct {
	failed, watch bool
	changed       string
}

func (f *againFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.failed, "failed", false, "only cases that failed, errored or were blocked when they last ran, and what they need")
	cmd.Flags().StringVar(&f.changed, "changed", "", "only the groups that the changes since git `REF` can affect")
	cmd.Flags().BoolVar(&f.watch, "watch", false, "keep going, and run what each saved file can affect")
}

// narrowing is what those flags leave of a plan.
type narrowing struct {
	keep   func(*plan.Node) bool // nil keeps all
	failed bool
	ref    string
	notes  []string
}

func (r *runCommand) narrow(tools *toolkit, compiled *plan.Plan) (narrowing, error) {
	var narrowed narrowing
	if ref := r.again.changed; ref != "" {
		root := compiled.Spec.Found().Root()
		changes, err := git.Since(context.Background(), tools.runner, root, ref)
		if err != nil {
			return narrowed, fmt.Errorf("--changed: %w", err)
		}
		narrowed = r.affectedBy(compiled, slices.DeleteFunc(changes.Paths, r.ownFiles(root)), changes.Links)
		narrowed.ref = ref
	}
	if !r.again.failed {
		return narrowed, nil
	}
	failed, err := failedCases(compiled)
	changed := narrowed.keep
	narrowed.failed, narrowed.keep = true, func(n *plan.Node) bool { return failed(n) && (changed == nil || changed(n)) }
	if err == nil && changed == nil && !r.selects(compiled, failed) {
		err = refuse(tools.masker, dsl.Fault(dsl.Span{}, "nothing selected: no failed case is remembered here").
			Advise("--failed reruns what went wrong in earlier runs of these specs."))
	}
	return narrowed, err
}

// selects reports whether keep leaves anything of the selection. A fault in that is for choose to report.
func (r *runCommand) selects(compiled *plan.Plan, keep func(*plan.Node) bool) bool {
	selection := r.selection.Selection
	selection.Keep, selection.Shards = keep, 0
	subset, faults := compiled.Select(selection)
	return len(faults) > 0 || len(subset.Cases) > 0
}

func failedCases(compiled *plan.Plan) (func(*plan.Node) bool, error) {
	project, err := state.ProjectAt(compiled.Spec.Found().Root())
	if err != nil {
		return nil, err
	}
	ids, err := project.Failed()
	return recogniser(ids), err
}

func (r *runCommand) affectedBy(compiled *plan.Plan, paths, links []string) narrowing {
	found := affected.Find(compiled, affected.Edit{Paths: paths, Links: links, Global: r.globalInputs()})
	narrowed := narrowing{keep: func(n *plan.Node) bool { return found.Groups[n.Unit.Group] }}
	if len(found.Unclaimed) > 0 && len(found.Groups) > 0 {
		name, _ := filepath.Rel(compiled.Spec.Found().Root(), found.Unclaimed[0])
		narrowed.notes = []string{"no spec names " + filepath.ToSlash(name) + ", so every group that starts a program was run"}
	}
	return narrowed
}

// globalInputs are the files that flags give to every case.
func (r *runCommand) globalInputs() []string {
	return absolutePaths(append([]string{r.specs.imports.results}, r.specs.varFiles...)...)
}

// ownFiles tells the reports and state of runs from edits.
func (r *runCommand) ownFiles(root string) func(path string) bool {
	own := absolutePaths(r.log, r.baseline)
	if home, err := state.Home(); err == nil && !dsl.Within(home, root) {
		own = append(own, home)
	}
	for _, target := range r.output.reports.targets {
		own = append(own, absolutePaths(target.path)...)
	}
	return func(path string) bool {
		return slices.ContainsFunc(own, func(file string) bool { return dsl.Within(file, path) })
	}
}

func absolutePaths(paths ...string) []string {
	var absolute []string
	for _, path := range paths {
		if resolved, err := filepath.Abs(path); err == nil && path != "" {
			absolute = append(absolute, resolved)
		}
	}
	return absolute
}
