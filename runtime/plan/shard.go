package plan

import (
	"cmp"
	"slices"
)

// trialWeight is how many other cases one agent case is taken to cost.
const trialWeight = 100

// piece is a top-level case or suite, or several that depend on one another.
type piece struct {
	into   *piece
	cases  []*Node
	weight int
}

func (p *piece) whole() *piece {
	for p.into != nil {
		p = p.into
	}
	return p
}

// shard returns the cases of one shard. It depends only on the plan, so every machine deals alike.
func (s *Subset) shard(index, total int) []*Node {
	pieces := s.pieces(total)
	slices.SortStableFunc(pieces, func(a, b *piece) int { return cmp.Compare(b.weight, a.weight) })
	loads := make([]int, min(total, len(pieces)))
	var cases []*Node
	for _, dealt := range pieces {
		lightest := slices.Index(loads, slices.Min(loads))
		if loads[lightest] += dealt.weight; lightest == index-1 {
			cases = append(cases, dealt.cases...)
		}
	}
	return cases
}

// pieces keeps dependent cases together while they fit one shard's share, since apart they would run twice.
func (s *Subset) pieces(total int) []*piece {
	var pieces []*piece
	byTop, sum := map[*Node]*piece{}, 0
	for _, node := range s.dealtCases() {
		top := node.top()
		if byTop[top] == nil {
			byTop[top] = &piece{}
			pieces = append(pieces, byTop[top])
		}
		weight := 1
		if node.HasTrials() {
			weight = trialWeight
		}
		byTop[top].cases, byTop[top].weight, sum = append(byTop[top].cases, node), byTop[top].weight+weight, sum+weight
	}
	for _, node := range s.Nodes {
		for _, edge := range node.Needs {
			own, other := byTop[node.top()], byTop[s.Nodes[edge.To].top()]
			if edge.Kind == Follows || own == nil || other == nil {
				continue
			}
			if own, other = own.whole(), other.whole(); own != other && (own.weight+other.weight-1)*total < sum {
				if len(own.cases) > len(other.cases) { // so that a long chain is not copied at every link
					own, other = other, own
				}
				own.into, other.cases, other.weight = other, append(other.cases, own.cases...), other.weight+own.weight
			}
		}
	}
	return slices.DeleteFunc(pieces, func(p *piece) bool { return p.into != nil })
}

// dealtCases leaves out a file's teardown and skilltest.hcl's cases where other cases bring them along anyway.
func (s *Subset) dealtCases() []*Node {
	follows := func(n *Node) bool {
		return n.Suite == nil && n.Settings.Always || n.Unit.File.Config && n.Unit.ID == n.Unit.File.ID
	}
	broughtAlong := s.closure(slices.DeleteFunc(slices.Clone(s.Cases), follows), s.SkipTags)
	return slices.DeleteFunc(slices.Clone(s.Cases), func(n *Node) bool { return follows(n) && broughtAlong.Includes(n) })
}

// top returns the node that stands for the top-level case or suite that holds this one.
func (n *Node) top() *Node {
	if n.Ends != nil {
		n = n.Ends.Start
	}
	for n.Suite != nil {
		n = n.Suite.Start
	}
	return n
}
