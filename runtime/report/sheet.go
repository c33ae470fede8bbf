package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
)

// Sheet lays out the output of a command that has no result document, with the
// same colours and the same care for users' text as a run's.
type Sheet struct {
	out  *bufio.Writer
	page page
}

// Tone is how a Cell is coloured, where there is colour.
type Tone style

const (
	Plain   = Tone(normal)
	Strong  = Tone(bold)
	Faint   = Tone(dim)
	Good    = Tone(green)
	Caution = Tone(yellow)
	Bad     = Tone(red)
)

// Cell is a run of text in one tone.
type Cell struct {
	Tone Tone
	Text string
}

// NewSheet returns a Sheet that suits w. Flush it when done.
func NewSheet(w io.Writer) *Sheet {
	out := bufio.NewWriter(w)
	return &Sheet{out, page{out: out, color: detectConsole(w).color, verbose: true}}
}

// Line writes cells side by side.
func (s *Sheet) Line(indent int, cells ...Cell) { s.page.line(indent, spansOf(cells)...) }

// Text writes several lines.
func (s *Sheet) Text(indent int, text string) { s.page.paragraph(indent, span{}, plain(text)) }

// Table writes rows with their columns aligned.
func (s *Sheet) Table(indent int, rows [][]Cell) {
	table := make([][]span, len(rows))
	for i, row := range rows {
		table[i] = spansOf(row)
	}
	s.page.table(indent, table)
}

// Gap asks for an empty line, if more follows.
func (s *Sheet) Gap() { s.page.gap() }

// Flush writes what is buffered, and returns the first error in writing.
func (s *Sheet) Flush() error { return s.out.Flush() }

func spansOf(cells []Cell) []span {
	spans := make([]span, len(cells))
	for i, cell := range cells {
		spans[i] = span{style(cell.Tone), cell.Text}
	}
	return spans
}

// WriteValue writes any value as indented JSON that a terminal or CI runner will not obey.
func WriteValue(w io.Writer, value any) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	writeInertJSON(out, text.Bytes())
	return out.Flush()
}
