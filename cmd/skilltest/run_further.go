package main

import (
	"fmt"
	"maps"
	"slices"

	"skilltest/dsl"
	"skilltest/runtime"
	"skilltest/runtime/gate"
	"skilltest/runtime/plan"
	"skilltest/runtime/result"
)

// furtherPasses adds what --baseline and --ablate ask for to a finished pass. The baseline may be nil.
func (r *runCommand) furtherPasses(running *execution, subset *plan.Subset, doc, baseline *result.Document) error {
	if baseline == nil && !r.ablate {
		return nil
	}
	further := further{execution: running, subset: subset, hosts: r.hosts, confirmed: map[string]int{}}
	if baseline != nil {
		doc.Interrupted = running.ctx.Err() != nil
		unmaskIDs(baseline, running.tools.masker.Aliases(identities(subset.Plan, r.hosts)...))
		gate.Confirm(doc, baseline, further.confirm)
		if err := gate.Compare(doc, baseline, r.baseline); err != nil {
			return baselineFault(r.baseline, err)
		}
	}
	if r.ablate {
		gate.Ablate(doc, further.ablate)
		if !slices.ContainsFunc(doc.Cases, func(c *result.Case) bool { return c.Details().Agent != nil && c.Agent.Without != nil }) {
			doc.Notes = append(doc.Notes, "--ablate found no judged agent case to run without its skill")
		}
	}
	return nil
}

// further runs some agent cases again, with what they need.
type further struct {
	*execution
	subset    *plan.Subset
	hosts     []string
	confirmed map[string]int
}

func (f further) confirm(trials map[string]int) *result.Document {
	if len(f.confirmed) == 0 {
		f.terminal.Note(fmt.Sprintf("agent cases that passed in the baseline and now get confirming trials: %d", len(trials)))
	}
	options := f.options
	options.Confirm, options.Confirmed = trials, maps.Clone(f.confirmed)
	for id, count := range trials {
		f.confirmed[id] += count
	}
	return f.again(options, func(id string, _ *plan.Node) bool { return trials[id] > 0 })
}

func (f further) ablate(ids map[string]bool) *result.Document {
	options := f.options
	options.WithoutSkill = map[string]bool{}
	doc := f.again(options, func(id string, node *plan.Node) bool {
		if ids[id] && f.showsLift(node) {
			options.WithoutSkill[id] = true
		}
		return options.WithoutSkill[id]
	})
	doc.Cases = slices.DeleteFunc(doc.Cases, func(c *result.Case) bool { return !options.WithoutSkill[c.ID] })
	return doc
}

// showsLift is false for a case that has no skill to take away, or checks only that it loads.
func (f further) showsLift(node *plan.Node) bool {
	action, _ := f.subset.Peek(node)
	step := node.Block.Case.Step
	hasChecks := step.SaveAs != nil || step.Expect != nil && (len(step.Expect.Blocks) > 0 ||
		slices.ContainsFunc(step.Expect.Attrs, func(check *dsl.Attribute) bool { return check.Attr.Name != "triggered" }))
	return hasChecks && (node.Scope.Skill() != nil || action.Has("skill"))
}

// again makes a pass on each host over the cases that are wanted, by the IDs that results give them.
func (f further) again(options runtime.Options, wanted func(id string, node *plan.Node) bool) *result.Document {
	options.Progress, options.FailFast, options.Update, options.RedoFailed, options.Verbose = nil, false, false, false, false
	doc, hosts := &result.Document{}, f.hosts
	if len(hosts) == 0 {
		hosts = []string{""}
	}
	for _, host := range hosts {
		suffix := ""
		if len(hosts) > 1 {
			options.Host, suffix = host, "@"+host
		}
		subset, _ := f.subset.Select(plan.Selection{
			SkipTags: f.subset.SkipTags,
			Keep:     func(n *plan.Node) bool { return wanted(n.ID+suffix, n) },
		})
		if len(subset.Cases) > 0 && f.ctx.Err() == nil {
			doc.Cases = append(doc.Cases, f.pass(subset, host, options).Cases...)
		}
	}
	doc.Interrupted = f.ctx.Err() != nil
	return doc
}
