package dsl

import "slices"

// Case is what a case block does, apart from its settings.
type Case struct {
	Step
	Fallback *Step
	// Trigger is "should" or "should_not" for a case made by a triggers block.
	Trigger string
}

// Step is an action with its checks and captures.
type Step struct {
	Kind   *ActionSchema // nil where the case only asserts
	Action *Block
	Expect *Block
	SaveAs *Attribute
}

func (d *decoder) decodeCase(block *Block) *Case {
	c := &Case{Step: d.decodeStep(block)}
	d.checkOffered(&c.Step, block, false)
	if written := block.Block("fallback"); written != nil {
		c.Fallback = d.decodeFallback(written, c)
	}
	for _, name := range []string{"trials", "min_pass"} {
		if given := block.Attribute(name); given != nil && !block.flawed && (c.Kind == nil || !c.Kind.Trials) {
			d.faults.Add(Fault(given.Span, "%s is for agent cases", name).Advise("To repeat another action, use retry or for_each."))
		}
	}
	return c
}

func (d *decoder) decodeStep(block *Block) Step {
	step := Step{Expect: block.Block("expect"), SaveAs: block.Attribute("save_as")}
	for _, nested := range block.Blocks {
		if kind := d.spec.Grammar.action(nested.Kind()); kind != nil {
			step.Kind, step.Action = kind, nested
			break
		}
	}
	return step
}

func (d *decoder) decodeFallback(block *Block, of *Case) *Step {
	step := d.decodeStep(block)
	if step.Kind == nil && !block.flawed {
		d.faults.Add(Fault(block.Span, "this fallback has no action").Advise("Give it one, such as exec { … }."))
	}
	borrowed := step.Expect == nil
	if borrowed {
		step.Expect = of.Expect
	}
	if step.SaveAs == nil {
		step.SaveAs = of.SaveAs
	}
	d.checkOffered(&step, block, borrowed)
	return &step
}

// checkOffered refuses a check that the step's action could never evaluate.
func (d *decoder) checkOffered(step *Step, owner *Block, borrowed bool) {
	if step.Expect == nil || step.Kind == nil && (owner.flawed || borrowed) {
		return
	}
	refuse := func(check string, at Span) {
		switch {
		case d.spec.Grammar.offers(step.Kind, check):
		case step.Kind == nil:
			d.faults.Add(Fault(at, "%s needs an action to check", check).Advise("Add an action to the case, or use assert."))
		case borrowed:
			d.faults.Add(Fault(at, "%s does not apply to the fallback's %s", check, step.Kind.Name).
				Advise("Give the fallback an expect block of its own.").See(owner.Span))
		default:
			d.faults.Add(Fault(at, "%s does not apply to %s", check, step.Kind.Name).
				Advise("Checks for %s: %s.", step.Kind.Name, joinNames(d.spec.Grammar.Checks(step.Kind))))
		}
	}
	for _, attribute := range step.Expect.Attrs {
		refuse(attribute.Attr.Name, attribute.Span)
	}
	for _, nested := range step.Expect.Blocks {
		refuse(nested.Kind(), nested.Span)
	}
}

// Checks lists what an action's cases may expect.
func (g *Grammar) Checks(action *ActionSchema) []string {
	var offered []string
	for _, name := range g.expect.names() {
		if g.offers(action, name) {
			offered = append(offered, name)
		}
	}
	return offered
}

// CheckSubstance refuses a case that would pass without doing anything, given its evaluated checks.
func (e *Evaluator) CheckSubstance(scope *Scope, block *Block, expect *Args) {
	c := block.Case
	if c.Kind != nil || block.flawed || c.Expect != nil && c.Expect.flawed || expect != nil && len(expect.values)+len(expect.blocks) > 0 {
		return
	}
	captures, known := e.Static(scope, c.SaveAs)
	if saves, _ := captures.([]Expression); known && len(saves) == 0 {
		e.Faults.Add(Fault(block.Span, "case %q checks nothing", block.Label).
			Advise(`Give it an action or expect { assert = […] }, or mark it pending = "why".`))
	}
}

// SavedNames lists the names that are written out in the save_as of the block and of those inside it.
func (b *Block) SavedNames() []string {
	var names []string
	if written := b.Attribute("save_as"); written != nil {
		for _, item := range written.entries {
			names = append(names, item.key)
		}
	}
	for _, nested := range b.Blocks {
		names = append(names, nested.SavedNames()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
