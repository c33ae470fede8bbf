package main

import (
	"fmt"
	"slices"
	"strings"

	"skilltest/runtime/gate"
	"skilltest/runtime/plan"
	"skilltest/runtime/result"
)

// readBaseline vets --baseline before anything runs. Without that flag it returns nil.
func (r *runCommand) readBaseline(tools *toolkit, compiled *plan.Plan) (*result.Document, error) {
	if r.baseline == "" {
		return nil, nil
	}
	if older, err := r.specs.imports.olderResults(tools, compiled, r.baseline); older != nil || err != nil {
		return older, err
	}
	baseline, err := readResult(r.baseline)
	if err != nil {
		return nil, fmt.Errorf("baseline: %w", err)
	}
	suffixes, known := map[string]string{}, map[string]bool{}
	for _, g := range baseline.Groups {
		suffixes[g.ID] = "@" + g.Host
	}
	for _, c := range baseline.Cases {
		known[strings.TrimSuffix(c.ID, suffixes[c.Group])] = true
	}
	if len(known) > 0 && !slices.ContainsFunc(compiled.Nodes, recogniser(known)) {
		return nil, baselineFault(r.baseline, gate.ErrForeign)
	}
	return baseline, nil
}

func baselineFault(path string, err error) error { return fmt.Errorf("baseline: %s: %w", path, err) }
