package gate

import "skilltest/runtime/result"

// standing is what a case counts as: pass, fail, error, pending, or skip for nothing.
func standing(c *result.Case) result.Status {
	status := c.Status
	if status == result.Skip && c.CountsAs != "" {
		status = c.CountsAs
	}
	switch {
	case status == result.Pass && c.Teardown:
		return result.Skip
	case status == result.Fail && c.Optional && !c.Critical:
		return result.Skip
	case status == result.Skip && c.Critical && c.Details().BlockedBy != "":
		return result.Fail
	}
	return status
}

// open reports whether a case ended without a judgement that it should have had.
func open(c *result.Case) bool {
	s := standing(c)
	return s == result.Error || s == result.Pending
}

// counts reports whether a case is part of the pass rate.
func counts(c *result.Case) bool {
	s := standing(c)
	return s == result.Pass || s == result.Fail
}

// ran reports whether a case's own action was judged.
func ran(c *result.Case) bool { return c.Status == result.Pass || c.Status == result.Fail }

// tally holds the two terms of a pass rate.
type tally struct{ passed, failed int }

func tallyOf(cases []*result.Case) tally {
	var t tally
	for _, c := range cases {
		if counts(c) {
			t.add(c.Status == result.Pass)
		}
	}
	return t
}

func (t *tally) add(passed bool) {
	if passed {
		t.passed++
	} else {
		t.failed++
	}
}

func (t tally) counted() int { return t.passed + t.failed }

// rate is one division of integers, so 9 of 10 is the very number that 0.9 parses to.
func (t tally) rate() float64 { return float64(t.passed) / float64(t.counted()) }

// minus subtracts rates in one division too: 0.85 - 0.9 would fall short of -0.05.
func (t tally) minus(other tally) float64 {
	n, m := float64(t.counted()), float64(other.counted())
	return (float64(t.passed)*m - float64(other.passed)*n) / (n * m)
}

func filter[T any](all []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range all {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func byGroup(cases []*result.Case) map[string][]*result.Case {
	groups := map[string][]*result.Case{}
	for _, c := range cases {
		groups[c.Group] = append(groups[c.Group], c)
	}
	return groups
}

func byID(cases []*result.Case) map[string]*result.Case {
	index := make(map[string]*result.Case, len(cases))
	for _, c := range cases {
		index[c.ID] = c
	}
	return index
}
