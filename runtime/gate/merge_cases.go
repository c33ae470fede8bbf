package gate

import (
	"cmp"
	"slices"

	"skilltest/runtime/result"
)

// mergeCases keeps the worst copy of a case that several shards needed.
func mergeCases(parts []Part) []*result.Case {
	cases, at := []*result.Case{}, map[string]int{}
	for _, part := range parts {
		for _, c := range part.Cases {
			switch i, seen := at[c.ID]; {
			case !seen:
				at[c.ID], cases = len(cases), append(cases, c)
			case badness(c) > badness(cases[i]):
				cases[i] = c
			}
		}
	}
	pass := passOfGroups(parts)
	slices.SortStableFunc(cases, func(a, b *result.Case) int {
		return cmp.Or(cmp.Compare(pass[a.Group], pass[b.Group]), cmp.Compare(a.Index, b.Index))
	})
	return cases
}

// passOfGroups numbers the hosts of a matrix, which a run lists one after another.
// Groups without a host go with the first.
func passOfGroups(parts []Part) map[string]int {
	var hosts []string
	pass := map[string]int{}
	for _, part := range parts {
		for _, g := range filter(part.Groups, func(g *result.Group) bool { return g.Host != "" }) {
			if !slices.Contains(hosts, g.Host) {
				hosts = append(hosts, g.Host)
			}
			pass[g.ID] = slices.Index(hosts, g.Host)
		}
	}
	return pass
}

// badness ranks by what a case counts as, then by how it ended.
func badness(c *result.Case) int {
	order := []result.Status{result.Skip, result.Pass, result.Pending, result.Error, result.Fail}
	rank := slices.Index(order, cmp.Or(c.CountsAs, c.Status))
	if c.Optional && rank == slices.Index(order, result.Fail) && !c.Critical {
		rank = slices.Index(order, result.Pass) // must not hide an open copy
	}
	rank = rank*len(order) + slices.Index(order, c.Status)
	if c.Degraded {
		rank++
	}
	return rank
}

// mergeEdges gives the cases, and the joins that it returns, what they waited for in any shard.
func mergeEdges(parts []Part, cases []*result.Case) []result.Join {
	position := make(map[string]int, len(cases))
	for i, c := range cases {
		position[c.ID] = i
	}
	var joins []result.Join
	needs := map[string][]string{}
	add := func(id string, more []string) {
		if known := needs[id]; known != nil && !slices.Equal(known, more) {
			more = slices.Concat(known, more)
			slices.SortFunc(more, func(a, b string) int { return cmp.Or(cmp.Compare(position[a], position[b]), cmp.Compare(a, b)) })
		}
		needs[id] = slices.Compact(more)
	}
	for _, part := range parts {
		for _, c := range part.Cases {
			add(c.ID, c.Needs)
		}
		for _, join := range part.Joins {
			if _, seen := needs[join.ID]; !seen {
				joins = append(joins, join)
			}
			add(join.ID, join.Needs)
		}
	}
	for _, c := range cases {
		c.Needs = needs[c.ID]
	}
	for i, join := range joins {
		joins[i].Needs = needs[join.ID]
	}
	return joins
}
