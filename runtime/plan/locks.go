package plan

import "slices"

// lockKey is a lock as one level sees it. Inside a suite that holds a lock, that
// name is a new lock among the suite's own members.
type lockKey struct {
	holder *Suite
	name   any // a user's string, or a service
}

// assignLocks gives each node its locks. Nothing can deadlock: a suite with a
// lock first waits for everything outside it that its members need, and then
// takes its members' locks together with its own, so no holder ever waits for
// what another holder has.
func (b *builder) assignLocks() {
	ids := map[lockKey]int32{}
	take := func(node *Node, name any) {
		key := lockKey{node.Suite.holder(), name}
		if _, known := ids[key]; !known {
			ids[key] = int32(len(ids))
		}
		if !slices.Contains(node.Locks, ids[key]) {
			node.Locks = append(node.Locks, ids[key])
		}
	}
	for _, node := range b.Nodes {
		for _, name := range node.lockNames() {
			take(node, name)
			for holder := node.Suite.holder(); holder != nil; holder = holder.Parent.holder() {
				take(holder.Start, name)
			}
		}
	}
	if b.Locks = len(ids); b.Locks > 0 {
		b.hoistOutsideNeeds()
	}
}

func (n *Node) lockNames() []any {
	if n.Block == nil {
		return nil
	}
	var names []any
	for _, name := range n.Settings.LockNames {
		names = append(names, name)
	}
	if n.HasTrials() { // trials that share a service run one at a time
		for _, service := range n.Services {
			names = append(names, service)
		}
	}
	return names
}

// holder returns the nearest suite, from this one outwards, that has a lock of its own.
func (s *Suite) holder() *Suite {
	for s != nil && len(s.Start.Settings.LockNames) == 0 {
		s = s.Parent
	}
	return s
}

func (b *builder) hoistOutsideNeeds() {
	hoisted := map[[2]*Node]bool{}
	for _, node := range b.Nodes {
		for holder := node.Suite.holder(); holder != nil; holder = holder.Parent.holder() {
			for _, edge := range node.Needs {
				earlier := b.Nodes[edge.To]
				if pair := [2]*Node{holder.Start, earlier}; earlier != holder.Start && !holder.Holds(earlier) && !hoisted[pair] {
					hoisted[pair] = true
					holder.Start.need(earlier, Follows)
				}
			}
		}
	}
}
