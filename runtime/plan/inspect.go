package plan

import (
	"slices"

	"skilltest/dsl"
)

// commonValues are what every action gives its expressions.
func commonValues() []string { return []string{"text", "json", "duration_ms"} }

// inspectCondition checks `when`, and reports whether the node is already known not to run.
func (b *builder) inspectCondition(c *container, node *Node) bool {
	leftOut := c.leftOut || node.Settings.Skip != "" || node.Settings.Pending != ""
	written := node.Block.Attribute("when")
	if written == nil {
		return leftOut
	}
	e := b.Spec.NewEvaluator(nil)
	e.NamesOnly = leftOut
	for _, condition := range e.Expressions(node.Scope, written) {
		e.Inspect(node.Scope, condition, nil)
		if !leftOut && len(e.Faults) == 0 && !e.Reads.Any() {
			holds, mismatch := e.Decide(node.Scope, condition)
			if leftOut = !holds; mismatch != nil {
				e.Faults.Add(dsl.Fault(condition.Span, "when: %s", mismatch.Message).Advise("%s", mismatch.Hint))
			}
		}
	}
	b.e.Faults = append(b.e.Faults, e.Faults...)
	b.e.Reads.Saved = append(b.e.Reads.Saved, e.Reads.Saved...)
	for _, service := range e.Reads.Services {
		b.e.Reads.AddService(service)
	}
	return leftOut
}

// inspectCase evaluates a case as far as it can be before the run, for its faults and for what it reads and saves.
func (b *builder) inspectCase(c *container, node *Node, leftOut bool) []*Source {
	inCondition := len(b.e.Reads.Saved)
	b.e.NamesOnly = leftOut
	written := node.Block.Case
	saves := b.inspectStep(node, &written.Step, nil)
	ownServices := len(b.e.Reads.Services)
	if written.Fallback != nil {
		b.e.Settings(node.Scope, node.Block.Block("fallback"))
		saves = b.inspectStep(node, written.Fallback, saves)
	}
	b.e.NamesOnly = false
	node.Uses = b.uses(len(b.e.Reads.Services) - ownServices)
	if !leftOut {
		for _, service := range node.Services {
			b.Spec.Verify(service)
		}
	}
	if trials, minPass := node.Trials(); minPass > trials {
		b.e.Faults.Add(dsl.Fault(node.Settings.args.At("min_pass", -1), "min_pass is %d, but there are only %d trial(s)", minPass, trials).
			Advise("Set trials to at least %d.", minPass))
	}
	c.unit.Group.Size++
	c.unit.Group.HasTrials = c.unit.Group.HasTrials || node.HasTrials()
	if node.Settings.Always {
		c.teardown = append(c.teardown, teardown{node: node, reads: slices.Clone(b.e.Reads.Saved), inCondition: inCondition})
	} else {
		b.addInputs(c, node, b.e.Reads.Saved, inCondition)
	}
	return saves
}

func (b *builder) inspectStep(node *Node, step *dsl.Step, saves []*Source) []*Source {
	var values []string
	if step.Kind != nil {
		values = append(commonValues(), step.Kind.Values...)
	} else if node.Block.Flawed() { // its action may be misspelt
		values = commonValues()
		for _, kind := range b.Spec.Grammar.Actions {
			values = append(values, kind.Values...)
		}
	}
	b.e.Action(node.Scope, step)
	expect := b.e.Expect(node.Scope, step)
	if !b.e.NamesOnly {
		b.e.CheckSubstance(node.Scope, node.Block, expect)
	}
	for _, assertion := range expect.Expressions("assert") {
		b.e.Inspect(node.Scope, assertion, values)
	}
	for _, capture := range b.e.Expressions(node.Scope, step.SaveAs) {
		b.e.Inspect(node.Scope, capture, values)
		if !slices.ContainsFunc(saves, func(s *Source) bool { return s.name == capture.Name }) {
			saves = append(saves, &Source{name: capture.Name, Case: node, savers: []*Node{node}})
		}
	}
	return saves
}

func (b *builder) uses(forFallback int) *Uses {
	reads, last := &b.e.Reads, b.lastUses
	if last.Tmp != reads.Tmp || last.ForFallback != forFallback || !slices.Equal(last.Services, reads.Services) {
		b.lastUses = &Uses{Services: slices.Clone(reads.Services), ForFallback: forFallback, Tmp: reads.Tmp}
	}
	return b.lastUses
}
