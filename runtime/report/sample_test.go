package report

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"skilltest/runtime/result"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func golden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.ReplaceAll(string(want), "\r\n", "\n"), got); diff != "" {
		t.Errorf("%s differs; -update rewrites it:\n%s", path, diff)
	}
}

type fataler interface{ Fatal(...any) }

func written(t fataler, kind string, doc *result.Document) string {
	var out strings.Builder
	if err := Write(kind, &out, doc); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func shown(doc *result.Document, options TerminalOptions) string {
	var out strings.Builder
	NewTerminal(&out, options).Document(doc)
	return out.String()
}

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line may still choose another
	os.Unsetenv("FORCE_COLOR")
	os.Unsetenv("NO_COLOR")
	os.Exit(m.Run())
}

func newCase(group, name string, status result.Status, start, ms float64, needs ...*result.Case) *result.Case {
	file := "skills/" + group + "/tests.hcl"
	c := &result.Case{ID: file + ":" + name, Name: name, File: file, Group: group, Status: status, StartMS: start, DurationMS: ms, Attempts: 1}
	if suite, _, ok := strings.Cut(name, "/"); ok {
		c.Suite = suite
	}
	for _, need := range needs {
		c.Needs = append(c.Needs, need.ID)
	}
	return c
}

// finished counts the cases, and adds a group with the run's verdict if there is none.
func finished(doc *result.Document) *result.Document {
	doc.Format = result.Format
	if doc.Groups == nil && len(doc.Cases) > 0 {
		doc.Groups = []*result.Group{{ID: doc.Cases[0].Group, Name: doc.Cases[0].Group, Verdict: doc.Verdict}}
	}
	for _, c := range doc.Cases {
		doc.Counts.Add(c.Status)
		for _, g := range doc.Groups {
			if g.ID == c.Group {
				g.Counts.Add(c.Status)
			}
		}
	}
	return doc
}

func block(c, by *result.Case) *result.Case {
	c.CountsAs, c.Reason, c.Detail = result.Fail, "needs "+by.Name, &result.Detail{BlockedBy: by.ID}
	return c
}

func ordersCases() []*result.Case {
	login := newCase("orders", "login", result.Pass, 0, 120)
	create := newCase("orders", "api/create", result.Fail, 125, 340, login)
	create.Attempts, create.Tags = 3, []string{"http"}
	create.Failures = []result.Failure{{
		Check: "assert", Message: "json.total > 0 is false", Operands: []result.Operand{{Source: "json.total", Value: "0"}, {Source: "json.名前", Value: `"注文"`}},
		Position: result.Position{File: "shared/rest.hcl", Line: 12, Column: 18, EndColumn: 32, Source: `      assert = ["json.total > 0"]`},
	}, {
		Check: "json", Message: "the body does not match", Diff: "@ $.sku\n-\"A-1\"\n+\"A-2\"\n", Hint: "Lists match by position.",
		Position: result.Position{File: "shared/rest.hcl", Line: 13, Column: 2, EndColumn: 6, Source: "\tjson = { sku = \"A-1\" }"},
	}}
	create.Detail = &result.Detail{
		Via:   []result.Position{{File: create.File, Line: 4, Column: 1, Source: `use "api" {`}},
		Rerun: "skilltest run skills/orders/tests.hcl --run api/create",
		Evidence: []result.Evidence{
			{Title: "request", Text: "curl -X POST http://127.0.0.1:8080/orders \\\n  --data-raw '{\"sku\":\"A-1\"}'"},
			{Title: "log of service api", Text: strings.Repeat("older\n", 8) + strings.Repeat("GET /health\n", 19) + "price of A-2 is unknown\n", Tail: true},
		},
	}
	read := block(newCase("orders", "api/read", result.Skip, 470, 0, create), create)
	remove := block(newCase("orders", "api/delete", result.Skip, 470, 0, create, read), read)
	later := newCase("orders", "refunds", result.Skip, 0, 0)
	later.Reason = "not built yet"
	cleanUp := newCase("orders", "api/clean up", result.Pass, 480, 60, remove)
	cleanUp.Teardown = true
	return []*result.Case{login, create, read, remove, cleanUp, later}
}

