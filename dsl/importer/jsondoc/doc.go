// Package jsondoc reads a JSON file that a person wrote, and keeps the position of every value.
package jsondoc

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"skilltest/dsl/skill"
)

// Limits on a file.
const (
	MaxSize     = 32 << 20
	MaxDepth    = 64
	maxProblems = 200
)

// Position is a place in a file. Both count from 1; columns count graphemes.
type Position struct{ Line, Column int }

// Problem is an error in a file, or a warning about it.
type Problem struct {
	Position
	Message, Hint string
	Warning       bool
}

// Doc is a file and what is wrong with it.
type Doc struct {
	Path     string
	Text     string // line ends are \n
	Root     *Value // nil if the file is not JSON
	Problems []Problem

	errors, warnings int
	split            sync.Once
	lines            []string
	ignored          map[string]Position
}

// Read reads a file. One that cannot be read gives a Doc with that problem.
func Read(path string) *Doc {
	data, err := readLimited(path)
	if err != nil {
		doc := &Doc{Path: path}
		doc.Errorf(Position{}, "", "%v", err)
		return doc
	}
	return Parse(path, data)
}

func readLimited(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if len(data) > MaxSize {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB; split it", path, MaxSize>>20)
	}
	return data, err
}

// Parse reads the bytes of the file at path.
func Parse(path string, data []byte) *Doc {
	doc := &Doc{Path: path, Text: skill.UnifyLineEnds(skill.DecodeText(data)), ignored: map[string]Position{}}
	text := []byte(doc.Text)
	switch {
	case !utf8.Valid(text) || strings.Contains(doc.Text, "\x00"):
		offset := strings.IndexFunc(doc.Text, func(r rune) bool { return r == utf8.RuneError || r == 0 })
		doc.Errorf(newCursor(text).moveTo(offset), "save it as UTF-8", "the file is not UTF-8 text")
	case strings.TrimSpace(doc.Text) == "":
		doc.Errorf(Position{1, 1}, "", "the file is empty")
	case !json.Valid(text):
		doc.explainSyntax(text)
	default:
		doc.build(text)
	}
	return doc
}

// Line returns a line of the file, from 1, or "".
func (d *Doc) Line(number int) string {
	d.split.Do(func() { d.lines = strings.Split(d.Text, "\n") })
	if number < 1 || number > len(d.lines) {
		return ""
	}
	return d.lines[number-1]
}

// Failed reports whether any problem is an error.
func (d *Doc) Failed() bool { return d.errors > 0 }

// Errorf records an error, with a hint on how to fix it.
func (d *Doc) Errorf(at Position, hint, format string, args ...any) {
	d.record(&d.errors, Problem{at, fmt.Sprintf(format, args...), hint, false})
}

// Warnf records a warning.
func (d *Doc) Warnf(at Position, hint, format string, args ...any) {
	d.record(&d.warnings, Problem{at, fmt.Sprintf(format, args...), hint, true})
}

func (d *Doc) record(count *int, problem Problem) {
	if *count == maxProblems || slices.Contains(d.Problems, problem) {
		return
	}
	if *count++; *count == maxProblems {
		problem.Message += " (further messages are left out)"
	}
	d.Problems = append(d.Problems, problem)
}
