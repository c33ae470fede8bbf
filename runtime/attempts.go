package runtime

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"skilltest/dsl"
	"skilltest/runtime/result"
	"skilltest/runtime/service"
)

// verdict is what one trial, one attempt or a whole step came to.
type verdict struct {
	status   result.Status
	reason   string
	failures []result.Failure
	evidence []result.Evidence
	saved    []savedValue
	trial    *result.Trial
	veto     bool
	final    bool // trying again cannot help
}

func failed(failures []result.Failure) verdict {
	return verdict{status: result.Fail, reason: failures[0].Message, failures: failures}
}

// broke is the verdict for an error from an action or a service.
func broke(ctx context.Context, err error) verdict {
	if down, ok := errors.AsType[*service.Failure](err); ok && ctx.Err() == nil {
		return verdict{status: result.Error, reason: down.Reason, evidence: logEvidence("service log", down.Log), final: true}
	}
	if _, isPending := errors.AsType[Pending](err); isPending {
		return verdict{status: result.Pending, reason: err.Error(), final: true}
	}
	if ctx.Err() != nil {
		return verdict{status: result.Pending, reason: errInterrupted.Error(), final: true}
	}
	return verdict{status: result.Error, reason: err.Error()}
}

// unevaluated is the verdict for faults that showed only with the run's values.
func unevaluated(ctx context.Context, faults dsl.Diagnostics) verdict {
	for _, fault := range faults {
		if fault.Cause != nil {
			return broke(ctx, fault.Cause)
		}
	}
	return failed(evaluationFailures(faults))
}

// attempts runs the case until its checks hold or its attempts are used up, and then its fallback.
func (c *caseRun) attempts(ctx context.Context) verdict {
	written := c.node.Block.Case
	first := c.retry(ctx, &written.Step, c.node.Settings.Attempts)
	if first.status == result.Pass || first.final || first.veto || written.Fallback == nil {
		return first
	}
	attempts := c.result.Attempts
	second := c.retry(ctx, written.Fallback, 1)
	c.result.Attempts = attempts
	if second.status == result.Pass {
		c.result.Degraded = true
		second.reason = "passed through its fallback, after: " + first.reason
	} else {
		second.reason = fmt.Sprintf("%s; then its fallback: %s", first.reason, second.reason)
		second.saved, second.failures = mergeSaved(second.saved, first.saved), slices.Concat(first.failures, second.failures)
		if first.status == result.Error && second.status == result.Fail { // the action itself was never judged
			second.status = result.Error
		}
	}
	for i := range second.evidence {
		second.evidence[i].Title = "fallback " + second.evidence[i].Title
	}
	second.evidence = slices.Concat(first.evidence, second.evidence)
	return second
}

func (c *caseRun) retry(ctx context.Context, written *dsl.Step, attempts int) verdict {
	step, refusal := c.prepare(ctx, written)
	if step == nil {
		return refusal
	}
	delay := c.node.Settings.Delay
	var earlier []savedValue
	for attempt := 1; ; attempt++ {
		c.result.Attempts, step.call.Fresh = attempt, attempt > 1
		outcome := step.attempt(ctx)
		if outcome.status == result.Pass {
			return outcome
		}
		// Teardown can use what any attempt saved, the latest first.
		outcome.saved = mergeSaved(outcome.saved, earlier)
		if earlier = outcome.saved; attempt == attempts || outcome.final || outcome.veto {
			return outcome
		}
		select {
		case <-ctx.Done():
			outcome.status, outcome.reason, outcome.final = result.Pending, errInterrupted.Error(), true
			return outcome
		case <-time.After(delay):
		}
		c.result.DurationMS += milliseconds(delay)
		delay = time.Duration(min(float64(delay)*c.node.Settings.Backoff, float64(time.Hour)))
	}
}

func mergeSaved(latest, earlier []savedValue) []savedValue {
	for _, saved := range earlier {
		if !slices.ContainsFunc(latest, func(s savedValue) bool { return s.name == saved.name }) {
			latest = append(latest, saved)
		}
	}
	return latest
}

// record makes the verdict the case's result.
func (c *caseRun) record(v verdict) {
	c.saved = v.saved
	c.result.Status, c.result.Reason, c.result.Failures = v.status, v.reason, v.failures
	if todo := c.node.Settings.Todo; todo != "" && v.status == result.Pass {
		c.result.Status, c.result.Reason = result.Pending, todo
	}
	if v.status == result.Fail {
		v.evidence = slices.Concat(v.evidence, c.services.logs(c.node))
	}
	if len(v.evidence) > 0 {
		c.result.EnsureDetail().Evidence = v.evidence
	}
	if c.node.Block.Case.Trigger != "" {
		c.result.Failures = slices.Clone(v.failures) // a suite's cases share those of its `when`
		for i := range v.failures {
			c.result.Failures[i].Position = Position(c.node.Span())
		}
	}
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
