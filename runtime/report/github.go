package report

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"skilltest/runtime/result"
)

// The runner keeps 10 annotations of each level from a step, and 4,096 characters of each.
const (
	annotationsPerLevel = 10
	annotationBytes     = 4000
)

type annotation struct {
	level string
	at    result.Position
	title string
	draw  func(*page)
}

// writeGitHub writes workflow commands: annotations on the lines of specs, and last the verdict.
func writeGitHub(out *bufio.Writer, doc *result.Document) error {
	written := map[string]int{}
	omitted := 0
	for _, a := range annotations(doc) {
		// One place is kept for the verdict.
		if written[a.level]++; written[a.level] < annotationsPerLevel {
			a.write(out)
		} else {
			omitted++
		}
	}
	verdictAnnotation(doc, omitted).write(out)
	return nil
}

func annotations(doc *result.Document) []annotation {
	var all []annotation
	for _, d := range doc.Diagnostics {
		all = append(all, annotation{level(!d.Warning), d.Position, "skilltest", func(p *page) { p.diagnostic(d) }})
	}
	for _, found := range findProblems(doc.Cases, true) {
		title := strings.ToUpper(statusWord(found.Case)) + " " + caseName(found.Case)
		all = append(all, annotation{level(looksBroken(found.Case)), casePosition(found.Case), title, func(p *page) { p.explanation(0, found) }})
	}
	return all
}

func level(isError bool) string {
	if isError {
		return "error"
	}
	return "warning"
}

func verdictAnnotation(doc *result.Document, omitted int) annotation {
	faults := runFault(doc)
	for _, g := range doc.Groups {
		if rejected(g) && len(faults) < annotationBytes {
			faults = joinPresent("\n", faults, groupFault(g))
		}
	}
	a := annotation{level: "notice", title: title(doc), draw: func(p *page) {
		text := joinPresent("\n", runSummary(doc), when(omitted > 0, Plural(omitted, "more problem")+" had no room for an annotation"), faults)
		p.paragraph(0, span{}, plain(text))
	}}
	if faults != "" || doc.Verdict == result.Yellow {
		a.level = level(faults != "")
	}
	return a
}

// write escapes as ActionCommand.cs of the runner unescapes.
func (a annotation) write(out *bufio.Writer) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	value := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	property := func(name, text string) string {
		return when(text != "", name+"="+value.Replace(disarm(cellText(text))))
	}
	place := func(name string, n int) string { return when(a.at.Line > 0 && n > 0, name+"="+strconv.Itoa(n)) }
	properties := joinPresent(",", property("file", fromWorkspace(a.at.File)), place("line", a.at.Line), place("col", a.at.Column),
		when(a.at.EndColumn > a.at.Column, place("endColumn", a.at.EndColumn)), property("title", clipBytes(a.title, 250)))
	fmt.Fprintf(out, "::%s %s::%s\n", a.level, properties, data.Replace(clipBytes(page{}.render(a.draw), annotationBytes)))
}

// fromWorkspace gives a path from the root of the checkout, as GitHub reads it, for a step that runs below that.
func fromWorkspace(file string) string {
	absolute, _ := filepath.Abs(file)
	relative, err := filepath.Rel(os.Getenv("GITHUB_WORKSPACE"), absolute)
	if _, missing := os.Stat(file); err != nil || missing != nil || !filepath.IsLocal(relative) {
		return file
	}
	return filepath.ToSlash(relative)
}

// casePosition is the line to send a reader to: the first failed check, or else the case.
func casePosition(c *result.Case) result.Position {
	for _, f := range c.Failures {
		if f.File != "" {
			return f.Position
		}
	}
	if at := c.Details().Position; at != nil {
		return *at
	}
	return result.Position{File: c.File}
}
