package gate

import (
	"errors"
	"fmt"
	"slices"

	"skilltest/runtime/result"
)

// ErrForeign is the error for a baseline that was made from other specs.
var ErrForeign = errors.New("it has no case in common with this run, so it is the result of other specs")

// Compare notes on doc and its groups how they differ from the baseline that
// has this name. Grade then applies max_regressions and delta.
func Compare(doc, baseline *result.Document, name string) error {
	c := &comparer{
		Comparison: result.Comparison{
			Baseline: name, NewlyFailing: []result.CaseChange{},
			Fixed: []result.CaseChange{}, Added: []result.CaseChange{}, Removed: []result.CaseChange{},
		},
		old: sideOf(baseline), new: sideOf(doc),
		pairs: pairCases(doc, baseline), cases: byID(doc.Cases), causes: map[*result.Case]*result.Case{},
	}
	if len(c.pairs) == 0 && !c.new.cut && (!c.old.cut || len(baseline.Cases) > 0) {
		return ErrForeign
	}
	c.listChanges()
	c.listRemoved()
	c.measureChanges()
	c.addCaveats()
	doc.Comparison = &c.Comparison
	return nil
}

type comparer struct {
	result.Comparison
	old, new side
	pairs    map[*result.Case]*result.Case // new to old
	cases    map[string]*result.Case       // new, by ID
	causes   map[*result.Case]*result.Case
	unknown  int // failing now, and not judged in the baseline
}

// side is one of the two runs.
type side struct {
	*result.Document
	groups  map[string]*result.Group
	members map[string][]*result.Case
	cut     bool // whole groups may be absent
}

func sideOf(doc *result.Document) side {
	s := side{Document: doc, groups: map[string]*result.Group{}, members: byGroup(doc.Cases)}
	s.cut = doc.Partial || doc.Shard != nil || doc.Changed != ""
	for _, g := range doc.Groups {
		s.groups[g.ID] = g
	}
	return s
}

// covers reports whether a case of that group would be here if it existed.
func (s side) covers(group string) bool {
	if g := s.groups[group]; g != nil {
		return !g.Partial
	}
	return !s.cut
}

// whole reports whether every case of the group was run and judged.
func (s side) whole(group string) bool {
	return s.covers(group) && !s.Interrupted && !slices.ContainsFunc(s.members[group], unknown)
}

// unknown reports whether a run has not found out how a case stands.
func unknown(c *result.Case) bool { return open(c) || c.CutOff() }

func (s side) allWhole() bool {
	return !s.cut && !slices.ContainsFunc(s.Groups, func(g *result.Group) bool { return !s.whole(g.ID) })
}

func (c *comparer) listChanges() {
	for _, after := range c.new.Cases {
		before := c.pairs[after]
		change := result.CaseChange{ID: after.ID, Name: after.Name, Group: after.Group, After: after.Status}
		if before != nil {
			change.Before = before.Status
		}
		switch {
		case before == nil && c.old.covers(after.Group):
			c.Added = append(c.Added, change)
		case before == nil || unknown(before):
			if standing(after) == result.Fail {
				c.unknown++
			}
		case flipped(before, after):
			c.listFlip(after, change)
		case before.Status == result.Pass && !ran(after):
			change.Note = after.Reason
			c.Unjudged = append(c.Unjudged, change)
		case after.Status == result.Pass && (before.Status == result.Fail || standing(before) == result.Fail):
			c.Fixed = append(c.Fixed, change)
		}
	}
}

// listFlip files a blocked case with the case that caused it.
func (c *comparer) listFlip(after *result.Case, change result.CaseChange) {
	cause := c.causeOf(after)
	kind := regression
	if flipped(c.pairs[cause], cause) {
		kind = classify(cause)
	}
	change.Note = describeConfirming(after)
	if cause != after {
		change.Note = "blocked by " + cause.Name
	}
	switch kind {
	case noise:
		c.Noise = append(c.Noise, change)
	case unconfirmed:
		c.Unconfirmed = append(c.Unconfirmed, change)
	default:
		c.NewlyFailing = append(c.NewlyFailing, change)
	}
}

// causeOf follows a chain of blocked cases to its start, once for the whole chain.
func (c *comparer) causeOf(blocked *result.Case) *result.Case {
	if c.causes[blocked] == nil {
		c.causes[blocked] = blocked // ends a loop in a damaged document
		if blocker := c.cases[blocked.Details().BlockedBy]; blocker != nil {
			c.causes[blocked] = c.causeOf(blocker)
		}
	}
	return c.causes[blocked]
}

func (c *comparer) listRemoved() {
	kept := make(map[*result.Case]bool, len(c.pairs))
	for _, before := range c.pairs {
		kept[before] = true
	}
	for _, before := range c.old.Cases {
		if !kept[before] && c.new.covers(before.Group) {
			c.Removed = append(c.Removed, result.CaseChange{ID: before.ID, Name: before.Name, Group: before.Group, Before: before.Status})
		}
	}
}

func (c *comparer) addCaveats() {
	const consequence = " is partial or incomplete, so the totals cover only the cases that both runs judged"
	if !c.old.allWhole() {
		c.Caveats = append(c.Caveats, "the baseline"+consequence)
	}
	if !c.new.allWhole() {
		c.Caveats = append(c.Caveats, "this run"+consequence)
	}
	if c.unknown > 0 {
		c.Caveats = append(c.Caveats, fmt.Sprintf("the baseline did not judge %s, which may or may not have regressed", plural(c.unknown, "failing case")))
	}
}
