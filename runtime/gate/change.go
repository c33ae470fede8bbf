package gate

import "skilltest/runtime/result"

// measureChanges gives the run and each group that the baseline knows its figures, before and after.
func (c *comparer) measureChanges() {
	c.Change = c.changeOf(c.old.Cases, c.new.Cases, c.old.allWhole() && c.new.allWhole())
	for _, g := range c.new.Groups {
		g.Change = nil
		if old, known := c.oldGroup(g); known {
			whole := c.old.groups[old] != nil && c.old.whole(old) && c.new.whole(g.ID)
			g.Change = new(c.changeOf(c.old.members[old], c.new.members[g.ID], whole))
		}
	}
	c.Regressions, c.UnconfirmedCount = len(c.NewlyFailing), len(c.Unconfirmed)
	for _, flip := range c.NewlyFailing {
		c.new.groups[flip.Group].Change.Regressions++
	}
	for _, flip := range c.Unconfirmed {
		c.new.groups[flip.Group].Change.UnconfirmedCount++
	}
}

// oldGroup names g in the baseline. Only a group that is surely new is not known.
func (c *comparer) oldGroup(g *result.Group) (id string, known bool) {
	if c.old.groups[g.ID] != nil {
		return g.ID, true
	}
	for _, after := range c.new.members[g.ID] {
		if before := c.pairs[after]; before != nil {
			return before.Group, true
		}
	}
	return g.ID, c.old.cut
}

func (c *comparer) changeOf(before, after []*result.Case, whole bool) result.Change {
	if !whole {
		before, after = c.judgedByBoth(after)
	}
	change := result.Change{Partial: !whole}
	if was, is := tallyOf(before), tallyOf(after); was.counted() > 0 && is.counted() > 0 {
		change.PassRate = &result.Shift{Before: was.rate(), After: is.rate(), Delta: is.minus(was)}
		change.DurationMS = shift(totalTime(before), totalTime(after))
		change.CostUSD, change.Tokens = meter(costOf).shift(before, after), meter(tokensOf).shift(before, after)
	}
	return change
}

func (c *comparer) judgedByBoth(cases []*result.Case) (before, after []*result.Case) {
	for _, is := range cases {
		if was := c.pairs[is]; was != nil && counts(was) && counts(is) && !was.CutOff() && !is.CutOff() {
			before, after = append(before, was), append(after, is)
		}
	}
	return before, after
}

func (read meter) shift(before, after []*result.Case) *result.Shift {
	was, silentBefore := read.total(before)
	is, silentAfter := read.total(after)
	if silentBefore != nil || silentAfter != nil || was == 0 && is == 0 {
		return nil
	}
	return shift(was, is)
}

func shift(before, after float64) *result.Shift {
	return &result.Shift{Before: before, After: after, Delta: withoutDust(after - before)}
}
