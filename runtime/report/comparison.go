package report

import (
	"math"
	"slices"

	"skilltest/runtime/result"
)

// changesListed is how many changed cases of a kind are named without -v.
const changesListed = 20

// shiftRow is one figure of a comparison, in words.
type shiftRow struct {
	Name   string `json:"name"`
	Before string `json:"before"`
	After  string `json:"after"`
	Delta  string `json:"delta"`
}

func shiftRows(change result.Change) []shiftRow {
	var rows []shiftRow
	if s := change.PassRate; s != nil {
		rows = append(rows, shiftRow{"pass rate", percent(s.Before), percent(s.After), points(s.Delta)})
	}
	add := func(name string, s *result.Shift, format func(float64) string) {
		if s != nil {
			rows = append(rows, shiftRow{name, format(s.Before), format(s.After), signed(s.Delta, format(math.Abs(s.Delta)))})
		}
	}
	add("time in cases", change.DurationMS, Duration)
	add("tokens", change.Tokens, func(n float64) string { return number(int64(n)) })
	add("cost", change.CostUSD, func(usd float64) string { return cost(&usd) })
	return rows
}

func rateShift(s *result.Shift) string {
	return percent(s.Before) + " → " + percent(s.After) + " (" + points(s.Delta) + ")"
}

// changeList is the cases that changed in one way.
type changeList struct {
	Title string
	Style style
	Cases []result.CaseChange
}

// changeLists are those that are not empty, worst first.
func changeLists(c *result.Comparison) []changeList {
	return slices.DeleteFunc([]changeList{
		{"newly failing", red, c.NewlyFailing},
		{"flipped, not confirmed", yellow, c.Unconfirmed},
		{"no longer judged", yellow, c.Unjudged},
		{"flipped, within noise", dim, c.Noise},
		{"fixed", green, c.Fixed},
		{"added", cyan, c.Added},
		{"removed", cyan, c.Removed},
	}, func(list changeList) bool { return len(list.Cases) == 0 })
}

func transition(c result.CaseChange) string {
	return joinPresent(" · ", joinPresent(" → ", string(c.Before), string(c.After)), c.Note)
}

func comparisonTitle(c *result.Comparison) string {
	return "Compared with " + c.Baseline + when(c.Partial, " (partial)")
}

func (p *page) comparison(c *result.Comparison) {
	if c == nil {
		return
	}
	p.gap()
	p.line(0, span{bold, comparisonTitle(c)})
	for _, caveat := range c.Caveats {
		p.paragraph(2, span{}, span{yellow, caveat})
	}
	var rows [][]span
	for _, row := range shiftRows(c.Change) {
		rows = append(rows, []span{plain(row.Name), plain(row.Before), {dim, "→"}, plain(row.After), {bold, row.Delta}})
	}
	p.table(2, rows)
	lists := changeLists(c)
	if len(lists) == 0 {
		p.line(2, span{dim, "no case changed"})
	}
	for _, list := range lists {
		p.line(2, span{list.Style, number(len(list.Cases)) + " " + list.Title})
		rows = nil
		for _, change := range list.Cases[:p.firstOf(len(list.Cases), changesListed)] {
			rows = append(rows, []span{plain(change.ID), {dim, transition(change)}})
		}
		p.table(4, rows)
		p.more(4, len(list.Cases)-len(rows))
	}
}
