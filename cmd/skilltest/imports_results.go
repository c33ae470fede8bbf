package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"skilltest/cmd/skilltest/internal/imported"
	"skilltest/dsl"
	"skilltest/dsl/importer"
	"skilltest/dsl/importer/jsondoc"
	"skilltest/runtime"
	"skilltest/runtime/action/agent/host"
	"skilltest/runtime/gate"
	"skilltest/runtime/plan"
	"skilltest/runtime/result"
)

// gradable is the cases that one results file can grade.
type gradable struct {
	file  string
	cases []*plan.Node
}

// findGradable groups the agent cases that see a host of kind results by that host's file.
func findGradable(compiled *plan.Plan) (sets []*gradable) {
	byFile, byUnit := map[string]*gradable{}, map[*plan.Unit]string{}
	for _, node := range compiled.Nodes {
		if !node.HasTrials() {
			continue
		}
		file, known := byUnit[node.Unit]
		if !known {
			file = resultsFileOf(node.Scope)
			byUnit[node.Unit] = file
		}
		if file != "" && byFile[file] == nil {
			byFile[file] = &gradable{file: file}
			sets = append(sets, byFile[file])
		}
		if file != "" {
			byFile[file].cases = append(byFile[file].cases, node)
		}
	}
	return sets
}

func resultsFileOf(scope *dsl.Scope) string {
	for _, name := range scope.ResourceNames("host") {
		if args := scope.Resource("host", name).Static; args.String("kind") == host.ResultsKind || !args.Has("kind") && name == host.ResultsKind {
			return args.String("file")
		}
	}
	return ""
}

// checkResults reads each results file before anything runs, so that its faults come with their lines.
func (m *imports) checkResults(tools *toolkit) error {
	if m.results != "" && len(m.gradable) != 1 {
		return refusal{{Message: fmt.Sprintf("--results is for one skill's tests/cases.json, and the paths hold %d", len(m.gradable)), Hint: "Give the one skill, or its cases file."}}
	}
	for _, set := range m.gradable {
		path := set.file
		if m.results != "" {
			path = absolutePaths(m.results)[0]
		} else if _, err := os.Stat(path); os.IsNotExist(err) {
			continue
		}
		doc := jsondoc.Read(path)
		if set.warnOfStrays(doc, importer.ReadResults(doc)); doc.Failed() {
			return masked(tools.masker, onlyErrors(imported.Diagnostics(doc)))
		}
		m.warnings = append(m.warnings, imported.Diagnostics(doc)...)
	}
	return nil
}

func (g *gradable) warnOfStrays(doc *jsondoc.Doc, results map[string]importer.Result) {
	for _, node := range g.cases {
		delete(results, node.Name())
	}
	for _, id := range slices.Sorted(maps.Keys(results)) {
		doc.Warnf(results[id].Position, "correct the id, or remove the result", "no case has the id %s", jsondoc.Quote(id))
	}
}

// olderResults grades a results.json that was given as the baseline. It returns nil for any other kind of file.
func (m *imports) olderResults(tools *toolkit, compiled *plan.Plan, path string) (*result.Document, error) {
	if len(m.gradable) == 0 {
		return nil, nil
	}
	doc := jsondoc.Read(absolutePaths(path)[0])
	if doc.Root == nil || doc.Root.Member("cases", "counts", "groups") != nil {
		return nil, nil
	}
	results := importer.ReadResults(doc)
	switch {
	case doc.Failed():
		return nil, masked(tools.masker, onlyErrors(imported.Diagnostics(doc)))
	case len(m.gradable) > 1:
		return nil, baselineFault(path, errors.New("a results file is for one skill's cases, and the paths hold several"))
	}
	wanted := map[*plan.Node]bool{}
	for _, node := range m.gradable[0].cases {
		wanted[node] = true
	}
	if !slices.ContainsFunc(m.gradable[0].cases, func(node *plan.Node) bool { _, has := results[node.Name()]; return has }) {
		return nil, baselineFault(path, gate.ErrForeign)
	}
	subset, _ := compiled.Select(plan.Selection{Keep: func(node *plan.Node) bool { return wanted[node] }})
	older := &toolkit{runner: tools.runner, masker: tools.masker}
	older.agents.Results = doc.Path
	options := runtime.Options{Actions: older.actions(""), Runner: tools.runner, Masker: tools.masker, Parallel: defaultParallel}
	defer closeActions(options.Actions)
	baseline := runtime.Run(context.Background(), subset, options)
	gate.Grade(baseline)
	return baseline, nil
}
