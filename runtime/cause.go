package runtime

import (
	"fmt"

	"skilltest/runtime/plan"
	"skilltest/runtime/result"
)

// cause is the case that keeps others from running.
type cause struct {
	node   *plan.Node
	status result.Status
	// uncounted is set for an optional case's failure, and for a case that was left out.
	uncounted bool
}

// weight orders causes, so that a case blocked twice counts as the worse.
func (c *cause) weight() int {
	switch {
	case c == nil:
		return 0
	case c.uncounted:
		return 1
	}
	return map[result.Status]int{result.Pending: 2, result.Error: 3, result.Fail: 4}[c.status]
}

// blocker returns the worst cause among a node's dependencies, and the dependency that has it.
func (r *run) blocker(node *plan.Node) (worst *cause, through *plan.Node) {
	for _, edge := range node.Needs {
		if blocks := r.states[edge.To].blocks; blocks != nil && edge.Kind == plan.Blocks && blocks.weight() > worst.weight() {
			worst, through = blocks, r.Nodes[edge.To]
		}
	}
	return worst, through
}

func (c *cause) describe(from *plan.Node) string {
	ended := map[result.Status]string{
		result.Fail: "failed", result.Error: "had an error", result.Pending: "is pending", result.Skip: "was left out",
		result.Pass: "did not save it",
	}[c.status]
	return nameFrom(from, c.node) + " " + ended
}

// explain says why a case cannot run, naming its own dependency and the first cause.
func (c *cause) explain(blocked, through *plan.Node) string {
	if through != nil && through.Ends != nil {
		through = through.Ends.Start
	}
	if through == nil || through == c.node || through.Block == nil || through.Opens != nil && through.Opens.Holds(blocked) {
		return "blocked: " + c.describe(blocked)
	}
	return fmt.Sprintf("blocked: it needs %s, and %s", nameFrom(blocked, through), c.describe(blocked))
}

func nameFrom(from, node *plan.Node) string {
	if node.Unit == from.Unit {
		return node.Name()
	}
	return node.ID
}
