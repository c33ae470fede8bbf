package plan

import (
	"slices"
	"strings"

	"skilltest/dsl"
)

// links is what the containers of one file share while it is being added.
type links struct {
	unit    *Unit
	file    *container
	isHouse bool
	named   map[handleKey]*handle
	targets []openTarget
	inputs  []openInput
	// unexpanded are the blocks with a fault that left them without cases. A name that seems missing may be in one.
	unexpanded []*dsl.Block
}

func (l *links) mayHide(target dsl.Target) bool {
	return slices.ContainsFunc(l.unexpanded, func(block *dsl.Block) bool { return strings.Contains(target.String(), block.Label) })
}

func maySave(block *dsl.Block) bool {
	return block.Kind() == "use" || block.Attribute("save_as") != nil || slices.ContainsFunc(block.Blocks, maySave)
}

type handleKey struct {
	id     string
	isCase bool
}

// handle is what a name stands for: one node, or all instances of a for_each.
type handle struct {
	node      *Node
	nodes     []*Node
	container *container
	block     *dsl.Block
}

type openTarget struct {
	dsl.Target
	node *Node
	span dsl.Span
	kind EdgeKind
}

func (b *builder) name(c *container, block *dsl.Block, id string, named *handle) {
	key := handleKey{id, block.Case != nil}
	if earlier := c.named[key]; earlier != nil && earlier.block != block {
		b.e.Faults.Add(dsl.Fault(block.Span, "repeated name %q", id[len(c.unit.ID)+1:]).Advise("Give each a name of its own.").See(earlier.block.Span))
	}
	named.block, c.named[key] = block, named
}

// noteTargets reads depends_on and after. Cases and suites may stand further down, so they are tied later.
func (b *builder) noteTargets(c *container, node *Node) {
	args := node.Settings.args
	for _, attribute := range []struct {
		name string
		kind EdgeKind
	}{{"depends_on", Blocks}, {"after", Follows}} {
		for i, target := range args.Targets(attribute.name) {
			at := args.At(attribute.name, i)
			if target.Kind == dsl.ServiceKind {
				b.e.NoteService(node.Scope, target.Parts[0], at)
			} else {
				c.targets = append(c.targets, openTarget{target, node, at, attribute.kind})
			}
		}
	}
}

func (b *builder) link(c *container) {
	for _, target := range c.targets {
		b.tieTarget(c, target)
		b.flush(target.node.Suite, target.node.Scope)
	}
	b.tieInputs(c)
	c.targets, c.inputs = nil, nil
}

// prefixes yields where a name is looked for: the node's suites, its file, and each skilltest.hcl above.
func (c *container) prefixes(node *Node) func(func(*container, string) bool) {
	return func(yield func(*container, string) bool) {
		for suite := node.Suite; suite != nil; suite = suite.Parent {
			if !yield(c, suite.Start.ID+"/") {
				return
			}
		}
		for file := c; file != nil && yield(file, file.prefix); file = file.outer {
		}
	}
}

func (b *builder) tieTarget(c *container, target openTarget) {
	for file, prefix := range c.prefixes(target.node) {
		asCase, asSuite := file.find(prefix, target.Target)
		if asCase != nil && asSuite != nil {
			b.e.Faults.Add(dsl.Fault(target.span, "%q names both a case and a suite", target).
				Advise("Write case.NAME or suite.NAME.").See(asCase.block.Span, asSuite.block.Span))
			return
		}
		if asCase == nil {
			asCase = asSuite
		}
		if asCase != nil {
			if asCase.node == nil {
				asCase.node = b.join(asCase.container, asCase.nodes...)
			}
			target.node.need(asCase.node, target.kind)
			return
		}
		if prefix == file.prefix && file.mayHide(target.Target) {
			return
		}
	}
	b.e.Faults.Add(c.unknownTarget(target, b.mayHint()))
}

func (c *container) find(prefix string, target dsl.Target) (asCase, asSuite *handle) {
	id := prefix + target.Parts[0]
	inner := false
	for _, part := range target.Parts[1:] {
		instance := id + "[" + part + "]"
		if c.named[handleKey{instance, target.Kind == "case" || inner}] != nil || inner && c.named[handleKey{instance, false}] != nil {
			id = instance
		} else {
			id, inner = id+"/"+part, true
		}
	}
	if target.Kind != "suite" || inner {
		asCase = c.named[handleKey{id, true}]
	}
	if target.Kind != "case" && (asCase == nil || !inner) {
		asSuite = c.named[handleKey{id, false}]
	}
	return asCase, asSuite
}

func (c *container) unknownTarget(target openTarget, withHint bool) *dsl.Diagnostic {
	wanted := strings.Join(target.Parts, "/")
	what := map[string]string{"": "case or suite", "case": "case", "suite": "suite or case"}[target.Kind]
	fault := dsl.Fault(target.span, "unknown %s %q", what, wanted).Advise("A case can name what is in its own file or in a %s above.", dsl.ConfigName)
	if kind, _, dotted := strings.Cut(wanted, "."); dotted && slices.Contains([]string{"case", "suite", dsl.ServiceKind}, kind) {
		return fault.Advise("A reference such as %s is written without quotes.", wanted)
	}
	if !withHint {
		return fault
	}
	var names []string
	for file, prefix := range c.prefixes(target.node) {
		for key := range file.named {
			if name, visible := strings.CutPrefix(key.id, prefix); visible && key.id != target.node.ID {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	if i := slices.IndexFunc(names, func(name string) bool { return name == wanted || strings.HasSuffix(name, "/"+wanted) }); i >= 0 {
		return fault.Advise("Did you mean %q, in quotes?", names[i])
	}
	return fault.Suggest(wanted, names)
}
