package state_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"skilltest/runtime/result"
	"skilltest/runtime/state"
)

// runOf makes a run of one group from words such as "a=pass b=fail". "partial" marks the group so.
func runOf(words string) *result.Document {
	doc := &result.Document{Started: time.Now(), Groups: []*result.Group{{ID: "g", Name: "g"}}}
	for word := range strings.FieldsSeq(words) {
		id, status, _ := strings.Cut(word, "=")
		c := &result.Case{ID: id, Group: "g", Status: result.Status(status)}
		switch status {
		case "":
			doc.Groups[0].Partial = true
			continue
		case "blocked":
			c.Status, c.CountsAs = result.Skip, result.Fail
		case "live", "cached":
			c.Status = result.Pass
			c.EnsureDetail().Agent = &result.Agent{Trials: []result.Trial{{Status: result.Fail}, {Status: result.Pass, Source: result.Source(status)}}}
		}
		doc.Cases = append(doc.Cases, c)
	}
	return doc
}

func newProject(t *testing.T) (project state.Project, home string) {
	home = t.TempDir()
	t.Setenv(state.HomeVariable, home)
	project, err := state.ProjectAt("/project")
	succeed(t, err)
	return project, home
}

func failedIn(t *testing.T, project state.Project) string {
	ids, err := project.Failed()
	succeed(t, err)
	return strings.Join(slices.Sorted(maps.Keys(ids)), " ")
}

func TestFailuresOutliveAPartialRun(t *testing.T) {
	project, _ := newProject(t)
	for _, step := range [][2]string{
		{"a=pass b=pending c=skip", ""},
		{"a=fail b=error c=blocked d=pass gone=fail", "a b c gone"},
		{"partial d=pass", "a b c gone"},
		{"partial a=pass b=pending", "b c gone"},
		{"a=pass b=pass c=fail d=pass", "c"},
		{"a=pass c=skip", ""},
	} {
		succeed(t, project.Remember(runOf(step[0])))
		if got := failedIn(t, project); got != step[1] {
			t.Fatalf("after %s: got %q, want %q", step[0], got, step[1])
		}
	}
	succeed(t, project.Remember(runOf("a=fail")))
	if other, _ := state.ProjectAt("/other"); failedIn(t, other) != "" {
		t.Error("projects share their failures")
	}
}

func TestRunsAtOnceLoseNothing(t *testing.T) {
	project, _ := newProject(t)
	var runs sync.WaitGroup
	for i := range 16 {
		runs.Go(func() {
			doc := runOf(fmt.Sprintf("partial c%d=fail", i))
			if first, second := project.Remember(doc), project.Log(state.EntryOf(doc)); first != nil || second != nil {
				t.Error(first, second)
			}
		})
	}
	runs.Wait()
	history, err := project.History()
	succeed(t, err)
	if failed := strings.Fields(failedIn(t, project)); len(failed) != 16 || len(history.Entries) != 16 {
		t.Errorf("%d failures and %d runs are left of 16", len(failed), len(history.Entries))
	}
}

func TestDamagedFailuresAreReportedThenReplaced(t *testing.T) {
	project, home := newProject(t)
	succeed(t, project.Remember(runOf("a=fail")))
	paths, _ := filepath.Glob(filepath.Join(home, "projects", "*", "failed.json"))
	succeed(t, os.WriteFile(paths[0], []byte(`{"format":1,"fai`), 0o666))
	if _, err := project.Failed(); !strings.Contains(fmt.Sprint(err), "damaged") {
		t.Errorf("got %v", err)
	}
	succeed(t, project.Remember(runOf("b=fail")))
	if got := failedIn(t, project); got != "b" {
		t.Errorf("got %q", got)
	}
}

func TestADamagedLineLosesNoOther(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	succeed(t, state.AppendLog(path, state.EntryOf(runOf("a=pass"))))
	succeed(t, os.WriteFile(path, []byte(contentOf(t, path)+"{\"format\":1}\n{\"format\":1,\"ti"), 0o666))
	succeed(t, state.AppendLog(path, state.EntryOf(runOf("a=fail"))))
	var history state.History
	succeed(t, history.ReadFile(path))
	if len(history.Entries) != 2 || history.Unreadable != 2 {
		t.Errorf("%+v", history)
	}
}

func TestHistoryKeepsOneOlderFile(t *testing.T) {
	project, home := newProject(t)
	for _, want := range []int{1, 2, 2} {
		succeed(t, project.Log(state.EntryOf(runOf("a=pass"))))
		history, err := project.History()
		if err != nil || len(history.Entries) != want {
			t.Fatalf("%d runs, want %d: %v", len(history.Entries), want, err)
		}
		paths, _ := filepath.Glob(filepath.Join(home, "projects", "*", "history.jsonl"))
		succeed(t, os.WriteFile(paths[0], append([]byte(contentOf(t, paths[0])), bytes.Repeat([]byte(" "), 8<<20)...), 0o666))
	}
}

func TestFlakyCases(t *testing.T) {
	crowd := ""
	for i := range 100 {
		crowd += fmt.Sprintf("c%d=fail ", i)
	}
	for runs, want := range map[string][]result.Flaky{
		"a=pass, a=fail, a=pass":                         {{ID: "a", Runs: 3, Failed: 1, Flips: 2}},
		"a=fail, a=pass, a=error, a=fail, a=fail":        {{ID: "a", Runs: 4, Failed: 3, Flips: 2}},
		"a=live, a=cached, a=live":                       {{ID: "a", Runs: 3, Mixed: 2}},
		"a=pass, a=fail, a=fail":                         {},
		"a=fail, a=skip, a=fail":                         {},
		"b=pass, b=pass a=fail, b=pass a=pass":           {},
		"a=fail b=pass, partial b=pass, a=fail b=pass":   {},
		"a=fail, " + crowd + "a=fail, a=fail":            {},
		"a=pass, a=fail, a=pass, a=pass, a=pass, a=pass": {},
	} {
		var history state.History
		for run := range strings.SplitSeq(runs, ",") {
			history.Entries = append(history.Entries, state.EntryOf(runOf(run)))
		}
		if diff := cmp.Diff(want, history.Trends(5)[0].Flaky); diff != "" {
			t.Errorf("%s:\n%s", runs, diff)
		}
	}
}

func FuzzHistory(f *testing.F) {
	f.Add([]byte(`{"format":1,"time":"2026-01-01T00:00:00Z","groups":[{"id":"g","pass_rate":1,"cases":"x","failed":["a"],"mixed":["b"]}]}`))
	path := filepath.Join(f.TempDir(), "log")
	f.Fuzz(func(t *testing.T, data []byte) {
		var history state.History
		succeed(t, os.WriteFile(path, data, 0o666))
		succeed(t, history.ReadFile(path))
		for _, trend := range history.Trends(3) {
			if len(trend.Runs) < 1 || len(trend.Runs) > 3 {
				t.Fatalf("%d runs", len(trend.Runs))
			}
		}
	})
}
