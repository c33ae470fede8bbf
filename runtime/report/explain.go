package report

import (
	"cmp"
	"slices"
	"strings"

	"skilltest/runtime/result"
)

// What a terminal shows without -v.
const (
	evidenceLines     = 20
	evidenceLineBytes = 1000
	namesListed       = 8
)

// problem writes all that is known about why a case did not pass.
func (p *page) problem(found *problem) {
	p.problemTitle(found.Case)
	p.explanation(2, found)
}

func (p *page) explanation(indent int, found *problem) {
	p.findings(indent, found.Case)
	detail := found.Details()
	p.trials(indent, detail.Agent)
	for _, evidence := range detail.Evidence {
		p.evidence(indent, evidence)
	}
	p.caseList(indent, "the same in "+Plural(len(found.alike), "more case"), found.alike)
	p.caseList(indent, "blocked "+Plural(len(found.blocked), "case"), found.blocked)
	if detail.Rerun != "" && found.Status != result.Pending {
		p.paragraph(indent, span{dim, "rerun: "}, plain(detail.Rerun))
	}
}

func (p *page) problemTitle(c *result.Case) {
	facts := joinPresent(" · ", c.File, caseTime(c), caseFlags(c))
	p.line(0, span{mark(c).style.strong(), strings.ToUpper(statusWord(c)) + " "}, span{bold, caseName(c)}, span{dim, "  " + facts})
}

// findings writes a case's reason, its failed checks and the use blocks that led to it.
func (p *page) findings(indent int, c *result.Case) {
	detail := c.Details()
	repeated := slices.ContainsFunc(c.Failures, func(f result.Failure) bool { return f.Message == c.Reason })
	if c.Reason != "" && !repeated {
		p.paragraph(indent, span{}, plain(c.Reason))
	}
	for _, failure := range c.Failures {
		p.failure(indent, failure, mark(c).style)
	}
	ran := c.Status == result.Fail || c.Status == result.Error
	if ran && len(c.Failures) == 0 && detail.Position != nil {
		p.line(indent, span{dim, "at "}, plain(location(*detail.Position)))
		p.source(indent+2, *detail.Position, mark(c).style)
	}
	for _, at := range detail.Via {
		p.line(indent, span{dim, "used at "}, plain(location(at)))
		at.Column = 0
		p.source(indent+2, at, cyan)
	}
}

func (p *page) failure(indent int, f result.Failure, color style) {
	message := splitLines(cmp.Or(f.Message, f.Check+" does not hold"))
	p.line(indent, span{cyan, when(f.File != "", location(f.Position)+": ")}, span{bold, message[0]})
	indent += 2
	for _, line := range message[1:] {
		p.line(indent, plain(line))
	}
	p.source(indent, f.Position, color.strong())
	p.operands(indent, f.Operands)
	p.diff(indent, f.Diff)
	p.hint(indent, f.Hint)
}

func (p *page) operands(indent int, operands []result.Operand) {
	widest := 0
	for _, operand := range operands {
		widest = max(widest, min(width(cellText(operand.Source)), widestCell/2))
	}
	for _, operand := range operands {
		name := cellText(operand.Source)
		name += strings.Repeat(" ", max(widest-width(name), 0))
		p.paragraph(indent, plain(name+" = "), span{yellow, operand.Value})
	}
}

func (p *page) diff(indent int, diff string) {
	if diff == "" {
		return
	}
	p.line(indent, span{green, "- expected"}, plain("  "), span{red, "+ actual"})
	// A carriage return may be the very difference, so it is kept, and shown.
	for line := range strings.SplitSeq(strings.TrimSuffix(diff, "\n"), "\n") {
		color := dim
		if strings.HasPrefix(line, "-") {
			color = green
		} else if strings.HasPrefix(line, "+") {
			color = red
		}
		p.line(indent, span{color, line})
	}
}

func (p *page) evidence(indent int, evidence result.Evidence) {
	p.line(indent, span{dim, evidence.Title + ":"})
	indent += 2
	lines := splitLines(evidence.Text)
	hidden := len(lines) - evidenceLines
	// A request is there to be pasted, which half of one cannot be.
	whole := p.verbose || strings.Contains(lines[0], "curl ")
	if whole || hidden < 3 {
		hidden = 0
	}
	if hidden > 0 && evidence.Tail {
		p.line(indent, span{dim, "… " + Plural(hidden, "earlier line") + p.moreHint()})
		lines, hidden = lines[hidden:], 0
	}
	for _, line := range lines[:len(lines)-hidden] {
		if whole || len(line) <= evidenceLineBytes {
			p.line(indent, plain(line))
		} else {
			p.line(indent, plain(clipBytes(line, evidenceLineBytes)), span{dim, when(!p.embedded, " (-v shows more)")})
		}
	}
	if hidden > 0 {
		p.line(indent, span{dim, "… " + Plural(hidden, "more line") + p.moreHint()})
	}
}

func (p *page) caseList(indent int, title string, cases []*result.Case) {
	if len(cases) == 0 {
		return
	}
	p.line(indent, span{dim, title + ":"})
	shown := p.firstOf(len(cases), namesListed)
	for _, c := range cases[:shown] {
		p.line(indent+2, mark(c), plain(" "+caseName(c)), span{dim, when(c.File != cases[0].File, "  "+c.File)})
	}
	p.more(indent+2, len(cases)-shown)
}

// firstOf is how many of total items to show: all with -v, or if only one would be left out.
func (p *page) firstOf(total, limit int) int {
	if p.verbose || total <= limit+1 {
		return total
	}
	return limit
}

func (p *page) more(indent, hidden int) {
	if hidden > 0 {
		p.line(indent, span{dim, "… and " + number(hidden) + " more" + p.moreHint()})
	}
}

func (p *page) moreHint() string { return when(!p.embedded, " (-v shows them)") }
