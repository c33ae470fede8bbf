package main

import (
	"cmp"
	"slices"
	"strings"

	"skilltest/dsl"
	"skilltest/runtime/plan"
	"skilltest/runtime/result"
)

// caseTables shows how each case of a skill did on trigger, content and tools, with a table for each host of a matrix.
func caseTables(sets []*gradable, doc *result.Document, compiled *plan.Plan) (tables []result.Table) {
	cases := map[string]*result.Case{}
	for _, c := range doc.Cases {
		cases[c.ID] = c
	}
	hosts := []string{""}
	for _, group := range doc.Groups {
		if !slices.Contains(hosts, group.Host) {
			hosts = append(hosts, group.Host)
		}
	}
	for _, set := range sets {
		for _, host := range hosts {
			table := result.Table{Title: "Cases of " + set.cases[0].Unit.Group.Name, Head: []string{"case", "trigger", "content", "tools", "what was missing"}}
			if host != "" {
				table.Title, host = table.Title+" on "+host, "@"+host
			}
			for _, node := range set.cases {
				if c := cases[node.ID+host]; c != nil {
					_, expect := compiled.Peek(node)
					table.Rows = append(table.Rows, caseRow(c, expect))
				}
			}
			if slices.ContainsFunc(table.Rows, func(row result.Row) bool { return wasJudged(row.Status) }) {
				tables = append(tables, table)
			}
		}
	}
	return tables
}

func wasJudged(status result.Status) bool { return status == result.Pass || status == result.Fail }

func caseRow(c *result.Case, expect *dsl.Args) result.Row {
	var missing []string
	for _, failure := range c.Failures {
		missing = append(missing, failure.Message)
	}
	return result.Row{Status: c.Status, Cells: []string{
		c.Name,
		aspectWord(c, expect, "triggered"),
		aspectWord(c, expect, "contains", "not_contains", "matches", "judge"),
		aspectWord(c, expect, "tools", "not_tools", "tool_order"),
		cmp.Or(strings.Join(missing, "; "), c.Reason),
	}}
}

// aspectWord sums up the checks that stand for one of the three things that a case is judged on.
func aspectWord(c *result.Case, expect *dsl.Args, checks ...string) string {
	failed := func(checks ...string) bool {
		return slices.ContainsFunc(c.Failures, func(failure result.Failure) bool { return slices.Contains(checks, failure.Check) })
	}
	switch {
	case failed(checks...):
		return "fail"
	case !slices.ContainsFunc(checks, expect.Has):
		return "-"
	case !wasJudged(c.Status), failed("agent"), c.Status == result.Fail && slices.Contains(checks, "judge") && expect.Has("judge"):
		return "not judged"
	}
	return "pass"
}
