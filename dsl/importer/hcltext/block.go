// Package hcltext writes readable HCL, and remembers where in a user's file each line came from.
package hcltext

import (
	"cmp"
	"strings"

	"skilltest/dsl/importer/jsondoc"
)

// inlineWidth is the most that a list or object may take on one line.
const inlineWidth = 64

// Block is a block or, as the zero value, a file.
type Block struct {
	header string
	at     jsondoc.Position
	attrs  []Expr
	blocks []*Block
	last   []Expr
}

// Add appends a block that comes from a value, which may be nil.
func (b *Block) Add(from *jsondoc.Value, kind string, label ...string) *Block {
	inner := &Block{header: kind, at: Expr{}.From(from).at}
	for _, text := range label {
		inner.header += " " + String(text).text
	}
	b.blocks = append(b.blocks, inner)
	return inner
}

// Set adds an attribute, unless there is no expression.
func (b *Block) Set(name string, value Expr) *Block {
	if value.Exists() {
		b.attrs = append(b.attrs, value.Keyed(name))
	}
	return b
}

// SetLast is Set for an attribute that reads best below the inner blocks.
func (b *Block) SetLast(name string, value Expr) {
	if value.Exists() {
		b.last = append(b.last, value.Keyed(name))
	}
}

// IsEmpty reports whether the block holds nothing.
func (b *Block) IsEmpty() bool { return len(b.attrs)+len(b.blocks)+len(b.last) == 0 }

// Render gives a file's text, with its equals signs not yet aligned, and the origin of each line.
func (b *Block) Render() (string, []jsondoc.Position) {
	var w writer
	w.body(b, "", jsondoc.Position{Line: 1, Column: 1})
	return w.text.String(), w.origins
}

type writer struct {
	text    strings.Builder
	origins []jsondoc.Position
}

func (w *writer) line(at jsondoc.Position, parts ...string) {
	for _, part := range parts {
		w.text.WriteString(part)
		for range strings.Count(part, "\n") {
			w.origins = append(w.origins, at)
		}
	}
	w.text.WriteByte('\n')
	w.origins = append(w.origins, at)
}

func (w *writer) body(b *Block, indent string, at jsondoc.Position) {
	start := len(w.origins)
	w.members(b.attrs, indent, at)
	for _, inner := range b.blocks {
		if inner.header == "expect" && inner.IsEmpty() {
			continue
		}
		if len(w.origins) > start && (indent == "" || strings.HasPrefix(inner.header, "case ")) {
			w.line(at)
		}
		w.block(inner, indent, cmp.Or(inner.at, at))
	}
	w.members(b.last, indent, at)
}

func (w *writer) block(b *Block, indent string, at jsondoc.Position) {
	if b.IsEmpty() {
		w.line(at, indent, b.header, " {}")
		return
	}
	w.line(at, indent, b.header, " {")
	w.body(b, indent+"  ", at)
	w.line(at, indent, "}")
}

func (w *writer) members(members []Expr, indent string, at jsondoc.Position) {
	for _, member := range members {
		w.expr(member, indent, member.key+" = ", "", at)
	}
}

func (w *writer) expr(e Expr, indent, before, after string, at jsondoc.Position) {
	at = cmp.Or(e.at, at)
	// A line has one origin, so a list's items stay on lines of their own if they were.
	spread := e.opens == "[" && len(e.items) > 1 && e.items[0].at.Line != e.items[len(e.items)-1].at.Line
	if e.opens == "" || !spread && e.room(inlineWidth) >= 0 {
		w.line(at, indent, before, e.inline(), after)
		return
	}
	w.line(at, indent, before, e.opens)
	if e.opens == "{" {
		w.members(e.items, indent+"  ", at)
		w.line(at, indent, "}", after)
		return
	}
	for _, item := range e.items {
		w.expr(item, indent+"  ", "", ",", at)
	}
	w.line(at, indent, "]", after)
}

// room is what is left of a width after the expression; it stops counting once that is negative.
func (e Expr) room(width int) int {
	width -= len(e.text)
	for _, item := range e.items {
		if width = item.room(width - len(item.key) - 3); width < 0 {
			break
		}
	}
	return width
}

func (e Expr) inline() string {
	parts := make([]string, len(e.items))
	for i, item := range e.items {
		if parts[i] = item.inline(); e.opens == "{" {
			parts[i] = item.key + " = " + parts[i]
		}
	}
	switch {
	case e.opens == "":
		return e.text
	case e.opens == "[":
		return "[" + strings.Join(parts, ", ") + "]"
	case len(parts) == 0:
		return "{}"
	}
	return "{ " + strings.Join(parts, ", ") + " }"
}
