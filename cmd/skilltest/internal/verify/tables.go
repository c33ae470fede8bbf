package verify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"skilltest/runtime/report"
	"skilltest/runtime/result"
)

// tables gives a table for each layer that has cases, and one of the tasks.
func (r *Run) tables(cases []*result.Case) []result.Table {
	byLayer := map[layer]*result.Table{
		unitLayer:       {Title: "Unit tests", Head: []string{"app", "framework", "tests", "time"}},
		contractLayer:   {Title: "API contracts", Head: []string{"task", "call", "status", "time", ""}},
		caseLayer:       {Title: "Test cases", Head: []string{"case", "status", "time", ""}},
		acceptanceLayer: {Title: "Acceptance criteria", Head: []string{"id", "criterion", ""}},
	}
	for _, c := range cases {
		table := byLayer[layer(c.Group)]
		table.Rows = append(table.Rows, result.Row{Status: c.Status, Cells: r.cells(c)})
	}
	var tables []result.Table
	for _, name := range layers() {
		tables = append(tables, *byLayer[name])
	}
	return slices.DeleteFunc(append(tables, r.taskTable(cases)), func(table result.Table) bool { return len(table.Rows) == 0 })
}

func (r *Run) cells(c *result.Case) []string {
	var detail, status, took string
	if stored, ok := r.details.Load(c.Name); ok {
		detail = stored.(string)
	}
	if stored, ok := r.statuses.Load(c.Name); ok {
		status = fmt.Sprint(stored)
	}
	if c.DurationMS > 0 {
		took = report.Duration(c.DurationMS)
	}
	reason, _, _ := strings.Cut(c.Reason, "\n")
	switch layer(c.Group) {
	case unitLayer:
		a, title := r.unitTests[c.Name], "unknown"
		if a.framework != nil {
			title = a.framework.Title
		}
		return []string{a.name, title, cmp.Or(detail, reason), took}
	case contractLayer:
		contract := r.contracts[c.Name]
		return []string{contract.task.id, contract.method + " " + contract.path.Text, status, took, cmp.Or(reason, detail)}
	case acceptanceLayer:
		return []string{r.criteria[c.Name].name, r.criteria[c.Name].text.Text, cmp.Or(reason, detail)}
	}
	return []string{c.Name, status, took, cmp.Or(reason, c.Details().Description)}
}

// tally counts the cases of one layer of one task.
type tally map[result.Status]int

func (t tally) String() string {
	var parts []string
	for _, count := range []struct {
		status result.Status
		word   string
	}{{result.Pass, "passed"}, {result.Fail, "failed"}, {result.Error, "broke"}, {result.Pending, "pending"}, {result.Skip, "to confirm"}} {
		if t[count.status] > 0 {
			parts = append(parts, fmt.Sprint(t[count.status], " ", count.word))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "none")
}

func (r *Run) taskTable(cases []*result.Case) result.Table {
	contracts, criteria, unitTests := map[*task]tally{}, map[*task]tally{}, map[string]result.Status{}
	for _, t := range r.tasks {
		contracts[t], criteria[t] = tally{}, tally{}
	}
	for _, c := range cases {
		switch status := cmp.Or(c.CountsAs, c.Status); layer(c.Group) {
		case unitLayer:
			unitTests[r.unitTests[c.Name].dir] = status
		case contractLayer:
			contracts[r.contracts[c.Name].task][status]++
		case acceptanceLayer:
			criteria[r.criteria[c.Name].task][status]++
		}
	}
	table := result.Table{Title: "Tasks", Head: []string{"task", "app's unit tests", "contracts", "criteria", ""}}
	for _, t := range r.tasks {
		row := result.Row{Status: result.Skip, Cells: []string{t.id, string(unitTests[t.dir]), contracts[t].String(), criteria[t].String(), t.description}}
		for _, status := range worstFirst() {
			if contracts[t][status]+criteria[t][status] > 0 || unitTests[t.dir] == status {
				row.Status = status
				break
			}
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func worstFirst() []result.Status {
	return []result.Status{result.Fail, result.Error, result.Pending, result.Pass}
}

// AddConclusion closes a graded document with its response times and a sentence.
func AddConclusion(doc *result.Document) {
	var total float64
	var slowest *result.Case
	replies, toConfirm, untested := 0, 0, ""
	for _, c := range doc.Cases {
		if c.Action == "http" && c.DurationMS > 0 {
			if total, replies = total+c.DurationMS, replies+1; slowest == nil || c.DurationMS > slowest.DurationMS {
				slowest = c
			}
		}
		if layer(c.Group) == acceptanceLayer && c.Status == result.Skip {
			toConfirm++
		}
		if layer(c.Group) == unitLayer && c.Status == result.Skip {
			untested += "; no unit test ran for " + strings.TrimPrefix(c.Name, c.Suite+"/")
		}
	}
	if slowest != nil {
		doc.Notes = append(doc.Notes, fmt.Sprintf("response time: mean %s, slowest %s (%s)", report.Duration(total/float64(replies)), report.Duration(slowest.DurationMS), slowest.Name))
	}
	conclusion := cmp.Or(map[result.Verdict]string{result.Green: "passed", result.Incomplete: "not fully verified"}[doc.Verdict], "failed")
	if toConfirm > 0 {
		conclusion += fmt.Sprintf(", with %d of the criteria left %s", toConfirm, forAPerson)
	}
	doc.Notes = append(doc.Notes, "conclusion: "+conclusion+untested)
}
