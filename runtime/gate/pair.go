package gate

import (
	"cmp"
	"strings"

	"skilltest/runtime/result"
)

// pairCases finds each case of doc in the baseline. A case of a host matrix
// also matches the same case from a run on that host alone, either way round.
func pairCases(doc, baseline *result.Document) map[*result.Case]*result.Case {
	ids, onHost := byID(baseline.Cases), map[string]*result.Case{}
	oldHosts, newHosts := hostsOf(baseline), hostsOf(doc)
	for _, c := range baseline.Cases {
		onHost[oldHosts.id(c)] = c
	}
	pairs := make(map[*result.Case]*result.Case, len(doc.Cases))
	for _, c := range doc.Cases {
		if before := cmp.Or(ids[c.ID], onHost[newHosts.id(c)]); before != nil {
			pairs[c] = before
		}
	}
	return pairs
}

// hosts names the host of each group that had one.
type hosts map[string]string

func hostsOf(doc *result.Document) hosts {
	found := hosts{}
	for _, g := range doc.Groups {
		found[g.ID] = g.Host
	}
	for _, c := range filter(doc.Cases, isAgent) {
		for _, trial := range c.Agent.Trials {
			found[c.Group] = cmp.Or(found[c.Group], trial.Host)
		}
	}
	return found
}

// id is the ID that a case has, or would have, in a host matrix.
func (h hosts) id(c *result.Case) string {
	suffix := "@" + h[c.Group]
	return strings.TrimSuffix(c.ID, suffix) + suffix
}
