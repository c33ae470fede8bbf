package gate

import "skilltest/runtime/result"

// triggersOf counts queries, not trials: trials stop early, so those of an unsteady query would weigh more.
func triggersOf(agents []*result.Case) *result.Triggers {
	var wanted, unwanted tally
	for _, c := range filter(agents, ran) {
		switch c.Agent.Trigger {
		case "should":
			wanted.add(c.Status == result.Pass)
		case "should_not":
			unwanted.add(c.Status == result.Pass)
		}
	}
	if wanted.counted()+unwanted.counted() == 0 {
		return nil
	}
	return &result.Triggers{
		Precision: rateOf(tally{passed: wanted.passed, failed: unwanted.failed}),
		Recall:    rateOf(wanted),
	}
}
