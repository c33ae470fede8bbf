package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"skilltest/runtime/plan"
	"skilltest/runtime/result"
	"skilltest/runtime/state"
)

func checkLog(path, baseline string) error {
	err := checkWritable(path)
	if extension := strings.ToLower(filepath.Ext(path)); extension == ".hcl" || extension == ".md" || baseline != "" && samePlace(path, baseline) {
		err = errors.New("a history line would damage that file; choose another, such as runs.jsonl")
	}
	if err != nil {
		return fmt.Errorf("--log %s: %w", path, err)
	}
	return nil
}

// remember keeps a masked run for --failed and the history. Only a --log that
// cannot be written is an error: a read-only home must not fail a run.
func (r *runCommand) remember(compiled *plan.Plan, doc *result.Document) error {
	project, homeless := state.ProjectAt(compiled.Spec.Found().Root())
	if homeless == nil {
		_ = project.Remember(doc)
	}
	if r.log != "" {
		return state.AppendLog(r.log, state.EntryOf(doc))
	}
	if homeless == nil {
		_ = project.Log(state.EntryOf(doc))
	}
	return nil
}
