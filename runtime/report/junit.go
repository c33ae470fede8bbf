package report

import (
	"bufio"
	"cmp"
	"fmt"
	"html"
	"slices"
	"strconv"
	"strings"

	"skilltest/runtime/result"
)

// The elements that say how a testcase ended. Readers differ on a testcase with two, so none gets two.
const (
	junitFailure = "failure"
	junitError   = "error"
	junitSkipped = "skipped"
)

// junitSuite is a group. Readers look at testcases alone, so a rejected group
// whose cases would all look fine there gets one more that stands for its verdict.
type junitSuite struct {
	name    string
	cases   []*result.Case
	summary string
}

type junitTotals struct {
	tests, failures, errors, skipped int
	ms                               float64
}

func (t *junitTotals) add(cases []*result.Case) {
	for _, c := range cases {
		t.tests++
		t.ms += c.DurationMS
		switch junitOutcome(c) {
		case junitFailure:
			t.failures++
		case junitError:
			t.errors++
		case junitSkipped:
			t.skipped++
		}
	}
}

// writeJUnit keeps to junit-10.xsd, by which Jenkins's xUnit plugin refuses a
// file. That leaves no room for a testcase's file and line attributes.
func writeJUnit(out *bufio.Writer, doc *result.Document) error {
	suites := junitSuites(doc)
	var all junitTotals
	for _, suite := range suites {
		all.add(suite.cases)
	}
	fmt.Fprintln(out, `<?xml version="1.0" encoding="UTF-8"?>`)
	fmt.Fprintf(out, `<testsuites name="skilltest" tests="%d" failures="%d" errors="%d" time="%s">`+"\n",
		all.tests, all.failures, all.errors, seconds(doc.DurationMS))
	started := when(!doc.Started.IsZero(), doc.Started.UTC().Format("2006-01-02T15:04:05"))
	for _, suite := range suites {
		var t junitTotals
		t.add(suite.cases)
		fmt.Fprintf(out, `  <testsuite%s tests="%d" failures="%d" errors="%d" skipped="%d" time="%s"%s>`+"\n",
			attribute("name", suite.name), t.tests, t.failures, t.errors, t.skipped, seconds(t.ms), attribute("timestamp", started))
		for _, c := range suite.cases {
			writeTestcase(out, c)
		}
		if suite.summary != "" {
			fmt.Fprintf(out, "    <system-out>%s</system-out>\n", xmlText(suite.summary))
		}
		fmt.Fprintln(out, "  </testsuite>")
	}
	fmt.Fprintln(out, "</testsuites>")
	return nil
}

func junitSuites(doc *result.Document) []junitSuite {
	members := map[string][]*result.Case{}
	for _, c := range doc.Cases {
		members[c.Group] = append(members[c.Group], c)
	}
	var suites []junitSuite
	for _, g := range doc.Groups {
		cases := members[g.ID]
		if rejected(g) && !slices.ContainsFunc(cases, looksBroken) {
			status := result.Fail
			if g.Verdict == result.Incomplete {
				status = result.Error
			}
			cases = append(cases, &result.Case{Name: "gate of " + groupName(g), Status: status, Reason: groupFault(g)})
		}
		summary := page{}.render(func(p *page) { p.groups([]*result.Group{g}, false) })
		suites = append(suites, junitSuite{groupName(g), cases, summary})
	}
	run := &result.Case{Name: "run", Status: result.Error, Reason: runFault(doc)}
	if run.Reason == "" && len(doc.Cases) == 0 { // Jenkins refuses a report with no testcase
		run.Status, run.Reason = result.Skip, "nothing to run"
	}
	for _, d := range doc.Diagnostics {
		run.Failures = append(run.Failures, result.Failure{Message: d.Message, Position: d.Position, Hint: d.Hint})
	}
	if run.Reason != "" {
		suites = append(suites, junitSuite{name: "skilltest", cases: []*result.Case{run}})
	}
	return suites
}

func looksBroken(c *result.Case) bool {
	outcome := junitOutcome(c)
	return outcome == junitFailure || outcome == junitError
}

// junitOutcome is empty for a pass. An optional failure is not counted, and skipped is the nearest word for that.
func junitOutcome(c *result.Case) string {
	switch {
	case c.Status == result.Pass:
		return ""
	case c.Status == result.Fail && !excused(c):
		return junitFailure
	case c.Status == result.Error:
		return junitError
	}
	return junitSkipped
}

func writeTestcase(out *bufio.Writer, c *result.Case) {
	fmt.Fprintf(out, `    <testcase%s%s time="%s"`,
		attribute("name", cmp.Or(caseName(c), c.ID)), attribute("classname", className(c.File)), seconds(c.DurationMS))
	outcome := junitOutcome(c)
	if outcome == "" && !c.Degraded && c.Details().Agent == nil {
		fmt.Fprintln(out, "/>")
		return
	}
	text := xmlText(page{verbose: true}.render(func(p *page) {
		if c.Degraded {
			p.line(0, plain("degraded: passed by its fallback"))
		}
		p.explanation(0, &problem{Case: c})
	}))
	if outcome == "" {
		fmt.Fprintf(out, ">\n      <system-out>%s</system-out>\n    </testcase>\n", text)
		return
	}
	prefix := when(c.Status == result.Pending, "pending") + when(excused(c), "failed, but optional")
	message := cmp.Or(joinPresent(": ", prefix, headline(c)), string(c.Status))
	kind := string(c.Status)
	if len(c.Failures) > 0 {
		kind = cmp.Or(c.Failures[0].Check, kind)
	}
	fmt.Fprintf(out, ">\n      <%s%s%s>%s</%[1]s>\n    </testcase>\n",
		outcome, attribute("message", message), attribute("type", when(outcome != junitSkipped, kind)), text)
}

// className writes a path with dots, at the last of which Jenkins splits package from class.
func className(file string) string {
	return cmp.Or(strings.ReplaceAll(strings.TrimSuffix(file, ".hcl"), "/", "."), "skilltest")
}

func seconds(ms float64) string { return strconv.FormatFloat(ms/1000, 'f', 3, 64) }

// attribute is empty where the value is.
func attribute(name, value string) string {
	return when(value != "", " "+name+`="`+html.EscapeString(cellText(value))+`"`)
}

// xmlText escapes a page's text, which holds no character that XML forbids. It
// also breaks the marker by which output makes GitLab attach a file.
func xmlText(text string) string {
	return html.EscapeString(strings.ReplaceAll(text, "[[ATTACHMENT|", `[[ATTACHMENT\|`))
}
