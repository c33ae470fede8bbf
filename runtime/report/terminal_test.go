package report

import (
	"errors"
	"io"
	"math"
	"strconv"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"skilltest/runtime/result"
)

func TestTerminal(t *testing.T) {
	golden(t, "terminal.txt", shown(sample(), TerminalOptions{}))
	golden(t, "verbose.txt", shown(sample(), TerminalOptions{Verbose: true}))
}

func TestQuietPassIsOneLine(t *testing.T) {
	doc := many(3, 1, result.Pass)
	doc.Verdict, doc.Groups[0].Verdict = result.Green, result.Green
	if got := shown(doc, TerminalOptions{Quiet: true}); got != "Verdict: GREEN  3 passed in 0.0ms\n" {
		t.Errorf("got %q", got)
	}
}

func TestRunReadsAsItsStoredResult(t *testing.T) {
	doc := sample()
	var out strings.Builder
	terminal := NewTerminal(&out, TerminalOptions{})
	terminal.Begin(len(doc.Cases))
	var workers sync.WaitGroup
	for _, c := range doc.Cases {
		workers.Go(func() {
			terminal.Started(c.Name)
			terminal.Finished(c.Name, c.Status)
		})
		terminal.Ordered(c)
	}
	workers.Wait()
	terminal.Document(doc)
	golden(t, "terminal.txt", out.String())
}

func TestNoteIsSaidOnce(t *testing.T) {
	var out strings.Builder
	terminal := NewTerminal(&out, TerminalOptions{})
	terminal.Note("up to 6 live trials")
	if out.String() != "note: up to 6 live trials\n" {
		t.Errorf("got %q", out.String())
	}
	terminal.Document(sample())
	if n := strings.Count(out.String(), "live trials"); n != 1 {
		t.Errorf("said %d times", n)
	}
}

func TestManyProblemsAreCounted(t *testing.T) {
	got := shown(many(1000, 1, result.Fail), TerminalOptions{})
	if strings.Count(got, "\nFAIL ") != 50 || strings.Count(got, " is missing") != 250 || !strings.Contains(got, "… and 750 more") {
		t.Errorf("the output ends %q", got[len(got)-300:])
	}
	if n := strings.Count(shown(many(1000, 1, result.Fail), TerminalOptions{Verbose: true}), "\nFAIL "); n != 1000 {
		t.Errorf("-v explains %d", n)
	}
}

func TestColor(t *testing.T) {
	for _, c := range []struct {
		force, no string
		want      bool
	}{{"", "", false}, {"1", "", true}, {"0", "", false}, {"1", "1", false}} {
		t.Setenv("FORCE_COLOR", c.force)
		t.Setenv("NO_COLOR", c.no)
		if got := strings.Contains(shown(sample(), TerminalOptions{}), "\x1b["); got != c.want {
			t.Errorf("FORCE_COLOR=%q NO_COLOR=%q: colour is %v", c.force, c.no, got)
		}
	}
}

func TestDiagnostics(t *testing.T) {
	long := "x = [" + strings.Repeat(`"filler", `, 400) + "vra.name" + strings.Repeat(`, "filler"`, 400) + "]"
	var out strings.Builder
	NewTerminal(&out, TerminalOptions{}).Diagnostics([]result.Diagnostic{
		{Message: `unknown name "vra"`, Hint: `Did you mean "var"?`, Position: result.Position{File: "a.hcl", Line: 3, Column: 4006, EndColumn: 4009, Source: long}},
		{Message: "repeated case", Position: result.Position{File: "b.hcl", Line: 120, Column: 12, EndColumn: 16, Source: "\tcase \"天气\" \"注文\" {"},
			Related: []result.Position{{File: "b.hcl", Line: 7, Column: 1, EndColumn: 5, Source: `case "天气" {`}}},
		{Message: "the line ends early", Warning: true, Position: result.Position{File: "c.hcl", Line: 1, Column: 6, Source: "url ="}},
		{Message: "no spec was found"},
	})
	golden(t, "diagnostics.txt", out.String())
}

