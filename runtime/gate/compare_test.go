package gate_test

import (
	"errors"
	"strings"
	"testing"

	"skilltest/runtime/gate"
	"skilltest/runtime/result"
)

func compared(t *testing.T, baseline, doc *result.Document) *result.Document {
	t.Helper()
	same(t, gate.Compare(doc, baseline, "old.json"), nil)
	gate.Grade(doc)
	return doc
}

// changes lists a comparison's cases, as in "failing:c0 fixed:c1".
func changes(doc *result.Document) string {
	c := doc.Comparison
	var words []string
	for i, list := range [][]result.CaseChange{c.NewlyFailing, c.Unconfirmed, c.Noise, c.Unjudged, c.Fixed, c.Added, c.Removed} {
		for _, change := range list {
			words = append(words, strings.Fields("failing unconfirmed noise unjudged fixed added removed")[i]+":"+change.ID)
		}
	}
	return strings.Join(words, " ")
}

func TestCaseChanges(t *testing.T) {
	for _, test := range []struct{ before, after, changes, want string }{
		{"pass fail skip", "pass fail skip", "", "green 0"},
		{"pass fail", "fail pass", "failing:c0 fixed:c1", "red 1"},
		{"pass pass", "fail skip,as=fail,by=c0", "failing:c0 failing:c1", "red 1"},
		{"fail skip,as=fail fail,optional", "pass pass pass", "fixed:c0 fixed:c1 fixed:c2", "green 0"},
		{"pass pass,id=gone", "pass fail,id=new", "added:new removed:gone", "green 0"},
		{"pass pass,in=old,id=a", "pass pass,in=new,id=b", "added:b removed:a", "green 0"},
		{"pass pass", "pass fail,optional", "", "green 0"},
		{"pass pass,always", "pass fail,always", "failing:c1", "red 1"},
		{"pass pass pass", "pass skip error", "unjudged:c1 unjudged:c2", "incomplete 3"},
		{"error pending skip skip", "pass fail fail pass", "", "green 0"},
		{"pass,trials=PP pass", "fail,trials=FF skip,as=fail,by=c0", "unconfirmed:c0 unconfirmed:c1", "incomplete 3"},
		{"pass,id=b", "fail,trials=FF skip,as=fail,by=c0,id=b", "failing:b added:c0", "red 1"},
		{"pass,trials=PP", "fail,trials=FF,source=cached", "unconfirmed:c0", "incomplete 3"},
		{"pass,trials=PP", "fail,trials=FF,source=recorded", "failing:c0", "red 1"},
		{"pass,trials=P", "fail,trials=F,source=results", "failing:c0", "red 1"},
		{"pass,trials=PP", "fail,trials=F,check=not_tools", "failing:c0", "red 1"},
		{"pass pass", "skip,as=fail,by=c1 skip,as=fail,by=c0", "failing:c0 failing:c1", "red 1"},
		{"pass,trials=P,id=x", "fail,trials=F,source=recorded,id=x@h,in=g@h fail,trials=F,host=i,id=x@i,in=g@i", "failing:x@h added:x@i", "red 1"},
		{"pass,trials=P,id=x@h,in=g@h fail,trials=F,host=i,id=x@i,in=g@i", "pass,trials=P,host=i,id=x", "fixed:x removed:x@h", "green 0"},
	} {
		t.Run(test.before+" to "+test.after, func(t *testing.T) {
			doc := compared(t, graded(anyRate(), test.before), graded(anyRate(), test.after))
			same(t, []string{changes(doc), outcome(doc)}, []string{test.changes, test.want})
		})
	}
}

func TestWhatAChangeSays(t *testing.T) {
	doc := compared(t, graded(nil, "pass*4 pass,trials=P pass,id=gone"),
		graded(anyRate(), "fail skip,as=fail,by=c0 skip,as=fail,by=c1 skip,reason=later fail,trials=F"))
	same(t, doc.Comparison.NewlyFailing[2], result.CaseChange{ID: "c2", Name: "c2", Group: "g", Before: "pass", After: "skip", Note: "blocked by c0"})
	same(t, doc.Comparison.Removed, []result.CaseChange{{ID: "gone", Name: "gone", Group: "g", Before: "pass"}})
	same(t, []any{doc.Comparison.Baseline, doc.Comparison.NewlyFailing[0].Note, doc.Comparison.Unjudged[0].Note}, []any{"old.json", "", "later"})
	same(t, []int{doc.Comparison.Regressions, doc.Comparison.UnconfirmedCount}, []int{3, 1})
	same(t, doc.Groups[0].Reasons, []string{"3 regressions, above max_regressions = 0"})
}

func TestMaxRegressionsHoldsForEachGroup(t *testing.T) {
	one := anyRate()
	one.MaxRegressions = 1
	for after, want := range map[string]string{
		"fail pass fail,in=b":          "green 0",
		"fail fail pass,in=b":          "red 1",
		"pass fail,trials=F pass,in=b": "green 0",
		"fail fail,trials=F pass,in=b": "incomplete 3",
	} {
		same(t, outcome(compared(t, graded(one, "pass pass pass,in=b"), graded(one, after))), want)
	}
}

