package gate

import (
	"cmp"
	"strings"

	"skilltest/runtime/result"
)

// pairCases finds each case of doc in the baseline. A case of a host matrix
// also matches the same case from a run on that host alone, either way round.
func pairCases(doc, baseline *result.Document) map[*result.Case]*result.Case {
	ids := byID(baseline.Cases)
	onHost := map[string]*result.Case{}
	for _, c := range baseline.Cases {
		onHost[idOnHost(c)] = c
	}
	pairs := make(map[*result.Case]*result.Case, len(doc.Cases))
	for _, c := range doc.Cases {
		if before := cmp.Or(ids[c.ID], onHost[idOnHost(c)]); before != nil {
			pairs[c] = before
		}
	}
	return pairs
}

// idOnHost is the ID that an agent case has, or would have, in a host matrix.
func idOnHost(c *result.Case) string {
	if !isAgent(c) || len(c.Agent.Trials) == 0 {
		return c.ID
	}
	suffix := "@" + c.Agent.Trials[0].Host
	return strings.TrimSuffix(c.ID, suffix) + suffix
}
