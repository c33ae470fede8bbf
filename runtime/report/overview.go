package report

import (
	"slices"

	"skilltest/runtime/result"
)

// What a terminal shows without -v.
const (
	problemsExplained = 50
	problemsNamed     = 250 // those not explained get a line each
	groupsListed      = 40  // past it, green groups with nothing to say are only counted
)

// document writes a finished run, from its problems down to its verdict.
func (p *page) document(doc *result.Document, quiet bool, noted map[string]bool) {
	p.diagnostics(doc.Diagnostics)
	if doc.Error != "" {
		if len(doc.Diagnostics) == 0 {
			p.diagnostic(result.Diagnostic{Message: doc.Error})
		}
		return
	}
	p.problems(findProblems(doc.Cases, !p.verbose))
	if p.verbose {
		p.skipped(doc.Cases)
	}
	if !quiet {
		p.stages(doc.Cases)
		p.tables(doc.Tables)
	}
	p.comparison(doc.Comparison)
	p.groups(doc.Groups, quiet)
	p.verdict(doc, slices.DeleteFunc(runNotes(doc), func(note string) bool { return noted[note] }))
}

func (p *page) diagnostics(diags []result.Diagnostic) {
	errors := 0
	for _, d := range diags {
		p.gap()
		p.diagnostic(d)
		if !d.Warning {
			errors++
		}
	}
	if errors > 1 {
		p.gap()
		p.line(0, span{red.strong(), Plural(errors, "error")})
	}
}

func (p *page) problems(problems []*problem) {
	explained := p.firstOf(len(problems), problemsExplained)
	for _, found := range problems[:explained] {
		p.gap()
		p.problem(found)
	}
	if explained == len(problems) {
		return
	}
	p.gap()
	p.line(0, span{bold, number(len(problems)-explained) + " more"}, span{dim, when(!p.embedded, " (-v explains them)")})
	named := p.firstOf(len(problems), problemsNamed)
	for _, found := range problems[explained:named] {
		others := joinPresent(", ", counted(len(found.alike), "alike"), counted(len(found.blocked), "blocked"))
		p.line(2, mark(found.Case), plain(" "+found.ID+": "+shorten(cellText(headline(found.Case)), defaultColumns)),
			span{dim, when(others != "", " (and "+others+")")})
	}
	p.more(2, len(problems)-named)
}

// skipped gives the reasons of the cases that were left out on purpose.
func (p *page) skipped(cases []*result.Case) {
	var rows [][]span
	for _, c := range cases {
		if c.Status == result.Skip && !isProblem(c) {
			rows = append(rows, []span{mark(c), plain(c.ID), {dim, c.Reason}})
		}
	}
	if len(rows) > 0 {
		p.gap()
		p.line(0, span{bold, "Skipped"})
		p.table(2, rows)
	}
}

// notableGroups drops, where there are many groups, the green ones with nothing more to say.
func notableGroups(groups []*result.Group, limit int) (notable []groupSummary, omitted int) {
	for _, g := range groups {
		if len(groups) > limit && g.Verdict == result.Green && len(groupFacts(g)) == 0 {
			omitted++
		} else {
			notable = append(notable, summarize(g))
		}
	}
	return notable, omitted
}

func (p *page) groups(groups []*result.Group, quiet bool) {
	limit := p.firstOf(len(groups), groupsListed)
	if quiet {
		limit = 0
	}
	summaries, omitted := notableGroups(groups, limit)
	rows := make([][]span, len(summaries))
	for i, s := range summaries {
		rows[i] = []span{verdictLabel(s.Verdict), {bold, s.Name}, plain(s.Rate), {dim, s.Gate}, plain(s.Counts)}
	}
	p.gap()
	rows = aligned(rows)
	// Times go at the end of the rows, unless that would wrap one of them.
	beside := true
	for i, s := range summaries {
		beside = beside && lineWidth(rows[i])+width(joinPresent(" · ", s.Times, s.Usage)) < p.columns
	}
	for i, s := range summaries {
		spent := span{dim, joinPresent(" · ", s.Times, s.Usage)}
		indent := lineWidth(rows[i][:2])
		if beside || spent.text == "" {
			p.line(0, append(rows[i], spent)...)
		} else {
			p.line(0, rows[i]...)
			p.line(indent, spent)
		}
		for _, reason := range s.Reasons {
			p.paragraph(indent, span{}, span{verdictColor(s.Verdict), reason})
		}
		for _, fact := range s.Facts {
			p.paragraph(indent, span{}, plain(fact))
		}
	}
	if omitted > 0 && !quiet {
		p.line(0, verdictLabel(result.Green), plain("  "+Plural(omitted, when(len(rows) > 0, "other ")+"group")), span{dim, p.moreHint()})
	}
}

func (p *page) verdict(doc *result.Document, notes []string) {
	p.gap()
	shown := p.firstOf(len(notes), stagesListed)
	for _, note := range notes[:shown] {
		p.note(note)
	}
	p.more(0, len(notes)-shown)
	for _, reason := range doc.Reasons {
		p.paragraph(0, span{}, span{verdictColor(doc.Verdict), reason})
	}
	p.line(0, span{bold, "Verdict: "}, verdictLabel(doc.Verdict), plain("  "+runSummary(doc)))
}

func (p *page) note(text string) { p.paragraph(0, span{cyan, "note: "}, plain(text)) }
