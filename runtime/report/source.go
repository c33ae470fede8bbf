package report

import (
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"skilltest/runtime/result"
)

const tabWidth = 4

// location is file:line:column, as far as it is known.
func location(at result.Position) string {
	switch {
	case at.Line <= 0:
		return at.File
	case at.Column <= 0:
		return at.File + ":" + strconv.Itoa(at.Line)
	}
	return at.File + ":" + strconv.Itoa(at.Line) + ":" + strconv.Itoa(at.Column)
}

// source writes a line of a user's file with carets under the span.
func (p *page) source(indent int, at result.Position, caret style) {
	if at.Source == "" || at.Line <= 0 {
		return
	}
	number := strconv.Itoa(at.Line)
	text, offset, length := window(at, max(p.columns-indent-len(number)-4, 20))
	p.line(indent, span{dim, number + " │ "}, plain(text))
	if at.Column > 0 {
		gutter := span{dim, strings.Repeat(" ", len(number)) + " │ "}
		p.line(indent, gutter, plain(strings.Repeat(" ", offset)), span{caret, strings.Repeat("^", length)})
	}
}

// glyph is one column of a spec's line as it is shown.
type glyph struct {
	text       string
	start, end int // in terminal columns
}

// glyphs lays out the first limit graphemes of a line, and says whether more follow.
func glyphs(line string, limit int) (laid []glyph, more bool) {
	column, state := 0, -1
	for line != "" && len(laid) < limit {
		var text string
		text, line, _, state = uniseg.FirstGraphemeClusterInString(line, state)
		if text == "\t" {
			text = strings.Repeat(" ", tabWidth-column%tabWidth)
		}
		text = visible(text)
		laid = append(laid, glyph{text, column, column + width(text)})
		column += width(text)
	}
	return laid, line != ""
}

// window returns the part of a line around its span that fits in room, and
// the offset and length of the carets, in terminal columns.
func window(at result.Position, room int) (text string, offset, length int) {
	column := min(max(at.Column, 1), len(at.Source)+1)
	laid, more := glyphs(strings.TrimRight(at.Source, "\r\n"), column+room)
	if len(laid) == 0 {
		return "", 0, 1
	}
	total := laid[len(laid)-1].end
	startOf := func(column int) int {
		if column > len(laid) {
			return total
		}
		return laid[column-1].start
	}
	from, to := startOf(column), startOf(max(at.EndColumn, column))

	left := 0
	if total > room && to >= room-1 || from >= room {
		left = max(min(from-room/3, total-room+2), 0)
	}
	var out strings.Builder
	shown := 0
	for i, g := range laid {
		if g.start < left {
			continue
		}
		if out.Len() == 0 && i > 0 {
			out.WriteString("…")
			shown = 1
			offset = 1 - g.start
		}
		last := i == len(laid)-1 && !more
		if next := shown + g.end - g.start; next > room || next == room && !last {
			out.WriteString("…")
			break
		}
		out.WriteString(g.text)
		shown += g.end - g.start
	}
	offset = max(offset+from, 0)
	return out.String(), offset, max(min(to-from, shown-offset), 1)
}

// diagnostic writes a fault in a spec, starting as compilers do so that editors can link it.
func (p *page) diagnostic(d result.Diagnostic) {
	label := span{red.strong(), "error: "}
	if d.Warning {
		label = span{yellow.strong(), "warning: "}
	}
	message := splitLines(d.Message)
	p.line(0, span{bold, when(d.File != "", location(d.Position)+": ")}, label, plain(message[0]))
	for _, line := range message[1:] {
		p.line(2, plain(line))
	}
	p.source(2, d.Position, label.style)
	p.hint(2, d.Hint)
	for _, at := range d.Related {
		p.line(2, span{dim, "see "}, plain(location(at)))
		p.source(2, at, cyan)
	}
}

func (p *page) hint(indent int, text string) {
	if text != "" {
		p.paragraph(indent, span{cyan, "hint: "}, plain(text))
	}
}
