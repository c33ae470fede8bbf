package scaffold

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"skilltest/cmd/skilltest/internal/scaffold/symbols"
	"skilltest/runtime/report"
)

// Log tells the user what was done.
type Log struct {
	Out, Err io.Writer
	Failed   bool // a file could not be read, written or loaded
}

// say keeps escape codes in users' files and frameworks' output from the terminal.
func say(w io.Writer, format string, args ...any) {
	sheet := report.NewSheet(w)
	for line := range strings.SplitSeq(fmt.Sprintf(format, args...), "\n") {
		sheet.Line(0, report.Cell{Text: line})
	}
	_ = sheet.Flush() // the files matter, not the news of them
}

func (l *Log) fail(format string, args ...any) {
	l.Failed = true
	say(l.Err, "error: "+format, args...)
}

// Faults reports the files that could not be parsed.
func (l *Log) Faults(p *Project) {
	for _, module := range p.Modules {
		if module.Fault != nil {
			l.fail("%s", module.Fault.At(Shown(module.Path)))
		}
	}
}

// Empty reports the files that have nothing to test.
func (l *Log) Empty(p *Project) {
	for _, module := range p.Modules {
		if module.Fault == nil && len(module.Symbols) == 0 && stem(module.Path) != "__init__" {
			say(l.Out, "skipped %s: it defines no public function or method", Shown(module.Path))
		}
	}
}

// File reports on one test file. A dry run shows the text too.
func (l *Log) File(file *File, dryRun bool) {
	path := Shown(file.Path)
	tests := fmt.Sprintf("skeletons for %s of %s", report.Plural(file.Added, "function"), Shown(file.Source()))
	switch {
	case file.Err != nil:
		l.fail("cannot write %s: %v", path, file.Err)
	case file.Added == 0:
		say(l.Out, "unchanged %s: nothing new in %s", path, Shown(file.Source()))
	case dryRun && file.old.found:
		say(l.Out, "would append to %s, which already exists: %s\n\n%s", path, tests, file.Addition)
	case dryRun:
		say(l.Out, "would create %s: %s\n\n%s", path, tests, file.Addition)
	case file.old.found:
		say(l.Out, "appended to %s, which already exists: %s", path, tests)
	default:
		say(l.Out, "created %s: %s", path, tests)
	}
}

// Loadings reports each file that did not load, and counts the others.
func (l *Log) Loadings(loadings []*Loading) {
	counts := map[string]int{}
	var lines, notes []string
	for _, loading := range loadings {
		line := loading.File.Framework + " loads %s"
		switch {
		case loading.Failure != "":
			l.fail("%s cannot load %s:\n  %s", loading.File.Framework, Shown(loading.File.Path), strings.ReplaceAll(loading.Failure, "\n", "\n  "))
			continue
		case loading.NotChecked != "":
			line = "did not check that %s would load: " + loading.NotChecked
		case loading.Note != "" && !slices.Contains(notes, loading.Note):
			notes = append(notes, loading.Note)
		}
		if counts[line]++; counts[line] == 1 {
			lines = append(lines, line)
		}
	}
	for _, line := range lines {
		say(l.Out, line, report.Plural(counts[line], "file"))
	}
	for _, note := range notes {
		say(l.Out, "note: %s", note)
	}
}

// WriteSymbols prints the symbols, and the files that could not be parsed, as one JSON document.
func (p *Project) WriteSymbols(w io.Writer) error {
	type located struct {
		symbols.Symbol
		File string `json:"file"`
	}
	type fault struct {
		File string `json:"file"`
		*symbols.Fault
	}
	document := struct {
		Format  int       `json:"format"`
		Symbols []located `json:"symbols"`
		Errors  []fault   `json:"errors"`
	}{1, []located{}, []fault{}}
	for _, module := range p.Modules {
		file := Shown(module.Path)
		if module.Fault != nil {
			document.Errors = append(document.Errors, fault{file, module.Fault})
		}
		for _, symbol := range module.Symbols {
			symbol.Use = symbols.Use{}
			document.Symbols = append(document.Symbols, located{symbol, file})
		}
	}
	return report.WriteValue(w, document)
}
