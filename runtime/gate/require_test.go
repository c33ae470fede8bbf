package gate_test

import (
	"strings"
	"testing"

	"skilltest/runtime/gate"
)

func TestRequire(t *testing.T) {
	for _, test := range []struct{ expression, cases, want, reason string }{
		{"pass_rate >= 0.9", "pass*9 fail", "green 0", ""},
		{"pass_rate > 0.9", "pass*9 fail", "red 1", "pass_rate is 0.9"},
		{"pass_rate >= 0.9", "fail pending*9", "incomplete 3", "could not be judged"},
		{"pass_rate >= 0.9", "fail pending*8", "red 1", "require"},
		{`rate("smoke") == 1`, "pass,tag=smoke fail", "green 0", ""},
		{`rate("smoke") == 1`, "pass fail,tag=smoke", "red 1", "require"},
		{`rate("smoke") >= 0.5`, "fail,tag=smoke error,tag=smoke", "incomplete 3", "could not be judged"},
		{`rate("agent") == 0.5`, "pass pass,trials=PP fail,trials=FF", "green 0", ""},
		{`rate("smoek") != 0`, "pass,tag=smoke", "incomplete 3", "smoke"},
		{`rate("smoke") != 0`, "pass skip,tag=smoke", "incomplete 3", "no case"},
		{`rate() == 1`, "pass", "incomplete 3", "1 argument"},
		{`rate(1) == 1`, "pass", "incomplete 3", "needs a string"},
		{`"smoke" not in tags || rate("smoke") == 1`, "pass", "green 0", ""},
		{`"smoke" not in tags || rate("smoke") == 1`, "fail,tag=smoke", "red 1", "require"},
		{"p95_ms < 10", "pass,ms=9", "green 0", ""},
		{"p95_ms < 10", "pass,ms=1,trials=PP,source=cached,trial_ms=20", "red 1", "p95_ms is 20"},
		{"p95_ms < 10", "skip pass,in=b", "incomplete 3", "no case ran"},
		{"cost_usd <= 0.3", "pass,trials=P,cost=0.1 pass,trials=P,cost=0.2", "green 0", ""},
		{"cost_usd < 0.3", "pass,trials=P,cost=0.1 pass,trials=P,cost=0.2", "red 1", "cost_usd is 0.3"},
		{"cost_usd == 0", "pass", "green 0", ""},
		{"(cost_usd ?? 0) < 9", "pass,trials=P,cost=0.1 pass,trials=P", "incomplete 3", "c1"},
		{"cost_usd < 1", "pass error,trials=PE,cost=1", "red 1", "cost_usd is 2"},
		{"tokens == 14", "pass,trials=PP,tokens=7", "green 0", ""},
		{"tokens < 99", "pass,trials=PP,cost=1", "incomplete 3", "did not report"},
		{"delta >= 0", "pass", "incomplete 3", "--baseline"},
		{"(delta ?? 0) >= 0", "pass", "green 0", ""},
		{"lift > 0", "pass", "incomplete 3", "--ablate"},
		{"recall == 0.5 && precision == 1", "pass,trials=PP,trigger=should fail,trials=FF,trigger=should", "green 0", ""},
		{"recall >= 0.5", "fail,trials=FF,trigger=should pending,trials=,trigger=should", "incomplete 3", "could not be judged"},
		{"recall > 0", "pass", "incomplete 3", "cannot be evaluated"},
		{"pass_rate", "pass", "red 1", "pass_rate is 1"},
		{"passrate > 0", "pass", "incomplete 3", "cannot be evaluated"},
		{"1 +", "pass", "incomplete 3", "cannot be evaluated"},
	} {
		t.Run(test.expression, func(t *testing.T) {
			doc := graded(anyRate("true", test.expression), test.cases)
			reasons := strings.Join(doc.Groups[0].Reasons, "; ")
			if outcome(doc) != test.want || !strings.Contains(reasons, test.reason) {
				t.Errorf("%s: got %s (%s), want %s (%s)", test.cases, outcome(doc), reasons, test.want, test.reason)
			}
		})
	}
}

func TestWhatARequirementSays(t *testing.T) {
	placed := anyRate("tags == []")
	placed.Require[0].File, placed.Require[0].Line = "skilltest.hcl", 7
	same(t, graded(placed, "pass,tag=b pass,tag=a pass,tag=b").Groups[0].Reasons,
		[]string{"require `tags == []` (skilltest.hcl:7) is false: tags is [\"a\",\"b\"]"})

	reason := graded(anyRate("recall > 0 && delta > 0"), "pass,trials=P,trigger=should").Groups[0].Reasons[0]
	if !strings.HasSuffix(reason, "; delta needs a --baseline that has this group, or a default as in (delta ?? 0)") {
		t.Error(reason)
	}
}

func TestEveryFigureCanBeRead(t *testing.T) {
	for _, name := range gate.Figures() {
		if name == "rate" {
			name = `rate("x")`
		}
		same(t, outcome(graded(anyRate(name+" == null || true"), "pass,tag=x")), "green 0")
	}
}
