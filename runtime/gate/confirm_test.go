package gate_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"skilltest/runtime/gate"
	"skilltest/runtime/result"
)

func TestConfirmingTrials(t *testing.T) {
	for _, test := range []struct {
		flip, rounds string // a round is a case with the trials that it was asked for
		change, note string
		status       result.Status
	}{
		{",bar=3/3", "fail,trials=PPPP,reason=no", "noise", "passed 4 of 4 confirming trials", result.Pass},
		{"", "fail,trials=FFFF", "failing", "passed 0 of 4 confirming trials", result.Fail},
		{"", "pass,trials=PPPF fail,trials=F fail,trials=F pass,trials=P", "noise", "passed 4 of 7 confirming trials", result.Pass},
		{"", "fail,trials=PFPF fail,trials=PF fail,trials=F,reason=no", "failing", "passed 3 of 7 confirming trials", result.Fail},
		{",bar=3/3", "fail,trials=PPPF pass,trials=P", "noise", "passed 4 of 5 confirming trials", result.Pass},
		{",bar=1/3", "fail,trials=FP pass,trials=P", "noise", "passed 2 of 3 confirming trials", result.Pass},
		{",bar=1/9", "pass,trials=P", "noise", "passed 1 of 1 confirming trial", result.Pass},
		{"", "fail,trials=PPPF,check=not_tools", "failing", "passed 3 of 4 confirming trials, and one called a tool in not_tools", result.Fail},
		{"", "error,trials=PPPE,reason=refused", "unconfirmed", "passed 3 of 3 confirming trials: refused", result.Pending},
	} {
		t.Run(test.rounds, func(t *testing.T) {
			baseline := graded(nil, "pass,trials=PP pass pass fail,trials=FF")
			doc := graded(anyRate(), "fail,trials=FF"+test.flip+" skip,as=fail,by=c0 pass fail,trials=FF")
			rounds, spent := strings.Fields(test.rounds), 0
			gate.Confirm(doc, baseline, func(trials map[string]int) *result.Document {
				round := graded(nil, rounds[0]+",cost=1")
				same(t, trials, map[string]int{"c0": len(round.Cases[0].Agent.Trials)})
				rounds, spent = rounds[1:], spent+trials["c0"]
				return round
			})
			same(t, len(rounds), 0)
			c := compared(t, baseline, doc).Comparison
			same(t, changes(doc), test.change+":c0 "+test.change+":c1")
			same(t, append(append(c.Noise, c.NewlyFailing...), c.Unconfirmed...)[0].Note, test.note)
			confirm := doc.Cases[0].Agent.Confirm
			same(t, []any{doc.Cases[0].Status, confirm.Status, *confirm.CostUSD}, []any{result.Fail, test.status, float64(spent)})
		})
	}
}

func TestFurtherPassesStop(t *testing.T) {
	baseline, passes := graded(nil, "pass,trials=PP"), 0
	gate.Confirm(graded(nil, "fail,trials=FF"), baseline, func(map[string]int) *result.Document {
		passes++
		return graded(nil, "fail,trials=PPFF", interrupted)
	})
	same(t, passes, 1)
}

// simulation plays 20 agent cases whose trials pass at random.
type simulation struct {
	random *rand.Rand
	trials int // confirming
}

func (s *simulation) play(id string, chance float64, planned int, all bool) *result.Case {
	agent := &result.Agent{Planned: planned, MinPass: planned/2 + 1}
	for failed := 0; len(agent.Trials) < planned && (all || agent.Passed < agent.MinPass && failed <= planned-agent.MinPass); {
		trial := result.Trial{Status: result.Pass, Source: result.Live}
		if s.random.Float64() < chance {
			agent.Passed++
		} else {
			trial.Status, failed = result.Fail, failed+1
		}
		agent.Trials = append(agent.Trials, trial)
	}
	c := &result.Case{ID: id, Group: "g", Status: result.Fail, Detail: &result.Detail{Agent: agent}}
	if agent.Passed >= agent.MinPass {
		c.Status = result.Pass
	}
	return c
}

// regressions makes a baseline with every case at 90%, and compares a run in which the first is at chance.
func (s *simulation) regressions(t *testing.T, chance float64) (flips int, found []result.CaseChange) {
	var before, after []*result.Case
	chances := map[string]float64{}
	for i := range 20 {
		id := fmt.Sprint("c", i)
		chances[id], chance = chance, 0.9
		before, after = append(before, s.play(id, 0.9, 3, false)), append(after, s.play(id, chances[id], 3, false))
	}
	baseline, doc := document(anyRate(), before), document(anyRate(), after)
	gate.Confirm(doc, baseline, func(trials map[string]int) *result.Document {
		var again []*result.Case
		for _, c := range after {
			if n := trials[c.ID]; n > 0 {
				again, s.trials = append(again, s.play(c.ID, chances[c.ID], n, true)), s.trials+n
			}
		}
		return document(nil, again)
	})
	c := compared(t, baseline, doc).Comparison
	return len(c.Noise) + len(c.NewlyFailing), c.NewlyFailing
}

func TestSimulatedNoise(t *testing.T) {
	const runs = 5000
	unchanged, dropped := simulation{random: rand.New(rand.NewPCG(1, 2))}, simulation{random: rand.New(rand.NewPCG(3, 4))}
	var flipped, falseAlarms, caught float64
	for range runs {
		flips, found := unchanged.regressions(t, 0.9)
		flipped += float64(min(flips, 1))
		falseAlarms += float64(min(len(found), 1))
		if _, found := dropped.regressions(t, 0.2); len(found) > 0 && found[0].ID == "c0" {
			caught++
		}
	}
	t.Logf("unchanged: a case flips in %.1f%% of runs, a false regression in %.2f%%, for %.1f confirming trials a run; a drop to 20%% is caught in %.1f%%",
		100*flipped/runs, 100*falseAlarms/runs, float64(unchanged.trials)/runs, 100*caught/runs)
	if falseAlarms/runs >= 0.02 || caught/runs < 0.8 {
		t.Error("want false regressions in under 2% of runs, and the drop caught in at least 80%")
	}
}
