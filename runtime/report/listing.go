package report

import (
	"math"
	"strings"

	"skilltest/runtime/result"
)

// listing names cases as they come in written order: a line for each file,
// or with -v for each case.
type listing struct {
	begun    bool
	file     string
	counts   result.Counts
	worst    result.Case
	duration float64
}

// nameColumn is where times start after a name. Lines are written as they come, so it cannot be measured.
const nameColumn = 44

func (l *listing) add(p *page, c *result.Case) {
	if l.begun && c.File != l.file {
		l.finish(p)
	}
	if !l.begun {
		*l = listing{begun: true, file: c.File, worst: result.Case{Status: result.Skip}}
		if p.verbose {
			p.line(0, span{bold, c.File})
		}
	}
	l.counts.Add(c.Status)
	l.duration += c.DurationMS
	if severity(c) > severity(&l.worst) {
		l.worst = result.Case{Status: c.Status, Degraded: c.Degraded, Optional: excused(c)}
	}
	if p.verbose {
		facts := joinPresent(" · ", when(c.Status != result.Pass, string(c.Status)), caseTime(c), caseFlags(c))
		p.line(2, mark(c), padded(caseName(c), nameColumn-2), span{dim, facts})
	}
}

// finish writes the line of the file in hand.
func (l *listing) finish(p *page) {
	if l.begun && !p.verbose {
		p.line(0, mark(&l.worst), padded(l.file, nameColumn), plain(counts(l.counts)),
			span{dim, when(math.Round(l.duration*10) > 0, "  "+Duration(l.duration))})
	}
	l.begun = false
}

func padded(name string, columns int) span {
	name = cellText(name)
	return plain(" " + name + strings.Repeat(" ", max(columns-width(name), 0)+2))
}

// severity orders cases by how much they should colour their file.
func severity(c *result.Case) int {
	switch {
	case c.Status == result.Skip:
		return 0
	case c.Status == result.Pass && !c.Degraded:
		return 1
	case c.Status == result.Pass || excused(c):
		return 2
	case c.Status == result.Pending:
		return 3
	case c.Status == result.Error:
		return 4
	}
	return 5
}
