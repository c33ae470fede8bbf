package report

import (
	"bufio"
	"cmp"
	"slices"
	"strings"

	"skilltest/runtime/result"
)

// GitHub refuses a comment of over 65,536 characters. Each section may fill
// the report up to its limit in bytes, which leaves room for those after it.
const (
	groupsLimit     = 12_000
	factsLimit      = 20_000
	comparisonLimit = 30_000
	problemsLimit   = 54_000
	markdownLimit   = 60_000
	problemBytes    = 6_000
	problemsOpen    = 3 // up to this many are shown unfolded
)

type markdown struct{ strings.Builder }

func writeMarkdown(out *bufio.Writer, doc *result.Document) error {
	var m markdown
	m.WriteString("## " + verdictEmoji(doc.Verdict) + " " + title(doc) + "\n\n" + runSummary(doc) + "\n")
	if fault := runFault(doc); fault != "" {
		m.WriteString("\n**Why:** " + prose(fault, false) + "\n")
	}
	groups, omitted := notableGroups(doc.Groups, groupsListed)
	worstFirst(groups)
	m.groups(groups, omitted)
	m.facts(groups, runNotes(doc))
	m.comparison(doc.Comparison)
	m.problems(doc)
	m.tables(doc.Tables)
	if stages := (page{}).render(func(p *page) { p.stageTable(0, stageRows(doc.Cases, false)) }); stages != "" {
		m.fill(markdownLimit, 1, "section", func(int) string { return folded("Agent cases: time, tokens and cost", stages, false) })
	}
	_, err := out.WriteString(m.String())
	return err
}

// fill adds items until the next would pass limit, and then says how many are left out.
func (m *markdown) fill(limit, total int, noun string, item func(i int) string) (whole bool) {
	for i := range total {
		text := item(i)
		if m.Len()+len(text) > limit {
			m.WriteString("\n_" + Plural(total-i, "more "+noun) + " did not fit; the html report has everything._\n")
			return false
		}
		m.WriteString(text)
	}
	return true
}

func (m *markdown) groups(groups []groupSummary, omitted int) {
	if len(groups) > 0 {
		spent := slices.ContainsFunc(groups, func(s groupSummary) bool { return s.Usage != "" })
		m.WriteString("\n| Verdict | Group | Pass rate | Cases |" + when(spent, " Spent |") + "\n|---|---|---|---|" + when(spent, "---|") + "\n")
		m.fill(groupsLimit, len(groups), "group", func(i int) string {
			s := groups[i]
			rate := s.Rate + when(s.Rate != "" && s.Gate != "", " ("+s.Gate+")")
			return tableRow(verdictEmoji(s.Verdict)+" "+string(s.Verdict), codeSpan(s.Name, true), rate, s.Counts+when(spent, " | "+s.Usage))
		})
	}
	if omitted > 0 {
		m.WriteString("\n" + verdictEmoji(result.Green) + " " + Plural(omitted, "green group") + " not listed.\n")
	}
}

func (m *markdown) facts(groups []groupSummary, notes []string) {
	var lines [][2]string
	for _, s := range groups {
		for _, text := range slices.Concat(s.Reasons, s.Facts) {
			lines = append(lines, [2]string{cmp.Or(codeSpan(s.Name, false), "Group"), text})
		}
	}
	for _, note := range notes {
		lines = append(lines, [2]string{"Note", note})
	}
	m.WriteString(when(len(lines) > 0, "\n"))
	m.fill(factsLimit, len(lines), "note", func(i int) string { return "- " + lines[i][0] + ": " + prose(lines[i][1], false) + "\n" })
}

func (m *markdown) comparison(c *result.Comparison) {
	if c == nil {
		return
	}
	m.WriteString("\n### Compared with " + codeSpan(c.Baseline, false) + when(c.Partial, " (partial)") + "\n")
	if rows := shiftRows(c.Change); len(rows) > 0 {
		m.WriteString("\n| | Before | After | Change |\n|---|--:|--:|--:|\n")
		for _, row := range rows {
			m.WriteString(tableRow(row.Name, row.Before, row.After, row.Delta))
		}
	}
	m.fill(comparisonLimit, len(c.Caveats), "caveat", func(i int) string { return "\n**Note:** " + prose(c.Caveats[i], false) + "\n" })
	lists := changeLists(c)
	m.WriteString(when(len(lists) == 0, "\nNo case changed.\n"))
	for _, list := range lists {
		m.WriteString("\n**" + number(len(list.Cases)) + " " + list.Title + "**\n\n")
		shown := min(len(list.Cases), changesListed)
		m.fill(comparisonLimit, shown, "case", func(i int) string {
			return "- " + cmp.Or(codeSpan(list.Cases[i].ID, false), "Case") + ": " + prose(transition(list.Cases[i]), false) + "\n"
		})
		m.WriteString(when(shown < len(list.Cases), "- and "+number(len(list.Cases)-shown)+" more\n"))
	}
}

func (m *markdown) problems(doc *result.Document) {
	problems := findProblems(doc.Cases, true)
	total := len(doc.Diagnostics) + len(problems)
	m.WriteString(when(total > 0, "\n### Problems\n"))
	m.fill(problemsLimit, total, "problem", func(i int) string {
		if i < len(doc.Diagnostics) {
			return "\n" + codeBlock(clipBytes(page{}.render(func(p *page) { p.diagnostic(doc.Diagnostics[i]) }), problemBytes))
		}
		found := problems[i-len(doc.Diagnostics)]
		summary := joinPresent(" · ", "<b>"+strings.ToUpper(statusWord(found.Case))+"</b> "+codeElement(found.ID),
			counted(len(found.alike), "more alike"), counted(len(found.blocked), "blocked"), caseFlags(found.Case))
		return folded(summary, page{}.render(func(p *page) { p.explanation(0, found) }), total <= problemsOpen)
	})
}

func verdictEmoji(verdict result.Verdict) string {
	return cmp.Or(map[result.Verdict]string{result.Green: "🟢", result.Yellow: "🟡", result.Red: "🔴", result.Skipped: "⚪"}[verdict], "🟣")
}
