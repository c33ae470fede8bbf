package plan

import "skilltest/dsl"

// teardown is an always case. It sees what every other case of its container saves, wherever it is written.
type teardown struct {
	node        *Node
	reads       []dsl.SavedRead
	inCondition int
	saves       []*Source
}

func (b *builder) finishTeardown(c *container) {
	for _, last := range c.teardown {
		b.addInputs(c, last.node, last.reads, last.inCondition)
		c.add(last.saves)
	}
}

// orderTeardown puts a container's teardown after these nodes.
func (b *builder) orderTeardown(c *container, others []*Node) {
	if len(c.teardown) == 0 {
		return
	}
	after := b.join(c, others...)
	for _, last := range c.teardown {
		last.node.need(after, Follows)
		if c.sequential {
			after = last.node
		}
	}
}

// orderFileTeardown puts each file's teardown after the file, and that of a skilltest.hcl after all that is below it.
func (b *builder) orderFileTeardown(units []*container) {
	below := map[*container][]*Node{}
	for _, c := range units {
		for config := c.outer; config != nil; config = config.outer {
			if len(config.teardown) > 0 {
				below[config] = append(below[config], c.members...)
				for _, last := range c.teardown {
					below[config] = append(below[config], last.node)
				}
			}
		}
	}
	for _, c := range units {
		b.orderTeardown(c, append(below[c], c.members...))
	}
}
