package plan

import (
	"slices"
)

// tieInputs ties what cases read themselves, and then what their defaults read.
func (b *builder) tieInputs(c *container) {
	byDefault := map[string][]openInput{}
	var names []string
	for _, in := range c.inputs {
		input := &in.node.Inputs[in.index]
		if !input.FromDefault {
			b.tieInFile(c, in)
		}
		if in.inDefault {
			if byDefault[input.Name] == nil {
				names = append(names, input.Name)
			}
			byDefault[input.Name] = append(byDefault[input.Name], in)
		}
	}
	// In the savers' order, a second saver comes to need the first before its own default is weighed.
	slices.SortStableFunc(names, func(x, y string) int { return c.firstSaver(x) - c.firstSaver(y) })
	for _, name := range names {
		b.tieDefault(c, name, byDefault[name])
	}
	for _, in := range c.inputs {
		in.node.Inputs = slices.DeleteFunc(in.node.Inputs, func(input Input) bool { return input.Source == nil })
	}
}

func (c *container) firstSaver(name string) int {
	if source := c.sources.byName[name]; source != nil {
		return source.savers[0].Index
	}
	return -1
}

// tieDefault applies a default that reads a saved name to all but the cases that save it, and what those need.
func (b *builder) tieDefault(c *container, name string, readers []openInput) {
	saves, needed := map[*Node]bool{}, map[*Node]bool{}
	if source := c.sources.byName[name]; source != nil {
		for saver := range source.Cases {
			saves[saver] = true
			b.markNeeded(saver, needed)
		}
	}
	for _, in := range readers {
		input := &in.node.Inputs[in.index]
		hasEarlierSaver := input.Source != nil && input.FromDefault
		switch {
		case saves[in.node] || needed[in.node] && !hasEarlierSaver && input.FromDefault:
			uses := *in.node.Uses
			uses.Omitted = append(slices.Clip(uses.Omitted), name)
			if in.node.Uses = &uses; input.FromDefault {
				input.Source = nil
			}
		case input.FromDefault:
			b.tieInFile(c, in)
		}
	}
}

func (b *builder) markNeeded(from *Node, needed map[*Node]bool) {
	for stack := []*Node{from}; len(stack) > 0; {
		node := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, edge := range node.Needs {
			if earlier := b.Nodes[edge.To]; !needed[earlier] {
				needed[earlier], stack = true, append(stack, earlier)
			}
		}
	}
}
