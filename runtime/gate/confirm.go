package gate

import (
	"fmt"
	"slices"

	"skilltest/runtime/result"
)

// confirmingTrials is the most that a flipped case gets. A case that passes 90%
// of trials loses the majority of seven 0.3% of the time; one at 20%, 97%.
const confirmingTrials = 7

// Confirm gives fresh trials to the agent cases that passed in the baseline and
// fail now, and notes the outcome on each; Compare then tells noise from
// regression. It asks for no trial that could not change that answer.
func Confirm(doc, baseline *result.Document, runTrials func(trials map[string]int) *result.Document) {
	pairs := pairCases(doc, baseline)
	waiting := filter(doc.Cases, func(c *result.Case) bool { return flipped(pairs[c], c) && classify(c) == unconfirmed })
	for len(waiting) > 0 {
		asked := make(map[string]int, len(waiting))
		for _, c := range waiting {
			asked[c.ID] = min(trialsLeft(c))
		}
		pass := runTrials(asked)
		again := byID(pass.Cases)
		waiting = filter(waiting, func(c *result.Case) bool {
			round := repeatOf(again[c.ID])
			addConfirming(c, round)
			return round.Passed+round.Failed >= asked[c.ID] && classify(c) == unconfirmed && !pass.Interrupted
		})
	}
}

func addConfirming(c *result.Case, round *result.Repeat) {
	if earlier := c.Agent.Confirm; earlier != nil {
		round.Passed += earlier.Passed
		round.Failed += earlier.Failed
		round.Usage = round.Add(earlier.Usage)
	}
	c.Agent.Confirm = round
	switch classify(c) {
	case noise:
		round.Status, round.Reason = result.Pass, ""
	case regression:
		round.Status, round.Reason = result.Fail, ""
	default:
		round.Status = result.Pending
	}
}

// trialsLeft says how many more passes would make a flip noise, and how many
// more failures a regression. The bar is a majority, or the case's own if that is lower.
func trialsLeft(c *result.Case) (passes, failures int) {
	bar := confirmingTrials * c.Agent.MinPass / max(1, c.Agent.Planned)
	passes = min(max(bar, 1), confirmingTrials/2+1)
	failures = confirmingTrials - passes + 1
	if done := c.Agent.Confirm; done != nil {
		return passes - done.Passed, failures - done.Failed
	}
	return passes, failures
}

func flipped(before, after *result.Case) bool {
	return before != nil && before.Status == result.Pass && standing(after) == result.Fail && !after.CutOff()
}

// flipKind is what a case that passed and now fails turns out to be.
type flipKind int

const (
	regression flipKind = iota
	unconfirmed
	noise
)

func classify(c *result.Case) flipKind {
	if !repeatable(c) || vetoed(c) || c.Agent.Confirm != nil && c.Agent.Confirm.Vetoed {
		return regression
	}
	switch passes, failures := trialsLeft(c); {
	case passes <= 0:
		return noise
	case failures <= 0:
		return regression
	}
	return unconfirmed
}

// repeatable is false for recordings and results files, which would only say the same again.
func repeatable(c *result.Case) bool {
	return isAgent(c) && slices.ContainsFunc(c.Agent.Trials, func(t result.Trial) bool {
		return t.Source == result.Live || t.Source == result.Cached
	})
}

// vetoed finds a call to a forbidden tool, which no number of good trials makes up for.
func vetoed(c *result.Case) bool {
	return slices.ContainsFunc(c.Failures, func(f result.Failure) bool { return f.Check == "not_tools" })
}

func describeConfirming(c *result.Case) string {
	if !isAgent(c) || c.Agent.Confirm == nil {
		return ""
	}
	done := c.Agent.Confirm
	note := fmt.Sprintf("passed %d of %s", done.Passed, plural(done.Passed+done.Failed, "confirming trial"))
	switch {
	case done.Vetoed:
		return note + ", and one called a tool in not_tools"
	case done.Reason != "":
		return note + ": " + done.Reason
	}
	return note
}
