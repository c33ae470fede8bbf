package main

import (
	"os"
	"slices"

	"skilltest/dsl"
	"skilltest/dsl/skill"
	"skilltest/runtime/plan"
	"skilltest/runtime/result"
	"skilltest/runtime/secret"
)

// identities lists what must stay distinct once it is masked: case IDs, case names and group IDs.
func identities(compiled *plan.Plan, hosts []string) [][]string {
	var ids, names, groups []string
	onHosts := func(list []string, id string, group *plan.Group) []string {
		if len(hosts) < 2 || !group.HasTrials {
			return append(list, id)
		}
		for _, host := range hosts {
			list = append(list, id+"@"+host)
		}
		return list
	}
	for _, node := range compiled.Nodes {
		if node.IsCase() {
			ids, names = onHosts(ids, node.ID, node.Unit.Group), append(names, node.Name())
		}
	}
	for _, group := range compiled.Groups {
		groups = onHosts(groups, group.ID, group)
	}
	return [][]string{ids, names, groups}
}

// recogniser tells the cases that stored IDs may stand for. A secret in one may not be known before the run.
func recogniser(stored map[string]bool) func(*plan.Node) bool {
	stencils := secret.Stencils{}
	for id := range stored {
		stencils.Add(id)
	}
	return func(n *plan.Node) bool { return stored[n.ID] || n.IsCase() && stencils.Fit(n.ID) }
}

// unmaskIDs lets a case or group whose ID holds a secret find itself in the baseline, which was stored masked.
func unmaskIDs(baseline *result.Document, aliases map[string]string) {
	plain, alike := map[string]string{}, map[string][]string{}
	for id, alias := range aliases {
		plain[alias], alike[secret.Unnumbered(alias)] = id, append(alike[secret.Unnumbered(alias)], id)
	}
	taken := map[string]bool{}
	unmask := func(id *string) {
		known := plain[*id]
		if others := alike[secret.Unnumbered(*id)]; known == "" && len(others) == 1 {
			known = others[0] // its number changed with the cases around it
		}
		if known != "" && !taken[known] {
			*id, taken[known] = known, true
		}
	}
	groups := map[string]*result.Group{}
	for _, g := range baseline.Groups {
		groups[g.ID] = g
		unmask(&g.ID)
	}
	for _, c := range baseline.Cases {
		taken[c.ID] = true
	}
	for _, c := range baseline.Cases {
		if unmask(&c.ID); groups[c.Group] != nil {
			c.Group = groups[c.Group].ID
		}
	}
}

// learnUnparsed finds the secrets on the lines that syntax errors show, which no variable has declared.
func learnUnparsed(masker *secret.Masker, faults dsl.Diagnostics, varFiles []string) {
	varFiles, read := absolutePaths(varFiles...), map[*dsl.File]bool{}
	for _, fault := range faults {
		switch file := fault.Span.File; {
		case file == nil:
		case slices.Contains(varFiles, file.Path):
			masker.AddQuoted(fault.Span.Locate().Source)
		case !read[file] && fault.Span.End > 0:
			read[file] = true
			data, _ := os.ReadFile(file.Path) // a file that cannot be read shows no line
			masker.LearnSpec(skill.DecodeText(data))
		}
	}
}
