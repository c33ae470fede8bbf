package gate_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"skilltest/runtime/gate"
	"skilltest/runtime/result"
)

func TestVerdicts(t *testing.T) {
	missing := func(doc *result.Document) { doc.Groups[0].Missing = []string{"jq", "github"} }
	for _, test := range []struct {
		name          string
		gate          *result.Gate
		cases         string
		change        func(*result.Document)
		want, reasons string
	}{
		{"exactly green", standard(), "pass*9 fail", nil, "green 0", ""},
		{"not rounded up", standard(), "pass*8999 fail*1001", nil, "yellow 1", "8999 of 10000 passed, below green = 0.9"},
		{"exactly yellow", standard(), "pass*3 fail*2", nil, "yellow 1", "3 of 5 passed, below green = 0.9"},
		{"below yellow", allowYellow(), "pass*599 fail*401", nil, "red 1", "599 of 1000 passed, below yellow = 0.6"},
		{"yellow allowed", allowYellow(), "pass*3 fail*2", nil, "yellow 0", "3 of 5 passed, below green = 0.9"},
		{"no gate", nil, "pass*99 fail", nil, "red 1", "99 of 100 passed, and without a gate every case must pass"},
		{"no gate, all pass", nil, "pass skip", nil, "green 0", ""},
		{"partial", standard(), "pass*99 fail", partial, "red 1", "99 of 100 passed, and in a partial run every case must pass"},
		{"partial ignores require", standard("false"), "pass", partial, "green 0", ""},
		{"blocked counts", standard(), "pass*9 fail skip,as=fail", nil, "yellow 1", "9 of 11 passed, below green = 0.9"},
		{"a skip does not", standard(), "pass*9 fail skip*5", nil, "green 0", ""},
		{"optional", nil, "pass fail,optional skip,by=c1 skip,as=fail,optional", nil, "green 0", ""},
		{"optional error", nil, "pass error,optional", nil, "incomplete 3", "1 case could not be judged: c1"},
		{"teardown's pass", standard(), "pass*8 fail pass,always", nil, "yellow 1", "8 of 9 passed, below green = 0.9"},
		{"teardown's failure", nil, "pass fail,always", nil, "red 1", "1 of 2 passed, and without a gate every case must pass"},
		{"teardown's error", standard(), "pass*8 fail error,always", nil, "yellow 1", "8 of 9 passed, below green = 0.9; 1 case could not be judged: c9"},
		{"critical", anyRate(), "pass fail,critical", nil, "red 1", "critical and not passed: c1"},
		{"critical blocked", anyRate(), "fail skip,as=fail,critical", nil, "red 1", "critical and not passed: c1"},
		{"critical blocked by optional", anyRate(), "fail,optional skip,by=c0,critical", nil, "red 1", "critical and not passed: c1"},
		{"critical over optional", anyRate(), "pass fail,critical,optional", nil, "red 1", "critical and not passed: c1"},
		{"critical passed or left out", anyRate(), "pass,critical skip,critical", nil, "green 0", ""},
		{"critical blocked by an error", anyRate(), "error skip,as=error,by=c0,critical", nil, "incomplete 3", "2 cases could not be judged: c0, c1"},
		{"degraded", nil, "pass pass,degraded", nil, "yellow 1", "passed only through a fallback: c1"},
		{"degraded allowed", allowYellow(), "pass,degraded", nil, "yellow 0", "passed only through a fallback: c0"},
		{"missing dependency", standard(), "pass", missing, "yellow 1", "missing dependencies: jq, github"},
		{"error", standard(), "pass*99 error", nil, "incomplete 3", "1 case could not be judged: c99"},
		{"pending", nil, "pending*3", nil, "incomplete 3", "3 cases could not be judged: c0, c1, c2"},
		{"could just make it", standard(), "fail pending*9", nil, "incomplete 3", "9 cases could not be judged: c1, c2, c3 and 6 more"},
		{"hopeless", standard(), "fail pending*8", nil, "red 1", "0 of 1 passed, below yellow = 0.6; 8 cases could not be judged: c1, c2, c3 and 5 more"},
		{"could make an allowed yellow", allowYellow(), "fail pending*2", nil, "incomplete 3", "2 cases could not be judged: c1, c2"},
		{"hopeless without a gate", nil, "fail error", nil, "red 1", "0 of 1 passed, and without a gate every case must pass; 1 case could not be judged: c1"},
		{"nothing counted", standard(), "skip pass,always fail,optional", nil, "incomplete 3", "no case counted"},
		{"interrupted", nil, "pass skip", interrupted, "incomplete 130", "the run was interrupted"},
		{"interrupted after the group", nil, "pass", interrupted, "incomplete 130", ""},
		{"interrupted and red", nil, "fail skip", interrupted, "red 130", "0 of 1 passed, and without a gate every case must pass"},
	} {
		t.Run(test.name, func(t *testing.T) {
			doc := graded(test.gate, test.cases)
			if test.change != nil {
				doc = graded(test.gate, test.cases, test.change)
			}
			same(t, outcome(doc), test.want)
			same(t, strings.Join(doc.Groups[0].Reasons, "; "), test.reasons)
		})
	}
}

