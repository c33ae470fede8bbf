// Package imported hands converted files to the language, and their problems to the reports.
package imported

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"skilltest/dsl"
	"skilltest/dsl/importer"
	"skilltest/dsl/importer/jsondoc"
	"skilltest/runtime/result"
)

// Source gives a converted file as dsl.Load takes it.
func Source(spec *importer.Spec) dsl.Source {
	origins := make([]dsl.Origin, len(spec.Origins))
	for i, at := range spec.Origins {
		origins[i] = dsl.Origin(at)
	}
	return dsl.Source{Path: spec.Path, Text: spec.HCL, Original: spec.Text, Origins: origins}
}

// Diagnostics gives a file's problems in the order of their lines.
func Diagnostics(doc *jsondoc.Doc) []result.Diagnostic {
	var diagnostics []result.Diagnostic
	for _, problem := range doc.Problems {
		diagnostics = append(diagnostics, result.Diagnostic{
			Message: problem.Message, Hint: sentence(problem.Hint), Warning: problem.Warning, Position: Position(doc, problem.Position),
		})
	}
	slices.SortStableFunc(diagnostics, func(a, b result.Diagnostic) int { return a.Line - b.Line })
	return diagnostics
}

func sentence(hint string) string {
	if hint == "" {
		return ""
	}
	if !strings.HasSuffix(hint, "?") {
		hint += "."
	}
	return strings.ToUpper(hint[:1]) + hint[1:]
}

// Position gives a place in a file as results hold it.
func Position(doc *jsondoc.Doc, at jsondoc.Position) result.Position {
	position := result.Position{File: Name(doc.Path), Line: at.Line, Column: at.Column, EndColumn: at.Column + min(at.Column, 1)}
	if source := doc.Line(at.Line); len(source) <= dsl.MaxShownLine {
		position.Source = source
	}
	return position
}

// Name gives a path as one would type it in the working directory.
func Name(path string) string {
	workingDir, _ := os.Getwd()
	if relative, err := filepath.Rel(workingDir, path); err == nil && len(relative) < len(path) {
		return filepath.ToSlash(relative)
	}
	return path
}
