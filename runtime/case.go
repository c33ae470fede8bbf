package runtime

import (
	"context"
	"errors"
	"fmt"
	"time"

	"skilltest/dsl"
	"skilltest/runtime/plan"
	"skilltest/runtime/result"
)

// caseRun takes one case, or the start of one suite, from its dependencies to its result.
type caseRun struct {
	*run
	*nodeState
	node    *plan.Node
	e       *dsl.Evaluator
	session *Session

	readPartOfMap bool
}

func (c *caseRun) begin() {
	c.e = c.Spec.NewEvaluator(c)
	c.e.Omitted = c.node.Omitted
}

// outerSuite returns the state of the suite that holds the node, or nil.
func (c *caseRun) outerSuite() *suiteState {
	if c.node.Suite == nil {
		return nil
	}
	return c.states[c.node.Suite.Start.Index].suite
}

// condition decides skip and when, the suite's first. With neither result, the node is not left out.
func (c *caseRun) condition() (skipped string, broken []result.Failure) {
	if outer := c.outerSuite(); outer != nil && (outer.skipped != "" || outer.broken != nil) {
		return outer.skipped, outer.broken
	}
	if c.node.Settings.Skip != "" {
		return c.node.Settings.Skip, nil
	}
	written := c.node.Block.Attribute("when")
	if _, missing := c.missingInput(true); written == nil || missing != nil {
		return "", nil
	}
	for _, when := range c.e.Expressions(c.node.Scope, written) {
		holds, mismatch := c.e.Decide(c.node.Scope, when)
		if mismatch != nil {
			return "", []result.Failure{failureOf(c.Masker, "when", when.Span, mismatch)}
		}
		if !holds {
			return "when is false: " + when.String(), nil
		}
	}
	return "", evaluationFailures(c.e.Faults)
}

func (c *caseRun) openSuite() {
	c.begin()
	c.suite = &suiteState{}
	if outer := c.outerSuite(); outer != nil {
		c.suite.inherit(outer.Entries())
	}
	c.inheritSession(&c.suite.Session, c.node)
	if c.suite.skipped, c.suite.broken = c.condition(); c.suite.skipped != "" {
		return
	}
	if c.blocks, _ = c.blocker(c.node); c.blocks != nil {
		c.suite.broken = nil
	} else if name, missing := c.missingInput(true); missing != nil && missing.uncounted {
		c.suite.skipped = fmt.Sprintf("saved.%s has no value: %s", name, missing.describe(c.node))
	} else {
		c.blocks = missing
	}
}

func (c *caseRun) execute() {
	c.begin()
	c.result = c.newResult(c.node)
	defer c.conclude()
	if !c.mayRun() {
		return
	}
	c.markBegun()
	if c.Progress != nil {
		c.Progress.Started(c.result.Name)
	}
	ctx := c.ctx
	if c.node.Settings.Always {
		ctx = context.WithoutCancel(ctx)
	}
	c.openSession()
	c.result.StartMS = milliseconds(time.Since(c.Began))
	c.record(c.attempts(ctx))
	c.entries = c.session.Entries()
}

func (c *caseRun) openSession() {
	if suite := c.outerSuite(); suite != nil {
		c.session = &suite.Session
	} else {
		c.session = &Session{}
	}
	c.inheritSession(c.session, c.node)
}

// mayRun sets the result of a case that must not run.
func (c *caseRun) mayRun() bool {
	settings := c.node.Settings
	skipped, broken := c.condition()
	blocks, through := c.blocker(c.node)
	name, missing := c.missingInput(false)
	stopper := c.stoppedBy.Load()
	stopped := (stopper != nil || c.ctx.Err() != nil) && (!settings.Always || !c.ownerHasBegun())
	switch {
	case skipped != "":
		c.result.Status, c.result.Reason, c.leftOut = result.Skip, skipped, true
	case stopped && c.ctx.Err() != nil:
		c.result.Status, c.result.Reason = result.Pending, errInterrupted.Error()
	case blocks != nil && !settings.Always:
		c.block(blocks, blocks.explain(c.node, through))
	case missing != nil:
		c.block(missing, fmt.Sprintf("saved.%s has no value: %s", name, missing.describe(c.node)))
	case stopped:
		c.block(stopper, "--fail-fast: "+stopper.describe(c.node))
	case broken != nil:
		c.result.Status, c.result.Failures, c.result.Reason = result.Fail, broken, broken[0].Message
	case settings.Pending != "":
		c.result.Status, c.result.Reason = result.Pending, settings.Pending
	default:
		return true
	}
	return false
}

func (c *caseRun) block(by *cause, reason string) {
	c.result.Status, c.result.Reason, c.withholds = result.Skip, reason, by
	c.leftOut = by.status == result.Skip
	if c.node.Settings.Always { // there is nothing to clean up, and the cause is counted already
		return
	}
	c.result.EnsureDetail().BlockedBy = c.id(by.node)
	if !by.uncounted {
		c.result.CountsAs, c.blocks = by.status, by
	}
}

// conclude says what the result means for the cases that come later.
func (c *caseRun) conclude() {
	if fault := recover(); fault != nil {
		c.result.Status, c.result.Reason = result.Error, fmt.Sprint("internal error: ", fault)
	}
	status, optional := c.result.Status, c.node.Settings.Optional
	if status != result.Pass && !c.leftOut || c.result.Degraded {
		c.locate()
	}
	if status == result.Pass || status == result.Skip || c.ranButIsTodo() {
		return
	}
	c.withholds = &cause{c.node, status, optional && status == result.Fail}
	if !optional {
		c.blocks = c.withholds
	}
	if c.FailFast && !optional && status != result.Pending {
		c.stoppedBy.CompareAndSwap(nil, c.withholds)
	}
}

func (c *caseRun) ranButIsTodo() bool {
	return c.result.Status == result.Pending && c.result.Attempts > 0 && c.result.Reason == c.node.Settings.Todo
}

func (c *caseRun) locate() {
	detail := c.result.EnsureDetail()
	detail.Position = new(Position(c.node.Span()))
	for _, use := range c.node.Via() {
		detail.Via = append(detail.Via, Position(use))
	}
}

var errInterrupted = errors.New("the run was interrupted")

// markBegun lets teardown know that there may be something to clean up.
func (c *caseRun) markBegun() {
	for suite := c.node.Suite; suite != nil; suite = suite.Parent {
		c.states[suite.Start.Index].suite.begun.Store(true)
	}
	for unit := c.node.Unit; unit != nil; unit = unit.Parent {
		if _, known := c.begun.Load(unit); !known {
			c.begun.Store(unit, true)
		}
	}
}

func (c *caseRun) ownerHasBegun() bool {
	if suite := c.outerSuite(); suite != nil {
		return suite.begun.Load()
	}
	_, begun := c.begun.Load(c.node.Unit)
	return begun
}
