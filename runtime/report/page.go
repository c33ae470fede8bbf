package report

import (
	"io"
	"strings"

	"skilltest/runtime/result"
)

// style is the parameter of an ANSI graphics code.
type style string

const (
	normal  style = ""
	bold    style = "1"
	dim     style = "2"
	red     style = "31"
	green   style = "32"
	yellow  style = "33"
	magenta style = "35"
	cyan    style = "36"
)

func (s style) strong() style { return style(joinPresent(";", string(bold), string(s))) }

// span is a run of text in one style. Pages make its text visible as they write it.
type span struct {
	style style
	text  string
}

func plain(text string) span { return span{text: text} }

// page lays out styled lines. All text for people passes through it, so none
// can carry an escape code or a CI command. Write errors stay with out.
type page struct {
	out      io.StringWriter
	color    bool
	columns  int // the room that windowed and shortened text aims for
	verbose  bool
	embedded bool // in another report, where flags mean nothing
	written  int  // lines so far
	gapDue   bool
}

const defaultColumns = 120

// render returns what draw writes on a page with these settings, for a report that embeds it.
func (p page) render(draw func(*page)) string {
	var out strings.Builder
	p.out, p.columns, p.embedded = &out, defaultColumns, true
	draw(&p)
	return strings.TrimRight(out.String(), "\n")
}

// gap asks for one empty line, if there is text both before and after it.
func (p *page) gap() { p.gapDue = p.written > 0 }

func (p *page) line(indent int, spans ...span) {
	var line strings.Builder
	if p.gapDue {
		line.WriteByte('\n')
		p.gapDue = false
	}
	line.WriteString(strings.Repeat(" ", indent))
	for _, s := range spans {
		if p.color && s.style != normal && s.text != "" {
			line.WriteString("\x1b[" + string(s.style) + "m" + visible(s.text) + "\x1b[0m")
		} else {
			line.WriteString(visible(s.text))
		}
	}
	_, _ = p.out.WriteString(disarm(strings.TrimRight(line.String(), " ")) + "\n")
	p.written++
}

// paragraph writes a label and text, whose further lines hang under its first.
func (p *page) paragraph(indent int, label, body span) {
	for i, line := range splitLines(body.text) {
		if i == 0 {
			p.line(indent, label, span{body.style, line})
		} else {
			p.line(indent+width(cellText(label.text)), span{body.style, line})
		}
	}
}

// widestCell bounds a table's column, so that one long name does not push the rest off the screen.
const widestCell = 60

func (p *page) table(indent int, rows [][]span) {
	for _, row := range aligned(rows) {
		p.line(indent, row...)
	}
}

// aligned follows each cell with its padding. Columns that are empty throughout take no room.
func aligned(rows [][]span) [][]span {
	var widths []int
	for _, row := range rows {
		for i := range row {
			row[i].text = cellText(row[i].text)
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], min(width(row[i].text), widestCell))
		}
	}
	padded := make([][]span, len(rows))
	for r, row := range rows {
		for i, cell := range row {
			padding := when(widths[i] > 0, strings.Repeat(" ", max(widths[i]-width(cell.text), 0)+2))
			padded[r] = append(padded[r], cell, plain(padding))
		}
	}
	return padded
}

func lineWidth(spans []span) int {
	total := 0
	for _, s := range spans {
		total += width(s.text)
	}
	return total
}

// mark is the sign of a case's status, in its colour.
func mark(c *result.Case) span {
	switch {
	case c.Degraded:
		return span{yellow, "~"}
	case c.Status == result.Pass:
		return span{green, "✓"}
	case excused(c):
		return span{yellow, "✗"}
	case c.Status == result.Fail:
		return span{red, "✗"}
	case c.Status == result.Error:
		return span{magenta, "!"}
	case c.Status == result.Pending:
		return span{cyan, "?"}
	}
	return span{dim, "-"}
}

func verdictColor(verdict result.Verdict) style {
	switch verdict {
	case result.Green:
		return green
	case result.Yellow:
		return yellow
	case result.Red:
		return red
	case result.Incomplete:
		return magenta
	}
	return normal
}

func verdictLabel(verdict result.Verdict) span {
	return span{verdictColor(verdict).strong(), strings.ToUpper(string(verdict))}
}
