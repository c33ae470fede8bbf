package runtime

import (
	"context"
	"fmt"

	"skilltest/runtime/result"
)

// trials runs an agent until the outcome is decided.
func (s *step) trials(ctx context.Context) verdict {
	planned, minPass := s.node.Trials()
	first, runAll := 1, s.AllTrials
	if confirming := s.Confirm[s.result.ID]; confirming > 0 {
		first, planned, minPass, runAll, s.call.Fresh = planned+s.Confirmed[s.result.ID]+1, confirming, confirming/2+1, true, true
	}
	tally := s.startTally(planned, minPass)
	// One forbidden call fails the case, so with not_tools no pass is certain before the last trial.
	canVeto := s.call.Expect.Has("not_tools")
	var lastPass, lastFail verdict
	for done := 1; done <= planned; done++ {
		v := s.trial(ctx, first+done-1, tally)
		if v.trial != nil && v.trial.Source == result.Supplied { // a results file has one result for a case
			planned, minPass, tally.Planned, tally.MinPass = 1, 1, 1, 1
		}
		switch v.status {
		case result.Pass:
			tally.Passed, lastPass = tally.Passed+1, v
		case result.Fail:
			if !lastFail.veto {
				lastFail = v
			}
		default:
			if !lastFail.veto {
				return v
			}
		}
		lost := lastFail.veto || tally.Passed+planned-done < minPass
		if !runAll && (lost || tally.Passed >= minPass && !canVeto) {
			break
		}
	}
	if tally.Passed >= minPass && !lastFail.veto {
		return lastPass
	}
	if planned > 1 && !lastFail.veto {
		lastFail.reason = fmt.Sprintf("%d of %d trials passed, and %d must: %s", tally.Passed, len(tally.Trials), minPass, lastFail.reason)
	}
	return lastFail
}

// startTally keeps what earlier attempts cost.
func (s *step) startTally(planned, minPass int) *result.Agent {
	detail := s.result.EnsureDetail()
	tally := &result.Agent{Planned: planned, MinPass: minPass, Trigger: s.call.Trigger}
	if detail.Agent != nil {
		tally.Usage = detail.Agent.Usage
	}
	detail.Agent = tally
	return tally
}

func (s *step) trial(ctx context.Context, number int, tally *result.Agent) verdict {
	s.call.Trial = number
	v := s.once(ctx)
	if s.RedoFailed && v.status == result.Fail && v.trial != nil && v.trial.Source == result.Cached {
		s.call.Fresh = true
		v = s.once(ctx)
		s.call.Fresh = false
	}
	if v.trial != nil {
		v.trial.Number, v.trial.Status = number, v.status
		tally.Trials, tally.Usage = append(tally.Trials, *v.trial), tally.Add(v.trial.Usage)
	}
	return v
}
