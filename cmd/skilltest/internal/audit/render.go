package audit

import (
	"fmt"
	"io"
	"strings"

	"skilltest/cmd/skilltest/internal/audit/depend"
	"skilltest/runtime/report"
)

// Write shows the report to people.
func (r *Report) Write(w io.Writer) error {
	sheet := report.NewSheet(w)
	for _, s := range r.Skills {
		s.write(sheet)
		sheet.Gap()
	}
	if len(r.Collisions) > 0 {
		sheet.Line(0, cell(report.Strong, "Triggers that collide"), cell(report.Faint, staticHint))
	}
	for _, collision := range r.Collisions {
		sheet.Line(2, cell(report.Plain, fmt.Sprintf("%q", collision.Trigger)))
		var rows [][]report.Cell
		for _, claim := range collision.Skills {
			rows = append(rows, []report.Cell{cell(report.Plain, claim.Skill), cell(report.Plain, fmt.Sprintf("%q", claim.Trigger)), place(claim.File, claim.Line)})
		}
		sheet.Table(4, rows)
	}
	sheet.Gap()
	for _, note := range r.Notes {
		sheet.Line(0, cell(report.Caution, "note: "), cell(report.Plain, note))
	}
	tone := report.Good
	if !r.OK {
		tone = report.Bad
	}
	sheet.Line(0, cell(tone, fmt.Sprintf("%s: %d cannot load, %s, %s, %s", report.Plural(r.Counts.Skills, "skill"), r.Counts.CannotLoad,
		report.Plural(r.Counts.Missing, "missing dependency", "missing dependencies"), report.Plural(r.Counts.Advice, "piece of advice", "pieces of advice"), report.Plural(r.Counts.Hints, "hint"))))
	return sheet.Flush()
}

const staticHint = " (a static hint: words are compared, no model is asked)"

func (s *Skill) write(sheet *report.Sheet) {
	sheet.Line(0, cell(report.Strong, s.Name), cell(report.Faint, "  "+s.File))
	s.writeFindings(sheet, 2, Error, report.Bad)
	s.writeFindings(sheet, 2, Advice, report.Caution)
	if len(s.Dependencies) > 0 {
		sheet.Line(2, cell(report.Plain, "Dependencies"))
		sheet.Table(4, s.dependencyRows())
	}
	covered := 0
	for _, t := range s.Coverage.Triggers {
		covered += min(t.Cases, 1)
	}
	triggers := report.Plural(len(s.Coverage.Triggers), "trigger")
	switch {
	case len(s.Coverage.Queries) > 0:
		sheet.Line(2, cell(report.Plain, fmt.Sprintf("Trigger coverage: %d of %s, by %s", covered, triggers, report.Plural(len(s.Coverage.Queries), "query", "queries"))), cell(report.Faint, staticHint))
		s.writeFindings(sheet, 4, Hint, report.Faint)
	case s.Loads:
		sheet.Line(2, cell(report.Plain, "Trigger coverage: no cases for "+triggers), cell(report.Faint, " (skilltest init starts some)"))
	}
}

func (s *Skill) writeFindings(sheet *report.Sheet, indent int, severity Severity, tone report.Tone) {
	for _, f := range s.Findings {
		if f.Severity == severity {
			sheet.Line(indent, cell(tone, string(severity)+" "), place(f.File, f.Line), cell(report.Plain, ": "+f.Message), cell(report.Faint, " ["+f.Rule+"]"))
		}
	}
}

func (s *Skill) dependencyRows() [][]report.Cell {
	tones := map[depend.State]report.Tone{depend.Connected: report.Good, depend.Missing: report.Bad, depend.Unknown: report.Caution}
	rows := make([][]report.Cell, len(s.Dependencies))
	for i, d := range s.Dependencies {
		rows[i] = []report.Cell{
			cell(tones[d.State], string(d.State)), cell(report.Plain, kindLabel(d.Kind)), cell(report.Plain, d.Name),
			place(strings.TrimPrefix(d.File, s.Dir+"/"), d.Line), cell(report.Faint, d.Reason),
		}
	}
	return rows
}

func kindLabel(kind depend.Kind) string { return strings.Replace(string(kind), "mcp_", "MCP ", 1) }

func cell(tone report.Tone, text string) report.Cell { return report.Cell{Tone: tone, Text: text} }

func place(file string, line int) report.Cell {
	return cell(report.Plain, fmt.Sprintf("%s:%d", file, line))
}
