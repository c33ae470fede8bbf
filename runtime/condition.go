package runtime

import (
	"errors"

	"skilltest/dsl"
	"skilltest/matchers"
	"skilltest/runtime/result"
)

// condition is what skip and when came to. The zero value lets a node run.
type condition struct {
	skipped string   // why it is left out
	broken  *verdict // its `when` could not be evaluated
	// lacks is why a value that its `when` reads, named lacked, does not exist.
	lacks  *cause
	lacked string
}

// condition decides skip and when, the suite's first.
func (c *caseRun) condition() condition {
	outer := c.outerSuite()
	switch {
	case outer != nil && outer.skipped != "":
		return outer.condition
	case c.node.Settings.Skip != "":
		return condition{skipped: c.node.Settings.Skip}
	case outer != nil && outer.condition != condition{}:
		return outer.condition
	}
	if name, missing := c.missingInput(true); missing != nil {
		return condition{lacks: missing, lacked: name}
	}
	for _, when := range c.e.Expressions(c.node.Scope, c.node.Block.Attribute("when")) {
		switch holds, mismatch := c.e.Decide(c.node.Scope, when); {
		case mismatch != nil:
			return condition{broken: new(c.undecided(when, mismatch))}
		case !holds:
			return condition{skipped: "when is false: " + when.String()}
		}
	}
	if len(c.e.Faults) > 0 {
		return condition{broken: new(unevaluated(c.ctx, c.e.Faults))}
	}
	return condition{}
}

func (c *caseRun) undecided(when dsl.Expression, mismatch *matchers.Mismatch) verdict {
	if fault, ok := errors.AsType[*dsl.Diagnostic](mismatch.Err); ok && fault.Cause != nil {
		return broke(c.ctx, fault.Cause)
	}
	return failed([]result.Failure{failureOf(c.Masker, "when", when.Span, mismatch)})
}

// openSuite decides once what holds for all of a suite's cases.
func (c *caseRun) openSuite() {
	c.begin()
	c.suite = &suiteState{}
	if outer := c.outerSuite(); outer != nil {
		c.suite.inherit(outer.Entries())
	}
	c.inheritSession(&c.suite.Session, c.node)
	if c.suite.condition = c.condition(); c.suite.skipped != "" {
		return
	}
	if c.blocks, _ = c.blocker(c.node); c.blocks != nil {
		c.suite.broken = nil
	}
}
