package plan

import (
	"slices"
	"strings"

	"skilltest/dsl"
)

// addMember adds every instance of a case, suite or use block. Other blocks are passed over.
func (b *builder) addMember(c *container, block *dsl.Block, scope *dsl.Scope) {
	if kind := block.Kind(); kind != "case" && kind != "suite" && kind != "use" {
		return
	}
	defer b.flush(c.suite, scope)
	if (!c.isHouse || c.suite != nil) && b.Spec.ForEachSkill(scope, block) {
		b.e.Faults.Add(dsl.Fault(block.Attribute("each_skill").Span, "each_skill works only at the top of %s", dsl.ConfigName).
			Advise("Move the use block to a %s above the skills.", dsl.ConfigName))
	}
	id := c.prefix + block.Label
	if block.Attribute("for_each") == nil {
		if node, saves := b.addInstance(c, block, scope, id); node != nil {
			c.export(node, saves)
		}
		return
	}
	instances, ok := b.e.ForEach(scope, block)
	if !ok || !b.hasRoom(len(instances), block) {
		c.unexpanded = append(c.unexpanded, block)
		return
	}
	whole := &handle{container: c}
	b.name(c, block, id, whole)
	var byKey sources
	sizeBefore, firstSize := b.size, 0
	for i := range instances {
		// Two instances of one size tell the size of the rest, so a runaway product is refused before it is built.
		if i == 1 {
			firstSize = b.size - sizeBefore
		} else if i == 2 && b.size-sizeBefore == 2*firstSize && !b.hasRoom(firstSize*(len(instances)-i), block) {
			return
		}
		each := &instances[i]
		if node, saves := b.addInstance(c, block, scope.WithEach(each), id+"["+each.Key+"]"); node != nil {
			whole.nodes = append(whole.nodes, node)
			byKey.addElement(c, each.Key, saves)
		}
	}
	if len(whole.nodes) > 0 {
		c.export(whole.nodes[0], byKey.list())
	} else if len(instances) == 0 {
		c.addEmptyMaps(&Node{Index: len(b.Nodes), ID: id, Unit: c.unit, Block: block, Scope: scope})
	}
}

func (b *builder) hasRoom(more int, block *dsl.Block) bool {
	if b.size+more <= dsl.MaxCases {
		return true
	}
	if b.size <= dsl.MaxCases {
		b.e.Faults.Add(dsl.Fault(block.Span, "the specs expand to more than %d cases and suites", dsl.MaxCases).
			Advise("That is the limit for one run. Look for a for_each inside a for_each, or run the files apart."))
	}
	b.size = dsl.MaxCases + 1
	return false
}

// addInstance returns the node that ends when the instance does, and what it saves.
func (b *builder) addInstance(c *container, block *dsl.Block, scope *dsl.Scope, id string) (*Node, []*Source) {
	if !b.hasRoom(1, block) {
		return nil, nil
	}
	b.size++
	node := b.newNode(c)
	node.ID, node.Block, node.Scope = id, block, scope
	node.Settings = b.settings(block, scope, c.settings)
	b.e.Reads = dsl.Reads{Saved: b.e.Reads.Saved[:0], Services: append(b.e.Reads.Services[:0], c.services...)}
	b.noteTargets(c, node)
	leftOut := b.inspectCondition(c, node)

	end := node
	var saves []*Source
	if block.Case != nil {
		saves = b.inspectCase(c, node, leftOut)
		c.place(node)
	} else {
		b.addInputs(c, node, b.e.Reads.Saved, len(b.e.Reads.Saved))
		c.place(node)
		end, saves = b.addSuite(c, node, leftOut)
	}
	b.flush(c.suite, scope)
	b.name(c, block, id, &handle{node: end})
	if !node.Settings.Always {
		c.previous, c.members = end, append(c.members, end)
		if node.Settings.Abort {
			c.guard = b.join(c, c.guard, end)
		}
	}
	return end, saves
}

// place ties a case or a suite's start to its container.
func (c *container) place(node *Node) {
	if c.suite != nil {
		node.need(c.suite.Start, Blocks)
	}
	if node.Settings.Always {
		return
	}
	if c.sequential {
		node.need(c.previous, Waits)
	}
	node.need(c.guard, Blocks)
}

func (b *builder) addSuite(outer *container, start *Node, leftOut bool) (*Node, []*Source) {
	suite := &Suite{Parent: outer.suite, Start: start}
	start.Opens, start.Uses = suite, b.uses(0)
	c := &container{
		links: outer.links, outer: outer, suite: suite, prefix: start.ID + "/", settings: start.Settings,
		services: start.Services, leftOut: leftOut,
	}
	body, args := start.Block, start.Settings.args
	if body.Kind() == "use" {
		if body = b.openShared(c, start); body != nil {
			args = b.e.Settings(suite.Scope, body)
			inner := *c.settings
			inner.Tags = union(inner.Tags, args.Strings("tags"))
			c.settings = &inner
		}
	} else {
		suite.Scope = b.Spec.Enter(start.Scope, body)
	}
	b.flush(outer.suite, start.Scope)
	c.sequential = !args.Has("sequential") || args.Bool("sequential")
	if body == nil {
		c.unexpanded = append(c.unexpanded, start.Block)
	} else {
		for _, block := range body.Blocks {
			b.addMember(c, block, suite.Scope)
		}
	}
	b.finishTeardown(c)
	b.orderTeardown(c, c.members)

	suite.End = b.newNode(outer)
	suite.End.Ends = suite
	suite.End.Needs = make([]Edge, 0, 1+len(c.members)+len(c.teardown))
	suite.End.need(start, Blocks)
	for _, member := range c.members {
		suite.End.need(member, Blocks)
	}
	for _, last := range c.teardown {
		suite.End.need(last.node, Blocks)
	}
	return suite.End, c.sources.list()
}

// openShared finds the shared suite of a use block, and gives the container its scope.
func (b *builder) openShared(c *container, start *Node) *dsl.Block {
	shared, scope := b.e.Use(start.Scope, start.Block, start.Settings.args)
	if shared == nil {
		return nil
	}
	path := []string{shared.Label}
	for outer := c.outer; outer.suite != nil; outer = outer.outer {
		if outer.shared == nil {
			continue
		}
		if path = append(path, outer.shared.Label); outer.shared == shared {
			slices.Reverse(path)
			b.e.Faults.Add(dsl.Fault(start.Block.Span, "cycle: %s", strings.Join(path, " → ")).Advise("A shared suite cannot use itself."))
			return nil
		}
	}
	if len(path) > dsl.MaxUseDepth {
		b.e.Faults.Add(dsl.Fault(start.Block.Span, "shared suites are nested more than %d deep", dsl.MaxUseDepth).Advise("Use the inner ones directly."))
		return nil
	}
	c.shared, c.suite.Scope = shared, scope
	if file := shared.Span.File; !slices.Contains(c.unit.Sources, file) {
		c.unit.Sources = append(c.unit.Sources, file)
	}
	return shared
}