func TestFiguresOfAChange(t *testing.T) {
	doc := compared(t, graded(nil, "pass,ms=1 fail,ms=2,trials=F,cost=0.1,tokens=5"),
		graded(nil, "pass,ms=1 pass,ms=4,trials=P,cost=0.3,tokens=4 pass,ms=1 fail,ms=1"))
	want := result.Change{
		PassRate: &result.Shift{Before: 0.5, After: 0.75, Delta: 0.25}, DurationMS: &result.Shift{Before: 3, After: 7, Delta: 4},
		CostUSD: &result.Shift{Before: 0.1, After: 0.3, Delta: 0.2}, Tokens: &result.Shift{Before: 5, After: 4, Delta: -1},
	}
	same(t, doc.Comparison.Change, want)
	same(t, doc.Groups[0].Change, &want)
	same(t, doc.Comparison.Caveats, nil)

	cost := func(before, after string) *result.Shift {
		return compared(t, graded(nil, before), graded(nil, after)).Comparison.CostUSD
	}
	same(t, cost("pass", "pass"), nil)
	same(t, cost("pass,trials=P", "pass,trials=P,cost=1"), nil)
	same(t, cost("pass,trials=P,cost=1", "pass,trials=P"), nil)
	same(t, cost("pass", "pass,trials=P,cost=1"), &result.Shift{After: 1, Delta: 1})
	same(t, cost("pass,trials=P,cost=1", "pass"), &result.Shift{Before: 1, Delta: -1})
	same(t, compared(t, graded(nil, "skip"), graded(nil, "pass")).Comparison.Change, result.Change{})
	same(t, compared(t, graded(nil, "pass"), graded(nil, "skip")).Comparison.Change, result.Change{})
}

func TestDelta(t *testing.T) {
	for _, test := range []struct {
		baseline             *result.Document
		after, require, want string
	}{
		{graded(nil, "pass*17 pass,id=gone fail,id=x fail,id=y"), "pass*17 fail*3", "delta >= -0.05", "green 0"},
		{graded(nil, "pass"), "pass fail", "delta >= 0", "red 1"},
		{graded(nil, "pass"), "pass pass,in=new", "(delta ?? 0) >= 0", "green 0"},
		{graded(nil, "pass"), "pass pass,in=new", "delta >= 0", "incomplete 3"},
		{graded(nil, "pass", partial), "pass", "(delta ?? 0) >= 0", "incomplete 3"},
		{graded(nil, "pass error"), "pass pass", "(delta ?? 0) >= 0", "incomplete 3"},
		{graded(nil, "pass", interrupted), "pass", "(delta ?? 0) >= 0", "incomplete 3"},
		{graded(nil, "pass", selected), "pass", "delta == 0", "green 0"},
		{graded(nil, "pass", selected), "pass pass,in=b", "(delta ?? 0) >= 0", "incomplete 3"},
		{graded(nil, "skip"), "pass", "delta == null", "green 0"},
	} {
		same(t, outcome(compared(t, test.baseline, graded(anyRate(test.require), test.after))), test.want)
	}
}

func TestPartsAreNotComparedAsWholes(t *testing.T) {
	shard := func(doc *result.Document) { doc.Shard = &result.Shard{Index: 1, Total: 2} }
	changed := func(doc *result.Document) { doc.Changed = "main" }
	const whole = "pass fail fail,in=b"
	for _, test := range []struct {
		part    *result.Document
		missing string
	}{
		{graded(nil, "pass", partial), "2 failing cases"},
		{graded(nil, "pass pending error,in=b"), "2 failing cases"},
		{graded(nil, "pass", partial, shard), "2 failing cases"},
	} {
		want := result.Change{Partial: true, PassRate: &result.Shift{Before: 1, After: 1}, DurationMS: &result.Shift{}}
		forward := compared(t, test.part, graded(nil, whole))
		same(t, changes(forward), "")
		same(t, forward.Comparison.Change, want)
		same(t, forward.Groups[0].Change, &want)
		same(t, forward.Comparison.Caveats, []string{
			"the baseline is partial or incomplete, so the totals cover only the cases that both runs judged",
			"the baseline did not judge " + test.missing + ", which may or may not have regressed",
		})
		back := compared(t, graded(nil, whole), test.part)
		same(t, changes(back), "")
		same(t, back.Comparison.Change, want)
		same(t, back.Groups[0].Change, &want)
		same(t, back.Comparison.Caveats, []string{"this run is partial or incomplete, so the totals cover only the cases that both runs judged"})
	}
	for _, cut := range []func(*result.Document){shard, changed, selected} {
		doc := compared(t, graded(nil, whole), graded(nil, "pass", cut))
		same(t, []any{changes(doc), doc.Comparison.Partial, doc.Groups[0].Change.Partial}, []any{"removed:c1", true, false})
	}
}

func TestComparingAgainForgetsTheFirstBaseline(t *testing.T) {
	doc := compared(t, graded(nil, "pass pass,in=b"), graded(anyRate(), "pass fail,in=b"))
	same(t, outcome(doc), "red 1")
	same(t, outcome(compared(t, graded(nil, "pass"), doc)), "green 0")
}

func TestAMatrixNamesItsHostsEvenWithoutTrials(t *testing.T) {
	matrix := graded(anyRate(), "fail,id=x@h,in=g@h", func(doc *result.Document) { doc.Groups[0].Host = "h" })
	same(t, changes(compared(t, graded(nil, "pass,trials=P,id=x"), matrix)), "failing:x@h")
}

func TestForeignBaseline(t *testing.T) {
	same(t, errors.Is(gate.Compare(graded(nil, "pass"), graded(nil, "pass,id=other"), ""), gate.ErrForeign), true)
	same(t, changes(compared(t, graded(nil, "pass,id=other,in=b"), graded(nil, "pass", selected))), "added:c0")
	same(t, errors.Is(gate.Compare(graded(nil, "pass"), graded(nil, "pass,id=other,in=b", selected), ""), gate.ErrForeign), true)
}
