package matchers

import (
	"context"
	"errors"
)

// search is one evaluation of a path. The library drops errors, so the first is kept here.
type search struct {
	run  *run
	root any
	err  error
}

// all runs what follows p's keys.
func (s *search) all(p *path, from any) []any {
	found, _ := p.search(context.Background(), pathNode{search: s, value: from})
	nodes := found.([]any)
	for i, node := range nodes {
		nodes[i] = node.(pathNode).value
	}
	return nodes
}

// step is lookUp as the standard has it: a key of the wrong type finds nothing.
func (s *search) step(v, key any) (any, bool) {
	part, found, err := lookUp(v, key)
	if _, misfits := errors.AsType[*keyMisfit](err); !misfits {
		s.fail(err)
	}
	return part, found && s.afford(1)
}

func (s *search) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

func (s *search) afford(steps int) bool {
	s.fail(s.run.spend(steps))
	return s.err == nil
}

var errNoNode = errors.New("nothing is here")

// pathNode shows any value to the library as a jsonpath.Object, so that it stays lazy and in order.
type pathNode struct {
	search *search
	value  any
}

func (n pathNode) child(v any) pathNode { return pathNode{n.search, v} }

func (n pathNode) SelectGVal(_ context.Context, key string) (any, error) {
	part, found := n.search.step(n.value, key)
	if !found {
		return nil, errNoNode
	}
	return n.child(part), nil
}

func (n pathNode) ForEach(visit func(key string, v any)) {
	for _, part := range n.children() {
		if !n.search.afford(4) {
			return
		}
		visit("", n.child(part))
	}
}

func (n pathNode) children() []any {
	parts := n.value
	if kindOf(parts) == objectKind {
		parts = open(parts).(*Object).values
	} else if kindOf(parts) != listKind {
		return nil
	}
	items, err := n.search.run.items(parts)
	n.search.fail(err)
	return items
}

// containers lists n and the lists and objects below it, each before its own parts.
func (n pathNode) containers() any { return n.appendContainers(nil, 0) }

func (n pathNode) appendContainers(found []any, depth int) []any {
	if depth > maxDepth {
		n.search.fail(errTooDeep)
	}
	if k := kindOf(n.value); k != listKind && k != objectKind || !n.search.afford(4) {
		return found
	}
	found = append(found, n)
	for _, part := range n.children() {
		found = n.child(part).appendContainers(found, depth+1)
	}
	return found
}

// pick appends the nodes that one selector finds in n.
func (n pathNode) pick(s selector, picked []any) []any {
	var parts []any
	switch x := s.(type) {
	case wildcard, filter:
		parts = n.children()
	case slicer:
		parts = x.of(asSequence(n.value))
	default:
		if part, found := n.search.step(n.value, x); found {
			parts = []any{part}
		}
	}
	test, filters := s.(filter)
	for _, part := range parts {
		if n.search.afford(4) && (!filters || test(n.search, part)) {
			picked = append(picked, n.child(part))
		}
	}
	return picked
}

func (s slicer) of(list sequence) (parts []any) {
	if list == nil || s.step == 0 {
		return nil
	}
	size := list.count()
	least, most := 0, size
	from, to := least, most
	if s.step < 0 {
		least, most = -1, size-1
		from, to = most, least
	}
	if s.from != nil {
		from = clampIndex(*s.from, size, least, most)
	}
	if s.to != nil {
		to = clampIndex(*s.to, size, least, most)
	}
	for i := from; s.step > 0 && i < to || s.step < 0 && i > to; i += s.step {
		parts = append(parts, list.at(i))
	}
	return parts
}
