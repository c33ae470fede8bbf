package gate_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"skilltest/runtime/gate"
	"skilltest/runtime/result"
)

var fourPlaces = cmpopts.EquateApprox(0, 0.00005)

func TestIntervals(t *testing.T) {
	for words, want := range map[string]*result.Interval{
		"pass*9 fail":                              nil,
		"pass pending,trials=":                     nil,
		"pass,trials=PP*81 fail,trials=FF*182":     {Low: 0.2553, High: 0.3662}, // Newcombe's example
		"pass,trials=PP*20":                        {Low: 0.8389, High: 1},
		"fail,trials=FF*20":                        {Low: 0, High: 0.1611},
		"pass,trials=PP*20 pass*10 fail*10":        {Low: 0.6694, High: 0.75},
		"pass,trials=PP*20 fail,trials=F,optional": {Low: 0.8389, High: 1},
	} {
		same(t, graded(nil, words).Groups[0].Interval, want, fourPlaces)
	}
	for n := 1; n < 40; n++ {
		same(t, graded(nil, fmt.Sprint("pass,trials=P*", n)).Groups[0].Interval.High, 1)
		same(t, graded(nil, fmt.Sprint("fail,trials=F*", n)).Groups[0].Interval.Low, 0)
	}
}

func TestNoise(t *testing.T) {
	noise := func(g *result.Gate, words string) *result.Noise { return graded(g, words).Groups[0].Noise }
	same(t, noise(standard(), "pass,trials=PP*20"), &result.Noise{Threshold: 0.9, Trials: 70})
	same(t, noise(standard(), "pass,trials=PP*34"), &result.Noise{Threshold: 0.9, Trials: 70})
	same(t, noise(standard(), "pass,trials=PP*35"), nil) // the 70 trials did settle it
	same(t, noise(standard(), "pass,trials=PP*10 pass*10"), &result.Noise{Threshold: 0.9, Trials: 32})
	same(t, noise(standard(), "pass,trials=P*9 fail,trials=F"), &result.Noise{Threshold: 0.9})
	same(t, noise(standard(), "pass,trials=P*5 fail,trials=F*5"), &result.Noise{Threshold: 0.6, Trials: 93})
	same(t, noise(standard(), "pass,trials=P*4 fail,trials=F").Threshold, 0.9)
	same(t, noise(allowYellow(), "pass,trials=P*4 fail,trials=F").Threshold, 0.6)
	same(t, noise(standard(), "fail,trials=F*20"), nil)
	same(t, noise(anyRate(), "fail,trials=F"), nil)
	same(t, noise(&result.Gate{Green: 1, Yellow: 1}, "pass,trials=P"), nil)
	same(t, noise(nil, "pass,trials=P"), nil)
}

func fraction(r *result.Rate) string {
	if r == nil {
		return "none"
	}
	return fmt.Sprintf("%d/%d=%v", r.Count, r.Of, r.Value)
}

func TestTriggers(t *testing.T) {
	for words, want := range map[string]string{
		`pass,trials=PP,trigger=should*3 fail,trials=FF,trigger=should*2 error,trials=E,trigger=should
		 pass,trials=PP,trigger=should_not*4 fail,trials=FF,trigger=should_not fail,trials=FF`: "3/4=0.75 3/5=0.6",
		"pass,trials=PP,trigger=should_not":                               "none none",
		"pass,trials=PP,trigger=should_not fail,trials=FF,trigger=should": "none 0/1=0",
	} {
		got := graded(nil, words).Groups[0].Triggers
		same(t, fraction(got.Precision)+" "+fraction(got.Recall), want)
	}
	same(t, graded(nil, "pass,trials=PP").Groups[0].Triggers, nil)
}

// ablated answers each pass with the next of passes, and returns the cases that each asked for.
func ablated(t *testing.T, doc *result.Document, passes ...*result.Document) (asked []map[string]bool) {
	t.Helper()
	gate.Ablate(doc, func(ids map[string]bool) *result.Document {
		asked = append(asked, ids)
		return passes[len(asked)-1]
	})
	gate.Grade(doc)
	return asked
}

func TestAblation(t *testing.T) {
	doc := graded(anyRate("lift == 0.25"), `pass,trials=PP,cost=0.3,tokens=30 pass,trials=PFP,cost=0.3,tokens=30
		pass,degraded,trials=FF,cost=0.3,tokens=30 fail,check=triggered,check=json,trials=FF,cost=0.3,tokens=30
		pass,trials=PP fail,check=triggered,trials=FF pass,trials=PP  pass,trials=PP,trigger=should pass skip,trials=`)
	asked := ablated(t, doc, graded(nil, `fail,trials=FPF,cost=0.1,tokens=10 pass,trials=PP,cost=0.1,tokens=10
		pass,degraded,trials=FF,cost=0.1,tokens=10 fail,trials=FF,cost=0.4,tokens=40 skip pass,trials=PP`))
	same(t, asked, []map[string]bool{{"c0": true, "c1": true, "c2": true, "c3": true, "c4": true, "c5": true, "c6": true}})
	got := doc.Groups[0].Ablation
	same(t, []any{fraction(got.With), fraction(got.Without), got.Lift}, []any{"2/4=0.5", "1/4=0.25", 0.25})
	same(t, got.Extra, result.Usage{CostUSD: new(0.5), Tokens: new(int64(50))})
	same(t, [][]string{got.ProveNothing, got.Unjudged}, [][]string{{"c1"}, {"c4", "c5", "c6"}})
	same(t, doc.Groups[0].Reasons, []string{"passed only through a fallback: c2"})
}

func TestAblationCountsAFailureThatNamesNoCheck(t *testing.T) {
	doc := graded(nil, "fail,trials=FF")
	ablated(t, doc, graded(nil, "pass,trials=PP"))
	same(t, doc.Groups[0].Ablation.Lift, -1)
}

func TestAblationOfAPipeline(t *testing.T) {
	const stages = "pass,trials=P,cost=1*2"
	blocked := graded(nil, "fail,trials=F skip,as=fail,by=c0")
	doc := graded(nil, stages)
	same(t, ablated(t, doc, blocked, graded(nil, stages)), []map[string]bool{{"c0": true, "c1": true}, {"c1": true}})
	same(t, doc.Groups[0].Ablation.ProveNothing, []string{"c1"})
	same(t, doc.Groups[0].Ablation.Extra, result.Usage{})

	doc = graded(nil, stages)
	same(t, len(ablated(t, doc, blocked, blocked)), 2)
	same(t, doc.Groups[0].Ablation.Unjudged, []string{"c1"})
	blocked.Interrupted = true
	same(t, len(ablated(t, graded(nil, stages), blocked)), 1)
}

func TestAblationThatJudgedNothing(t *testing.T) {
	for without, want := range map[string]string{"pending": "incomplete 3", "error": "incomplete 3", "skip": "green 0"} {
		doc := graded(anyRate("lift == null"), "pass,trials=P")
		same(t, doc.Groups[0].Ablation, nil)
		ablated(t, doc, graded(nil, without))
		same(t, doc.Groups[0].Ablation, &result.Ablation{Unjudged: []string{"c0"}})
		same(t, outcome(doc), want)
	}
}
