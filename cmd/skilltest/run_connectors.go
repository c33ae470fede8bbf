package main

import (
	"strings"

	"skilltest/cmd/skilltest/internal/audit"
	"skilltest/cmd/skilltest/internal/audit/depend"
	"skilltest/dsl/skill"
	"skilltest/runtime/plan"
	"skilltest/runtime/result"
)

// missingDependencies lists what each group's skill lacks, by the group's ID. Unlike
// audit it refuses an unusable file, since a run could otherwise be green unchecked.
type missingDependencies map[string][]string

func findMissing(connectorsFile string, compiled *plan.Plan) (missingDependencies, error) {
	missing := missingDependencies{}
	if connectorsFile == "" {
		return missing, nil
	}
	connectors, err := depend.ReadConnectors(connectorsFile)
	if err != nil {
		return nil, err
	}
	machine := &depend.Machine{Connectors: connectors}
	for _, group := range compiled.Groups {
		if group.SkillDir == "" {
			continue
		}
		s, err := skill.Read(group.SkillDir)
		if err != nil {
			return nil, err
		}
		missing[group.ID] = audit.Missing(s, machine)
	}
	return missing, nil
}

func (m missingDependencies) mark(doc *result.Document) {
	for _, group := range doc.Groups {
		id := group.ID
		if group.Host != "" {
			id = strings.TrimSuffix(id, "@"+group.Host)
		}
		group.Missing = m[id]
	}
}
