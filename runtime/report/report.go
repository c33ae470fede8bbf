// Package report writes a result document for people and for CI systems.
// Documents reach it masked and clipped; it knows no action.
package report

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"

	"skilltest/runtime/result"
)

// A writer leaves write errors with out, which keeps the first.
type writer func(out *bufio.Writer, doc *result.Document) error

func writers() map[string]writer {
	return map[string]writer{
		"github":   writeGitHub,
		"html":     writeHTML,
		"json":     writeJSON,
		"junit":    writeJUnit,
		"markdown": writeMarkdown,
	}
}

// Kinds names the reports that Write can make.
func Kinds() []string { return slices.Sorted(maps.Keys(writers())) }

// Write makes one report of doc, which it does not change.
func Write(kind string, w io.Writer, doc *result.Document) error {
	write, ok := writers()[kind]
	if !ok {
		return fmt.Errorf("unknown report kind %q", kind)
	}
	out := bufio.NewWriterSize(w, 32<<10)
	if err := write(out, doc); err != nil {
		return err
	}
	return out.Flush()
}