func TestCaretsStandUnderTheirSpan(t *testing.T) {
	filler := rapid.SliceOfN(rapid.SampledFrom([]string{"a", " ", "\t", "天", "e\u0301", "👩‍👩‍👧", "\x1b"}), 0, 90)
	rapid.Check(t, func(t *rapid.T) {
		before, room := filler.Draw(t, "before"), rapid.IntRange(20, 100).Draw(t, "room")
		at := result.Position{Column: len(before) + 1, EndColumn: len(before) + 4, Source: strings.Join(before, "") + "XYZ" + strings.Join(filler.Draw(t, "after"), "")}
		text, offset, length := window(at, room)
		head, _, found := strings.Cut(text, "XYZ")
		if !found || width(head) != offset || length != 3 || width(text) > room {
			t.Fatalf("%q (%d wide) has carets at %d+%d", text, width(text), offset, length)
		}
	})
}

func TestAnyPositionIsDrawn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		at := result.Position{Column: rapid.Int().Draw(t, "column"), EndColumn: rapid.Int().Draw(t, "end"), Source: rapid.String().Draw(t, "source")}
		if _, offset, length := window(at, 40); offset < 0 || length < 1 || offset+length > 41 {
			t.Fatalf("carets at %d+%d", offset, length)
		}
	})
}

func TestPercent(t *testing.T) {
	for _, c := range []struct {
		rate, threshold float64
		want            string
	}{
		{1, 0.9, "100%"}, {0, 0.9, "0%"}, {0.57, 0.9, "57%"}, {0.29, 0.9, "29%"}, {0.89999, 0.9, "89.9%"}, {199_999.0 / 200_000, 0.9, "99.9%"},
		{2.0 / 3, 0.67, "66.6%"}, {2.0 / 3, 0.6666, "66.66%"}, {1.0 / 200_000, 0.9, "0.0005%"},
	} {
		if got := percent(c.rate, c.threshold); got != c.want {
			t.Errorf("%v against %v is %s, want %s", c.rate, c.threshold, got, c.want)
		}
	}
}

func TestRateIsShownOnItsSideOfTheThreshold(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		of := rapid.IntRange(1, 200_000).Draw(t, "of")
		rate := float64(rapid.IntRange(0, of).Draw(t, "passed")) / float64(of)
		limit := math.Round(rate*1e4) / 1e4
		got, err := strconv.ParseFloat(strings.TrimSuffix(percent(rate, limit), "%")+"e-2", 64)
		if err != nil || got > rate || (got >= limit) != (rate >= limit) {
			t.Fatalf("%v against %v is shown as %v (%v)", rate, limit, got, err)
		}
	})
}

func TestDuration(t *testing.T) {
	for ms, want := range map[float64]string{0.26: "0.3ms", 9.96: "10ms", 999.6: "1.0s", 59_960: "1m00s", 3_725_000: "1h02m"} {
		if got := Duration(ms); got != want {
			t.Errorf("%v ms is %s, want %s", ms, got, want)
		}
	}
}

func TestEveryProblemIsAccountedForOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		doc := many(rapid.IntRange(1, 12).Draw(t, "cases"), 1, result.Pass)
		want := 0
		for _, c := range doc.Cases {
			c.Status = rapid.SampledFrom([]result.Status{result.Pass, result.Fail, result.Error, result.Skip, result.Pending}).Draw(t, "status")
			if c.Status == result.Skip {
				block(c, rapid.SampledFrom(doc.Cases).Draw(t, "blocker")) // loops included
			}
			if c.Status != result.Pass {
				want++
			}
		}
		for _, found := range findProblems(doc.Cases, true) {
			want -= 1 + len(found.alike) + len(found.blocked)
		}
		if want != 0 {
			t.Fatalf("%d cases are unaccounted for", want)
		}
	})
}

type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestClosedPipe(t *testing.T) {
	doc := many(2000, 1, result.Fail)
	NewTerminal(closedPipe{}, TerminalOptions{Verbose: true}).Document(doc)
	for _, kind := range Kinds() {
		if err := Write(kind, closedPipe{}, doc); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: got %v", kind, err)
		}
	}
}

func BenchmarkReports(b *testing.B) {
	for _, status := range []result.Status{result.Pass, result.Fail} {
		for _, n := range []int{20_000, 200_000} {
			doc := many(n, 2, status)
			run := func(kind string, write func()) {
				b.Run(kind+"/"+string(status)+"/"+strconv.Itoa(n), func(b *testing.B) {
					for b.Loop() {
						write()
					}
				})
			}
			run("terminal", func() { NewTerminal(io.Discard, TerminalOptions{}).Document(doc) })
			for _, kind := range Kinds() {
				run(kind, func() { _ = Write(kind, io.Discard, doc) })
			}
		}
	}
}
