package main

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"skilltest/cmd/skilltest/internal/audit"
	"skilltest/dsl"
	"skilltest/runtime/plan"
)

// loadCases reads the queries of the tree's skills. If some spec is broken,
// each skill is loaded alone, so that only its own audit goes without them.
func loadCases(specs *specFlags, tree *audit.Tree) map[string]*audit.Cases {
	cases := map[string]*audit.Cases{}
	for _, dir := range tree.Dirs {
		cases[dir] = &audit.Cases{}
	}
	tools := newToolkit()
	read := func(paths []string, only string) error {
		compiled, err := specs.load(tools, paths)
		if err == nil {
			addQueries(cases, compiled, only)
		} else if err.Error() == nothingFound("specs", paths).Message {
			return nil
		}
		return err
	}
	if len(tree.Found.Specs)+len(tree.Found.Nearby) > 0 && read(tree.Roots, "") != nil {
		for _, dir := range skillsWithSpecs(tree.Found) {
			if err := read([]string{dir}, dir); err != nil && cases[dir] != nil {
				cases[dir].Fault = firstFault(err)
			}
		}
	}
	for _, own := range cases {
		tools.masker.Scrub(own)
	}
	return cases
}

func skillsWithSpecs(found *dsl.Found) []string {
	dirs := map[string]bool{}
	for _, file := range slices.Concat(found.Specs, found.Nearby) {
		dirs[found.SkillDir(filepath.Dir(file))] = true
	}
	delete(dirs, "")
	return slices.Sorted(maps.Keys(dirs))
}

func firstFault(err error) string {
	if faults, placed := errors.AsType[refusal](err); placed && faults[0].File != "" {
		return fmt.Sprintf("%s:%d: %v", faults[0].File, faults[0].Line, err)
	}
	return err.Error()
}

// addQueries takes the agent cases that run and say whether the skill should load; only one skill's, if it is given.
func addQueries(cases map[string]*audit.Cases, compiled *plan.Plan, only string) {
	for _, node := range compiled.Nodes {
		if !node.IsCase() || node.Action() != "agent" || node.Settings.Skip != "" || node.Settings.Pending != "" {
			continue
		}
		action, expect := compiled.Peek(node)
		dir := node.Unit.Group.SkillDir
		if action.Known("skill") {
			dir = filepath.Clean(action.String("skill"))
		}
		text := append(action.Strings("turns"), action.String("prompt"))[0]
		if own := cases[dir]; own != nil && (only == "" || only == dir) && text != "" && expect.Known("triggered") {
			at := node.Span().Locate()
			own.Queries = append(own.Queries, audit.Query{Case: node.Name(), Text: text, Should: expect.Bool("triggered"), File: at.File, Line: at.Line})
		}
	}
}