func reviewCases() []*result.Case {
	agent := func(c *result.Case, source result.Source, statuses ...result.Status) *result.Case {
		a := &result.Agent{Planned: 3, MinPass: 2, Usage: result.Usage{Tokens: new(int64(2400)), CostUSD: new(0.031)}}
		for i, status := range statuses {
			trial := result.Trial{Number: i + 1, Status: status, Host: "claude-code", Source: source, DurationMS: 400, Skills: []string{"review"},
				Usage: result.Usage{Tokens: new(int64(1200))}, Note: when(source == result.Recorded, "scripted model")}
			if a.Trials = append(a.Trials, trial); status == result.Pass {
				a.Passed++
			}
		}
		c.Detail, c.Tags = &result.Detail{Agent: a}, []string{"agent"}
		return c
	}
	diff := agent(newCase("review", "pr/diff", result.Pass, 0, 900), result.Cached, result.Pass, result.Pass)
	describe := agent(newCase("review", "pr/describe", result.Pass, 900, 1500, diff), result.Live, result.Pass, result.Pass)
	describe.Degraded, describe.Reason = true, "passed by its fallback"
	reviewers := agent(newCase("review", "pr/reviewers", result.Fail, 900, 800, diff), result.Recorded, result.Fail, result.Fail)
	reviewers.Optional, reviewers.Reason = true, "0 of 2 trials passed"
	reviewers.Evidence = []result.Evidence{{Title: "transcript", Text: "user: Who should review this?\nagent: Nobody."}}
	return []*result.Case{diff, describe, reviewers}
}

// sample is a run with one of everything.
func sample() *result.Document {
	cases := append(ordersCases(), reviewCases()...)
	for i := range 12 {
		c := newCase("天气", fmt.Sprintf("forecast[%d]", i), result.Error, 10, 2)
		c.Reason = "service weather ended with exit code 1"
		cases = append(cases, c)
	}
	waiting := newCase("天气", "asks for rain", result.Pending, 0, 0)
	waiting.Reason = "no host was chosen; pass --host"
	gate := &result.Gate{Green: 0.9, Yellow: 0.6, Allow: result.Yellow}
	rate := func(count, of int) *result.Rate {
		return &result.Rate{Count: count, Of: of, Value: float64(count) / float64(of), Interval: result.Interval{Low: 0.207, High: 0.939}}
	}
	return finished(&result.Document{
		Verdict: result.Red, Cases: append(cases, waiting), Started: time.Date(2026, 3, 1, 9, 30, 0, 0, time.UTC), DurationMS: 2410,
		Notes:  []string{"up to 6 live trials"},
		Tables: []result.Table{{Title: "By layer", Head: []string{"layer", "passed"}, Rows: []result.Row{{Status: result.Fail, Cells: []string{"api", "1/2"}}, {Cells: []string{"total", "3/4"}}}}},
		Groups: []*result.Group{
			{ID: "orders", Name: "orders", Gate: gate, Verdict: result.Red, PassRate: new(0.25), Reasons: []string{"pass rate 25% is below 60%"},
				MeanMS: 173, SlowestMS: 340, Slowest: "api/create", Change: &result.Change{PassRate: &result.Shift{Before: 1, After: 0.25, Delta: -0.75}}},
			{ID: "review", Name: "review", Gate: gate, Verdict: result.Yellow, PassRate: new(1.0), Reasons: []string{`"pr/describe" passed by its fallback`},
				MeanMS: 1066, SlowestMS: 1500, Slowest: "pr/describe", Usage: result.Usage{Tokens: new(int64(7200)), CostUSD: new(0.093)},
				Interval: &result.Interval{Low: 0.51, High: 1}, Noise: &result.Noise{Threshold: 0.9, Trials: 35},
				Triggers: &result.Triggers{Precision: rate(2, 3)},
				Ablation: &result.Ablation{With: rate(2, 3), Without: rate(1, 3), Lift: 1.0 / 3, Extra: result.Usage{Tokens: new(int64(-300))}, ProveNothing: []string{cases[6].ID}}},
			{ID: "天气", Name: "天气", Verdict: result.Incomplete, Partial: true, Reasons: []string{"12 errors, 1 pending"}},
		},
		Comparison: &result.Comparison{
			Baseline: "main.json", Caveats: []string{"天气 is incomplete"},
			Change:       result.Change{Partial: true, PassRate: &result.Shift{Before: 1, After: 0.5, Delta: -0.5}, CostUSD: &result.Shift{Before: 0.08, After: 0.093, Delta: 0.013}},
			NewlyFailing: []result.CaseChange{{ID: cases[1].ID, Before: result.Pass, After: result.Fail}},
			Removed:      []result.CaseChange{{ID: "skills/orders/tests.hcl:old", Before: result.Pass}},
		},
	})
}

