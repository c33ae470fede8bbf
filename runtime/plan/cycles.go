package plan

import (
	"slices"
	"strings"

	"skilltest/dsl"
)

// findCycles reports each cycle that shares no node with one already reported.
func (b *builder) findCycles() {
	const (
		unseen = iota
		onPath
		done
	)
	type step struct {
		node *Node
		next int
	}
	state := make([]uint8, len(b.Nodes))
	var path []step // explicit, as a chain may be far longer than a call stack should be
	for _, root := range b.Nodes {
		if state[root.Index] == unseen {
			path, state[root.Index] = append(path, step{node: root}), onPath
		}
		for len(path) > 0 {
			top := &path[len(path)-1]
			if top.next == len(top.node.Needs) {
				state[top.node.Index], path = done, path[:len(path)-1]
				continue
			}
			earlier := b.Nodes[top.node.Needs[top.next].To]
			top.next++
			switch state[earlier.Index] {
			case unseen:
				path, state[earlier.Index] = append(path, step{node: earlier}), onPath
			case onPath:
				var cycle []*Node
				for len(cycle) == 0 || cycle[len(cycle)-1] != earlier {
					cycle, path = append(cycle, path[len(path)-1].node), path[:len(path)-1]
					state[cycle[len(cycle)-1].Index] = done
				}
				slices.Reverse(cycle)
				b.faults.Add(cycleFault(cycle))
			}
		}
	}
}

const relatedShown = 12

func cycleFault(cycle []*Node) *dsl.Diagnostic {
	fault := &dsl.Diagnostic{Hint: "Each waits for the next. Remove one of the dependencies."}
	var names []string
	var spans []dsl.Span
	for i, node := range cycle {
		next := cycle[(i+1)%len(cycle)]
		switch {
		case node.Ends != nil:
			names = append(names, node.Ends.Start.Name())
		case node.Block != nil:
			names, spans = append(names, node.Name()), append(spans, node.dependencySpan())
			if why := impliedOrder(node, next); why != "" {
				fault.Hint = "Each waits for the next. " + why
			}
		}
	}
	fault.Message = "dependency cycle: " + strings.Join(append(names, names[0]), " → ")
	fault.Span, fault.Related, fault.Instance = spans[0], spans[1:min(len(spans), relatedShown)], cycle[0].Scope.Instance()
	return fault
}

func (n *Node) dependencySpan() dsl.Span {
	if written := n.Block.Attribute("depends_on"); written != nil {
		return written.Span
	}
	return n.Span()
}

// impliedOrder explains an edge that the user did not write.
func impliedOrder(node, next *Node) string {
	edge := node.Needs[slices.IndexFunc(node.Needs, func(e Edge) bool { return int(e.To) == next.Index })]
	switch {
	case edge.Kind == Follows && node.Settings.Always:
		return "A case with always runs after all the others, so they cannot depend on it."
	case edge.Kind == Follows && len(node.Locks) > 0 && node.Opens != nil:
		return "A suite with a lock waits for all its outside dependencies before it starts."
	case edge.Kind == Waits && node.Suite != nil && node.Suite == next.Suite:
		return "A suite's cases run in written order: reorder them, or set sequential = false."
	}
	return ""
}