func TestRunHasItsWorstGroupsVerdict(t *testing.T) {
	for words, want := range map[string][2]string{ // under standard(), and under allowYellow()
		"pass fail,in=b":                     {"red 1", "red 1"},
		"error fail,in=b":                    {"red 1", "red 1"},
		"pass,degraded fail,in=b":            {"red 1", "red 1"},
		"pass error,in=b":                    {"incomplete 3", "incomplete 3"},
		"error pass,degraded,in=b":           {"yellow 1", "incomplete 3"},
		"pass pass,degraded,in=b":            {"yellow 1", "yellow 0"},
		"pass skip,in=b pass,always,in=last": {"green 0", "green 0"},
	} {
		same(t, [2]string{outcome(graded(standard(), words)), outcome(graded(allowYellow(), words))}, want)
	}
}

func TestNothingToCount(t *testing.T) {
	doc := graded(nil, "pass skip,in=b")
	same(t, doc.Groups[1].Verdict, result.Skipped)
	same(t, doc.Groups[1].PassRate, nil)
	same(t, graded(nil, "skip").Reasons, []string{"no case counted towards a pass rate"})
	same(t, graded(nil, "pending").Reasons, nil)

	shard := func(doc *result.Document) { doc.Shard = &result.Shard{Index: 1, Total: 2} }
	changed := func(doc *result.Document) { doc.Changed = "main" }
	same(t, outcome(graded(nil, "")), "incomplete 3")
	same(t, outcome(graded(nil, "", shard)), "skipped 0")
	same(t, graded(nil, "", changed).Reasons, []string{"nothing to run"})
	same(t, outcome(graded(nil, "skip", changed)), "incomplete 3")
	same(t, gate.ExitCode(&result.Document{Error: "no specs"}), 2)
	same(t, gate.ExitCode(&result.Document{}), 3)
}

func TestOnlyGroupsThatWereCutShortAreInterrupted(t *testing.T) {
	doc := graded(nil, "pass skip pass,in=b", interrupted)
	same(t, []result.Verdict{doc.Groups[0].Verdict, doc.Groups[1].Verdict}, []result.Verdict{result.Incomplete, result.Green})
	same(t, doc.Reasons, []string{"the run was interrupted"})
}

func TestGradingForgetsEarlierFigures(t *testing.T) {
	doc := graded(nil, "pass,ms=9")
	doc.Cases = cases("skip")
	gate.Grade(doc)
	same(t, doc, graded(nil, "skip"))
}

func TestGroupFigures(t *testing.T) {
	doc := graded(nil, "pass,ms=2 fail,ms=9 pass,ms=9 skip error,ms=99 pass,ms=1,trials=PP,trial_ms=4,cost=0.25,tokens=10 pending,in=b")
	same(t, doc.Counts, result.Counts{Pass: 3, Fail: 1, Error: 1, Skip: 1, Pending: 1})
	g := doc.Groups[0]
	same(t, g.Counts, result.Counts{Pass: 3, Fail: 1, Error: 1, Skip: 1})
	same(t, []any{*g.PassRate, g.MeanMS, g.SlowestMS, g.Slowest, g.P95MS}, []any{0.75, 6.0, 9.0, "c1", 9.0})
	same(t, g.Usage, result.Usage{Tokens: new(int64(20)), CostUSD: new(0.5)})
	same(t, graded(nil, "pass,ms=50 pass,ms=1*19").Groups[0].P95MS, 1)
	same(t, graded(nil, "pass,ms=50 pass,ms=1*18").Groups[0].P95MS, 50)
}

var anyCase = rapid.SampledFrom(strings.Fields(`pass pass pass pass fail error pending skip skip,as=fail skip,as=error
	fail,optional pass,always fail,always error,always pass,critical fail,critical pass,degraded
	pass,trials=PFP,cost=0.5 fail,trials=FF,cost=0.5`))

var anyRun = rapid.Custom(func(t *rapid.T) []string {
	words := rapid.SliceOfN(anyCase, 1, 12).Draw(t, "cases")
	for i := range words {
		words[i] += ",in=" + rapid.SampledFrom([]string{"a", "b"}).Draw(t, "group")
	}
	return words
})

var anyGate = rapid.SampledFrom([]*result.Gate{nil, standard(), allowYellow(), anyRate(), anyRate("pass_rate >= 0.5")})

func TestExitZeroMeansThatEverythingWasJudged(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := strings.Join(anyRun.Draw(t, "run"), " ")
		doc := graded(anyGate.Draw(t, "gate"), words)
		for _, bad := range []string{"error", "pending", "fail,critical"} {
			if strings.Contains(words, bad) && gate.ExitCode(doc) == 0 {
				t.Fatalf("%s: %s", words, outcome(doc))
			}
		}
	})
}

func TestAMissedGateStaysMissedWhenOpenCasesPass(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words, g := strings.Join(anyRun.Draw(t, "run"), " "), anyGate.Draw(t, "gate")
		settled := strings.NewReplacer("skip,as=error", "pass", "error", "pass", "pending", "pass").Replace(words)
		same(t, gate.ExitCode(graded(g, words)) == 1, gate.ExitCode(graded(g, settled)) == 1)
	})
}

func TestAStoredRunGradesTheSameAgain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		doc := graded(anyGate.Draw(t, "gate"), strings.Join(anyRun.Draw(t, "run"), " "))
		again := stored(t, doc)
		gate.Grade(again)
		same(t, again, doc)
	})
}
