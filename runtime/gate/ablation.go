package gate

import (
	"math"
	"slices"

	"skilltest/runtime/result"
)

// Ablate runs the judged agent cases of doc again without their skill, and
// notes the outcome on each; Grade then gives the lift. Cases that another's
// failure blocked get a further pass, in which that one has its skill back.
func Ablate(doc *result.Document, runWithoutSkill func(ids map[string]bool) *result.Document) {
	waiting := filter(doc.Cases, func(c *result.Case) bool { return ran(c) && isAgent(c) && c.Agent.Trigger == "" })
	for len(waiting) > 0 {
		ids := make(map[string]bool, len(waiting))
		for _, c := range waiting {
			ids[c.ID] = true
		}
		pass := runWithoutSkill(ids)
		again := byID(pass.Cases)
		for _, c := range waiting {
			c.Agent.Without = repeatOf(again[c.ID])
		}
		blocked := filter(waiting, func(c *result.Case) bool { return again[c.ID] != nil && again[c.ID].Details().BlockedBy != "" })
		if pass.Interrupted || len(blocked) == len(waiting) {
			break
		}
		waiting = blocked
	}
}

// repeatOf sums up a case of a further pass, which may be nil.
func repeatOf(c *result.Case) *result.Repeat {
	if c == nil {
		return &result.Repeat{Status: result.Skip, Reason: "not run"}
	}
	repeat := &result.Repeat{Status: c.Status, Reason: c.Reason, Vetoed: vetoed(c)}
	if c.Degraded {
		repeat.Status = result.Fail
	}
	if isAgent(c) {
		var trials result.Counts
		for _, trial := range c.Agent.Trials {
			trials.Add(trial.Status)
		}
		repeat.Passed, repeat.Failed, repeat.Usage = trials.Pass, trials.Fail, c.Agent.Usage
	}
	return repeat
}

func ablationOf(agents []*result.Case) *result.Ablation {
	agents = filter(agents, func(c *result.Case) bool { return c.Agent.Without != nil })
	if len(agents) == 0 {
		return nil
	}
	var (
		ablation      result.Ablation
		with, without tally
		compared      []*result.Case
	)
	for _, c := range agents {
		bare := c.Agent.Without.Status
		if bare != result.Pass && bare != result.Fail || failedOnlyToTrigger(c) {
			ablation.Unjudged = append(ablation.Unjudged, c.ID)
			continue
		}
		compared = append(compared, c)
		with.add(c.Status == result.Pass && !c.Degraded)
		without.add(bare == result.Pass)
		if bare == result.Pass {
			ablation.ProveNothing = append(ablation.ProveNothing, c.ID)
		}
	}
	if len(compared) > 0 {
		ablation.With, ablation.Without, ablation.Lift = rateOf(with), rateOf(without), with.minus(without)
		ablation.Extra.CostUSD = meter(costOf).extra(compared)
		if tokens := meter(tokensOf).extra(compared); tokens != nil {
			ablation.Extra.Tokens = new(int64(math.Round(*tokens)))
		}
	}
	return &ablation
}

// failedOnlyToTrigger finds a case that says nothing of the skill's worth: its
// costly checks were never run, and trigger checks are not compared.
func failedOnlyToTrigger(c *result.Case) bool {
	return c.Status == result.Fail && len(c.Failures) > 0 &&
		!slices.ContainsFunc(c.Failures, func(f result.Failure) bool { return f.Check != "triggered" })
}

// extra compares single trials, since the two sides may have stopped after different numbers of them.
func (read meter) extra(cases []*result.Case) *float64 {
	var sum float64
	for _, c := range cases {
		with, without := read.perTrial(repeatOf(c)), read.perTrial(c.Agent.Without)
		if with == nil || without == nil {
			return nil
		}
		sum += *with - *without
	}
	return new(withoutDust(sum))
}

func (read meter) perTrial(r *result.Repeat) *float64 {
	amount, trials := read(r.Usage), r.Passed+r.Failed
	if amount == nil || trials == 0 {
		return nil
	}
	return new(*amount / float64(trials))
}
