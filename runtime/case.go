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

func (c *caseRun) execute() {
	c.begin()
	c.result = c.newResult(c.node)
	defer c.conclude()
	if !c.mayRun() {
		c.entries = c.inherited(c.node) // so that leaving a case out does not end the login before it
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
	decided := c.condition()
	blocks, through := c.blocker(c.node)
	name, missing := c.missingInput(false)
	if decided.lacks != nil && decided.lacks.weight() >= missing.weight() {
		name, missing = decided.lacked, decided.lacks
	}
	stopper := c.stoppedBy.Load()
	stopped := (stopper != nil || c.ctx.Err() != nil) && (!settings.Always || !c.ownerHasBegun())
	switch {
	case decided.skipped != "":
		c.result.Status, c.result.Reason, c.leftOut = result.Skip, decided.skipped, true
	case stopped && c.ctx.Err() != nil:
		c.result.Status, c.result.Reason = result.Pending, errInterrupted.Error()
	case blocks != nil && !settings.Always:
		c.block(blocks, blocks.explain(c.node, through))
	case missing != nil:
		c.block(missing, fmt.Sprintf("saved.%s has no value: %s", name, missing.describe(c.node)))
	case stopped:
		c.block(stopper, result.FailFastPrefix+stopper.describe(c.node))
	case decided.broken != nil:
		c.record(*decided.broken)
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
	if !c.withholds.uncounted {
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
