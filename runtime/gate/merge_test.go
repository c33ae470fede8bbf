package gate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"skilltest/runtime/gate"
	"skilltest/runtime/result"
)

func shard(index, total int, doc *result.Document) gate.Part {
	doc.Shard, doc.Plan = &result.Shard{Index: index, Total: total}, "plan"
	return gate.Part{Name: fmt.Sprint(index, ".json"), Document: doc}
}

func merged(t fataler, parts ...gate.Part) *result.Document {
	t.Helper()
	doc, err := gate.Merge(parts)
	same(t, err, nil)
	gate.Grade(doc)
	return doc
}

func TestMergedShardsEqualOneRun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		whole := graded(anyGate.Draw(t, "gate"), strings.Join(anyRun.Draw(t, "run"), " "))
		whole.Plan = "plan"
		holders := rapid.SliceOfN(rapid.IntRange(1, 7), len(whole.Cases), len(whole.Cases)).Draw(t, "shards of each case, as bits")
		var parts []gate.Part
		for i := range 3 {
			part := stored(t, whole)
			part.Cases = slices.DeleteFunc(part.Cases, func(c *result.Case) bool { return holders[c.Index]&(1<<i) == 0 })
			for _, g := range part.Groups {
				g.Partial = true
			}
			gate.Grade(part)
			parts = append(parts, shard(i+1, 3, stored(t, part)))
		}
		same(t, merged(t, rapid.Permutation(parts).Draw(t, "order")...), whole)
	})
}

func TestACaseOfSeveralShardsKeepsItsWorstResult(t *testing.T) {
	for _, order := range []string{
		"skip pass pass,degraded skip,as=pending pending skip,as=error error skip,as=fail fail",
		"pass,optional fail,optional error,optional",
		"error,optional,critical fail,optional,critical",
	} {
		worse := strings.Fields(order)
		for i := 1; i < len(worse); i++ {
			for _, at := range []int{1, 2} {
				doc := merged(t, shard(at, 2, graded(nil, worse[i])), shard(3-at, 2, graded(nil, worse[i-1])))
				same(t, doc.Cases, cases(worse[i]))
			}
		}
	}
}

func TestMergeJoinsWhatSurroundsTheCases(t *testing.T) {
	start := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	one, two, three := graded(standard(), "pass,ms=1"), graded(standard(), "pass,ms=2"), graded(nil, "", interrupted, selected)
	one.Started, two.Started, three.Started = start.Add(time.Hour), start, start.Add(time.Minute)
	one.DurationMS, two.DurationMS, one.Changed = 5, 9, "main"
	one.Notes, two.Notes = []string{"a"}, []string{"a", "b"}
	one.Joins = []result.Join{{ID: "j", Needs: []string{"a"}}}
	one.Cases[0].Needs, two.Cases[0].Needs = []string{"k", "j"}, []string{"k", "j"}
	two.Joins = []result.Join{{ID: "k", Needs: []string{"a"}}, {ID: "j", Needs: []string{"a", "b"}}}
	one.Groups[0].Size, two.Groups[0].Size = 2, 2
	one.Groups[0].Missing, two.Groups[0].Missing = []string{"jq"}, []string{"gh", "jq"}
	one.Groups[0].Change = &result.Change{}
	warning, passed, failed := []result.Diagnostic{{Message: "careful", Warning: true}}, result.Row{Status: result.Pass}, result.Row{Status: result.Fail}
	one.Diagnostics, two.Diagnostics = warning, warning
	one.Tables = []result.Table{{Title: "a"}, {Title: "b", Rows: []result.Row{passed}}}
	two.Tables = []result.Table{{Title: "b", Rows: []result.Row{passed, failed}}}

	doc := merged(t, shard(3, 3, three), shard(2, 3, two), shard(1, 3, one))
	same(t, []any{doc.Started, doc.DurationMS, doc.Notes, doc.Changed}, []any{start, 9.0, []string{"a", "b"}, "main"})
	same(t, []any{doc.Interrupted, doc.Partial, doc.Groups[0].Partial, doc.Cases[0].DurationMS}, []any{true, true, true, 1.0})
	same(t, doc.Joins, []result.Join{{ID: "j", Needs: []string{"a", "b"}}, {ID: "k", Needs: []string{"a"}}})
	same(t, doc.Groups[0].Missing, []string{"gh", "jq"})
	same(t, doc.Groups[0].Change, nil)
	same(t, doc.Diagnostics, warning)
	same(t, doc.Cases[0].Needs, []string{"k", "j"})
	same(t, doc.Tables, []result.Table{{Title: "a"}, {Title: "b", Rows: []result.Row{passed, failed}}})
}

func TestMergeKeepsTheOrderOfARun(t *testing.T) {
	part := func(index int, words string, indexes ...int) gate.Part {
		doc := graded(nil, words)
		for i, c := range doc.Cases {
			c.Index = indexes[i]
		}
		for _, g := range doc.Groups {
			_, g.Host, _ = strings.Cut(g.ID, "@")
			g.Size = 9
		}
		doc.Cases[1].Needs = []string{doc.Cases[0].ID}
		return shard(index, 2, doc)
	}
	doc := merged(t,
		part(1, "pass,id=a@z,in=g@z pass,id=tidy pass,id=a@y,in=g@y", 2, 3, 2),
		part(2, "pass,id=first pass,id=tidy pass,id=b@z,in=g@z pass,id=b@y,in=g@y", 0, 3, 1, 1))
	var ids []string
	for _, c := range doc.Cases {
		ids = append(ids, c.ID)
	}
	same(t, ids, strings.Fields("first b@z a@z tidy b@y a@y"))
	same(t, doc.Cases[3].Needs, []string{"first", "a@z"})
}

func TestMergeNeedsEveryShardOfOnePlanOnce(t *testing.T) {
	part := func(index, total int) gate.Part { return shard(index, total, graded(nil, "pass")) }
	otherPlan := part(2, 2)
	otherPlan.Plan = "other"
	for want, parts := range map[string][]gate.Part{
		"1 shard missing: 3/3":                              {part(1, 3), part(2, 3)},
		"2 shards missing: 1/3, 3/3":                        {part(2, 3)},
		"10/999999999, 11/999999999.":                       {part(1, 999999999)},
		"shard 1/2 is given twice: 1.json and 1.json":       {part(1, 2), part(2, 2), part(1, 2)},
		"2.json is one of 3 shards, but 1.json is one of 2": {part(1, 2), part(2, 3)},
		"specs or selections differ":                        {part(1, 2), otherPlan},
		"all.json is not a shard":                           {{Name: "all.json", Document: graded(nil, "pass")}},
		"the gate of g":                                     {part(1, 2), shard(2, 2, graded(standard(), "pass"))},
		"1.json and 2.json are shards of different plans":   {part(1, 2), shard(2, 2, graded(nil, "pass*2"))},
	} {
		if _, err := gate.Merge(parts); !strings.Contains(fmt.Sprint(err, "."), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
