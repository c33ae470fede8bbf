package dsl

import (
	"sort"
	"strings"

	"github.com/apparentlymart/go-textseg/v17/textseg"
	"github.com/hashicorp/hcl/v2"
)

// Span is a range of bytes in a spec. It is a quarter of the size of an hcl.Range.
type Span struct {
	File       *File
	Start, End int32
}

// Location is a Span as people read it: its first line, with columns in graphemes from 1.
type Location struct {
	File      string
	Line      int
	Column    int
	EndColumn int
	Source    string
}

func (f *File) span(r hcl.Range) Span { return Span{f, int32(r.Start.Byte), int32(r.End.Byte)} }

func (s Span) text() string { return s.File.text[s.Start:s.End] }

// Locate gives the span's place in the user's own file. The zero Span has none.
func (s Span) Locate() Location {
	f := s.File
	if f == nil {
		return Location{}
	}
	starts := f.lines()
	index := sort.SearchInts(starts, int(s.Start)+1) - 1
	if f.original != nil {
		return f.locateOrigin(index)
	}
	source := f.line(index)
	start := min(int(s.Start)-starts[index], len(source))
	end := max(start, min(int(s.End)-starts[index], len(source)))
	column := 1 + graphemes(source[:start])
	return Location{f.Name, index + 1, column, column + max(1, graphemes(source[start:end])), source}
}

// MaxShownLine is the longest line of a converted file that a message quotes. Minified JSON would be copied whole into each.
const MaxShownLine = 8 << 10

func (f *File) locateOrigin(index int) Location {
	if index >= len(f.origins) && f.appended != nil {
		return f.appended.locateOrigin(index - len(f.origins))
	}
	origin := Origin{1, 1}
	if index < len(f.origins) && f.origins[index].Line > 0 {
		origin = f.origins[index]
	}
	source := f.original.line(min(origin.Line, len(f.original.lines())) - 1)
	if len(source) > MaxShownLine {
		source = ""
	}
	return Location{f.Name, origin.Line, origin.Column, origin.Column + 1, strings.TrimSuffix(source, "\r")}
}

func (f *File) lines() []int {
	f.linesOnce.Do(func() {
		f.lineStarts = []int{0}
		for i := range len(f.text) {
			if f.text[i] == '\n' {
				f.lineStarts = append(f.lineStarts, i+1)
			}
		}
	})
	return f.lineStarts
}

func (f *File) line(index int) string {
	starts := f.lines()
	if index+1 == len(starts) {
		return f.text[starts[index]:]
	}
	return f.text[starts[index] : starts[index+1]-1]
}

func graphemes(text string) int {
	count := 0
	for rest := []byte(text); len(rest) > 0; count++ {
		size, _, _ := textseg.ScanGraphemeClusters(rest, true)
		rest = rest[max(size, 1):]
	}
	return count
}
