package gate

import (
	"fmt"
	"slices"
	"strings"

	"skilltest/matchers"
	"skilltest/runtime/result"
)

// Figures returns the names that a require expression may read.
func Figures() []string {
	return []string{"pass_rate", "rate", "tags", "p95_ms", "cost_usd", "tokens", "delta", "lift", "precision", "recall"}
}

// figures is what require sees of a measured group. A figure that does not
// apply is null, which ?? can replace; one that applies but is not known is
// unavailable, which nothing can.
type figures struct {
	group *result.Group
	cases []*result.Case // with the open ones passed
}

func (figures) Keys() []string { return Figures() }

func (f figures) Get(name string) (any, bool) {
	switch name {
	case "pass_rate":
		return valueOf(rateOf(tallyOf(f.cases))), true
	case "rate":
		return matchers.Func(f.rate), true
	case "tags":
		return f.tags(), true
	case "p95_ms":
		return f.p95(), true
	case "cost_usd":
		return f.spent(costOf, "cost"), true
	case "tokens":
		return f.spent(tokensOf, "tokens"), true
	case "delta":
		return f.delta(), true
	case "lift":
		return f.lift(), true
	case "precision":
		return valueOf(f.triggers().Precision), true
	case "recall":
		return valueOf(f.triggers().Recall), true
	}
	return nil, false
}

func valueOf(rate *result.Rate) any {
	if rate == nil {
		return nil
	}
	return rate.Value
}

func tagsOf(c *result.Case) []string {
	if c.Action == "" {
		return c.Tags
	}
	return append(slices.Clip(c.Tags), c.Action)
}

// tags are those that rate can answer for.
func (f figures) tags() []string {
	tags := []string{}
	for _, c := range filter(f.cases, counts) {
		tags = append(tags, tagsOf(c)...)
	}
	slices.Sort(tags)
	return slices.Compact(tags)
}

func (f figures) rate(args ...any) (any, error) {
	tag := fmt.Sprint(args...) // matchers lets through only one string
	t := tallyOf(filter(f.cases, func(c *result.Case) bool { return slices.Contains(tagsOf(c), tag) }))
	if t.counted() == 0 {
		why := fmt.Sprintf("no case that counts has the tag %q; %s", tag, matchers.Suggest(tag, f.tags()))
		return nil, matchers.Unavailable(strings.TrimSuffix(why, "; "))
	}
	return t.rate(), nil
}

func (f figures) p95() any {
	if !slices.ContainsFunc(f.cases, ran) {
		return matchers.Unavailable("no case ran")
	}
	return f.group.P95MS
}

func (f figures) spent(read meter, what string) any {
	sum, silent := read.total(f.cases)
	if silent != nil {
		return matchers.Unavailable(fmt.Sprintf("the host did not report the %s of %s", what, silent.Name))
	}
	return sum
}

func (f figures) delta() any {
	switch change := f.group.Change; {
	case change == nil:
		return nil
	case change.Partial:
		return matchers.Unavailable("the group is partial or incomplete, here or in the baseline")
	case change.PassRate == nil:
		return nil
	default:
		return change.PassRate.Delta
	}
}

func (f figures) lift() any {
	for _, c := range filter(f.cases, isAgent) {
		if bare := c.Agent.Without; bare != nil && (bare.Status == result.Error || bare.Status == result.Pending) {
			return matchers.Unavailable(c.Name + " could not be judged without the skill")
		}
	}
	if a := f.group.Ablation; a != nil && a.With != nil {
		return a.Lift
	}
	return nil
}

func (f figures) triggers() result.Triggers {
	if triggers := triggersOf(filter(f.cases, isAgent)); triggers != nil {
		return *triggers
	}
	return result.Triggers{}
}
