package plan

import "slices"

// closure adds to the roots what they need: dependencies, the earlier cases of their suites, and teardown.
func (p *Plan) closure(roots []*Node, skipTags []string) *Subset {
	s := &Subset{Plan: p, included: make([]bool, len(p.Nodes)), SkipTags: skipTags}
	visited, touched := make([]bool, len(p.Nodes)), map[*Unit]bool{}
	for len(roots) > 0 {
		for _, root := range roots {
			s.include(root, visited, touched)
		}
		roots = s.dueTeardown(visited, touched)
	}
	for _, node := range p.Nodes {
		if node.IsCase() && s.Includes(node) {
			s.Cases = append(s.Cases, node)
		}
	}
	return s
}

func (s *Subset) include(root *Node, visited []bool, touched map[*Unit]bool) {
	for stack := []*Node{root}; len(stack) > 0; {
		node := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; visited[node.Index] {
			continue
		}
		visited[node.Index] = true
		barred := node.IsCase() && node.hasTag(s.SkipTags)
		s.included[node.Index] = !barred
		for unit := node.Unit; unit != nil && !barred && !touched[unit]; unit = unit.Parent {
			touched[unit] = true
		}
		for _, edge := range node.Needs {
			earlier := s.Nodes[edge.To]
			// Past a case that must not run, only its suite's order goes on.
			if edge.Kind != Follows && !visited[edge.To] && (!barred || earlier.Suite == node.Suite) {
				stack = append(stack, earlier)
			}
		}
	}
}

// dueTeardown finds the always cases of the suites and files that run, unless all that they clean up after is left out.
func (s *Subset) dueTeardown(visited []bool, touched map[*Unit]bool) []*Node {
	runs := map[*Source]bool{}
	sourceRuns := func(input Input) bool {
		if _, known := runs[input.Source]; !known {
			runs[input.Source] = !input.Source.eachCase(func(saver *Node) bool { return !s.Includes(saver) })
		}
		return !input.FromDefault && runs[input.Source]
	}
	var due []*Node
	for _, node := range s.Nodes {
		if visited[node.Index] || !node.IsCase() || !node.Settings.Always {
			continue
		}
		ownerRuns := node.Suite == nil && touched[node.Unit] || node.Suite != nil && s.Includes(node.Suite.Start)
		needsValues := slices.ContainsFunc(node.Inputs, func(input Input) bool { return input.Required && !input.FromDefault })
		if ownerRuns && (!needsValues || slices.ContainsFunc(node.Inputs, sourceRuns)) {
			due = append(due, node)
		}
	}
	return due
}
