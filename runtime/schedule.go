package runtime

import (
	"container/heap"
	"slices"
	"sync"

	"skilltest/runtime/plan"
)

// scheduler hands out the nodes whose dependencies have ended and whose locks
// are free, earliest first. A node that waits holds no worker.
type scheduler struct {
	*plan.Subset
	mu        sync.Mutex
	wake      sync.Cond
	ready     indexHeap
	waitsFor  []int32 // by node: dependencies that have not ended
	remaining int

	// The nodes that need node i are dependents[first[i]:first[i+1]].
	first, dependents []int32

	held   []bool    // by lock
	parked [][]int32 // by lock: the nodes that wait for it
}

// schedule calls do once for every node, with at most parallel calls at a time.
func schedule(subset *plan.Subset, parallel int, do func(*plan.Node)) {
	s := &scheduler{Subset: subset, remaining: len(subset.Nodes), held: make([]bool, subset.Locks), parked: make([][]int32, subset.Locks)}
	s.wake.L = &s.mu
	s.reverseEdges()
	for _, node := range s.Nodes {
		if len(node.Needs) == 0 {
			s.admit(node)
		}
	}
	work := func() {
		for node := s.next(nil); node != nil; node = s.next(node) {
			do(node)
		}
	}
	var workers sync.WaitGroup
	for range min(parallel, len(subset.Cases)) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
}

func (s *scheduler) reverseEdges() {
	s.waitsFor, s.first = make([]int32, len(s.Nodes)), make([]int32, len(s.Nodes)+1)
	for i, node := range s.Nodes {
		s.waitsFor[i] = int32(len(node.Needs))
		for _, edge := range node.Needs {
			s.first[edge.To]++
		}
	}
	for i := range s.Nodes {
		s.first[i+1] += s.first[i]
	}
	s.dependents = make([]int32, s.first[len(s.Nodes)])
	for i, node := range slices.Backward(s.Nodes) {
		for _, edge := range node.Needs {
			s.first[edge.To]--
			s.dependents[s.first[edge.To]] = int32(i)
		}
	}
}

// next notes that a node has ended, and waits for another. It returns nil when all have ended.
func (s *scheduler) next(ended *plan.Node) *plan.Node {
	s.mu.Lock()
	defer s.mu.Unlock()
	if ended != nil {
		s.finish(ended)
	}
	for len(s.ready) == 0 && s.remaining > 0 {
		s.wake.Wait()
	}
	if s.remaining == 0 {
		s.wake.Broadcast()
		return nil
	}
	node := s.Nodes[heap.Pop(&s.ready).(int32)]
	if len(s.ready) > 0 {
		s.wake.Signal()
	}
	return node
}

func (s *scheduler) finish(node *plan.Node) {
	s.remaining--
	switch {
	case node.Ends != nil:
		s.unlock(node.Ends.Start)
	case node.IsCase():
		s.unlock(node)
	}
	for _, dependent := range s.dependents[s.first[node.Index]:s.first[node.Index+1]] {
		if s.waitsFor[dependent]--; s.waitsFor[dependent] == 0 {
			s.admit(s.Nodes[dependent])
		}
	}
}

// admit takes all of a node's locks, or none.
func (s *scheduler) admit(node *plan.Node) {
	if s.Includes(node) {
		if i := slices.IndexFunc(node.Locks, func(lock int32) bool { return s.held[lock] }); i >= 0 {
			s.parked[node.Locks[i]] = append(s.parked[node.Locks[i]], int32(node.Index))
			return
		}
		for _, lock := range node.Locks {
			s.held[lock] = true
		}
	}
	heap.Push(&s.ready, int32(node.Index))
}

func (s *scheduler) unlock(holder *plan.Node) {
	if !s.Includes(holder) {
		return
	}
	for _, lock := range holder.Locks {
		s.held[lock] = false
	}
	for _, lock := range holder.Locks {
		for !s.held[lock] && len(s.parked[lock]) > 0 {
			waiter := s.parked[lock][0]
			s.parked[lock] = s.parked[lock][1:]
			s.admit(s.Nodes[waiter])
		}
	}
}

type indexHeap []int32

func (h indexHeap) Len() int           { return len(h) }
func (h indexHeap) Less(i, j int) bool { return h[i] < h[j] }
func (h indexHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *indexHeap) Push(index any)    { *h = append(*h, index.(int32)) }

func (h *indexHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
