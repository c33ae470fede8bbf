package gate

import (
	"fmt"
	"slices"
	"strings"

	"skilltest/matchers"
	"skilltest/runtime/result"
)

// findings gathers what keeps a group from green.
type findings struct {
	red, yellow, unknown []string
}

// judge sets a measured group's verdict and reasons. A group with open cases
// is first tried as if they had all passed: if it misses its gate even so,
// running them would change nothing, and it is not merely incomplete.
func judge(g *result.Group, cases []*result.Case, compiler *matchers.Compiler) {
	unjudged := filter(cases, open)
	best := asIfPassed(cases, unjudged)
	var others findings
	others.cases(g, cases)
	if gated(g) {
		others.regressions(g)
		for _, requirement := range g.Gate.Require {
			others.require(requirement, figures{g, best}, compiler)
		}
	}
	if len(unjudged) > 0 {
		others.unknown = slices.Insert(others.unknown, 0, describeOpen(unjudged))
	}
	actual := others.withRate(g, tallyOf(cases))
	g.Reasons = slices.Concat(actual.red, actual.yellow, actual.unknown)
	g.Verdict = others.withRate(g, tallyOf(best)).colour()
	switch {
	case missed(g):
		g.Verdict = actual.colour()
	case len(actual.unknown) > 0:
		g.Verdict, g.Reasons = result.Incomplete, actual.unknown
	case g.PassRate == nil && g.Verdict == result.Green:
		g.Verdict, g.Reasons = result.Skipped, []string{"no case counted"}
	}
}

// gated reports whether thresholds apply, as they do only to a whole group.
func gated(g *result.Group) bool { return g.Gate != nil && !g.Partial }

func asIfPassed(cases, unjudged []*result.Case) []*result.Case {
	if len(unjudged) == 0 {
		return cases
	}
	best := slices.Clone(cases)
	for i, c := range best {
		if open(c) {
			best[i] = new(*c)
			best[i].Status = result.Pass
		}
	}
	return best
}

func (f findings) colour() result.Verdict {
	switch {
	case len(f.red) > 0:
		return result.Red
	case len(f.yellow) > 0:
		return result.Yellow
	}
	return result.Green
}

// withRate returns the findings with that of a pass rate put first.
func (f findings) withRate(g *result.Group, t tally) findings {
	first := func(list []string, format string, detail any) []string {
		return append([]string{fmt.Sprintf("%d of %d passed, "+format, t.passed, t.counted(), detail)}, list...)
	}
	switch {
	case t.failed == 0:
	case g.Gate == nil:
		f.red = first(f.red, "and %s every case must pass", "without a gate")
	case g.Partial:
		f.red = first(f.red, "and %s every case must pass", "in a partial run")
	case t.rate() >= g.Gate.Green:
	case t.rate() >= g.Gate.Yellow:
		f.yellow = first(f.yellow, "below green = %v", g.Gate.Green)
	default:
		f.red = first(f.red, "below yellow = %v", g.Gate.Yellow)
	}
	return f
}

func (f *findings) cases(g *result.Group, cases []*result.Case) {
	if critical := filter(cases, func(c *result.Case) bool { return c.Critical && standing(c) == result.Fail }); len(critical) > 0 {
		f.red = append(f.red, "critical and not passed: "+names(critical))
	}
	if degraded := filter(cases, func(c *result.Case) bool { return c.Degraded && c.Status == result.Pass }); len(degraded) > 0 {
		f.yellow = append(f.yellow, "passed only through a fallback: "+names(degraded))
	}
	if len(g.Missing) > 0 {
		f.yellow = append(f.yellow, "missing dependencies: "+strings.Join(g.Missing, ", "))
	}
}

func (f *findings) regressions(g *result.Group) {
	switch change, limit := g.Change, g.Gate.MaxRegressions; {
	case change == nil:
	case change.Regressions > limit:
		f.red = append(f.red, fmt.Sprintf("%s, above max_regressions = %d", plural(change.Regressions, "regression"), limit))
	case change.Regressions+change.UnconfirmedCount > limit:
		f.unknown = append(f.unknown, plural(change.UnconfirmedCount, "agent case")+" flipped and could not be confirmed; `run --baseline` gives confirming trials")
	}
}

func describeOpen(cases []*result.Case) string {
	return fmt.Sprintf("%s could not be judged: %s", plural(len(cases), "case"), names(cases))
}

func names(cases []*result.Case) string {
	const shown = 3
	var list []string
	for _, c := range cases[:min(len(cases), shown)] {
		list = append(list, c.Name)
	}
	if len(cases) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(list, ", "), len(cases)-shown)
	}
	return strings.Join(list, ", ")
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