// saying is a failed run with text in every place that a user or a reply can reach.
func saying(text string) *result.Document {
	at := result.Position{File: text, Line: 1, Column: 2, EndColumn: 9, Source: text}
	failed := &result.Case{
		ID: text, Name: text, File: text, Suite: text, Group: text, Tags: []string{text}, Status: result.Fail, Reason: text,
		Failures: []result.Failure{{Check: text, Message: text, Position: at, Diff: text, Hint: text, Operands: []result.Operand{{Source: text, Value: text}}}},
		Detail: &result.Detail{
			Description: text, Via: []result.Position{at}, Rerun: text, Evidence: []result.Evidence{{Title: text, Text: text}},
			Agent: &result.Agent{Trials: []result.Trial{{Host: text, Source: result.Source(text), Skills: []string{text}, Note: text}}, Confirm: &result.Repeat{Reason: text}},
		},
	}
	blocked := block(&result.Case{ID: text + "2", Name: text, File: text, Group: text, Status: result.Skip, Needs: []string{text}}, failed)
	return finished(&result.Document{
		Verdict: result.Red, Cases: []*result.Case{failed, blocked}, Notes: []string{text}, Reasons: []string{text},
		Tables:      []result.Table{{Title: text, Head: []string{text, text}, Rows: []result.Row{{Status: result.Status(text), Cells: []string{text, text}}}}},
		Diagnostics: []result.Diagnostic{{Message: text, Hint: text, Position: at, Related: []result.Position{at}, Warning: true}},
		Groups: []*result.Group{{ID: text, Name: text, Host: text, Verdict: result.Red, Reasons: []string{text}, Slowest: text,
			Ablation: &result.Ablation{ProveNothing: []string{text}}}},
		Comparison: &result.Comparison{Baseline: text, Caveats: []string{text}, Fixed: []result.CaseChange{{ID: text, Note: text, Before: result.Status(text)}}},
	})
}

// many is a run of n cases in chains of the given length, each failing in its own way or passing.
func many(n, chain int, status result.Status) *result.Document {
	doc := &result.Document{Verdict: result.Red}
	for i := range n {
		c := newCase("big", fmt.Sprintf("row[%d]/step %d", i/chain, i%chain), status, float64(i), 5)
		if i%chain > 0 {
			c.Needs = []string{doc.Cases[i-1].ID}
		}
		if status == result.Fail {
			c.Failures = []result.Failure{{Check: "status", Message: fmt.Sprintf("order %d is missing", i),
				Position: result.Position{File: c.File, Line: 9, Column: 5, EndColumn: 11, Source: "    status = 200"}}}
		}
		doc.Cases = append(doc.Cases, c)
	}
	return finished(doc)
}
