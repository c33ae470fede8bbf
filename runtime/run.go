// Package runtime runs a plan: it schedules the cases, and judges what their actions observe.
package runtime

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"skilltest/dsl"
	"skilltest/runtime/plan"
	"skilltest/runtime/proc"
	"skilltest/runtime/result"
	"skilltest/runtime/secret"
)

// Options say how to run one pass over a plan.
type Options struct {
	Actions  []Action
	Runner   *proc.Runner
	Masker   *secret.Masker
	Progress Progress // may be nil
	Parallel int
	// Began is what cases' start times count from.
	Began time.Time
	// Host labels the groups that have agent cases, and their cases, in a host matrix.
	Host string

	// Running gives the addresses of services that are up already, and so are not started.
	Running map[*dsl.Resource]string

	FailFast  bool
	Update    bool // write snapshots
	AllTrials bool
	Keep      bool // leave tmp folders
	Verbose   bool // keep passing cases' evidence

	WithoutSkill map[string]bool // --ablate: the IDs, as results give them, of the cases to run without their skill
	RedoFailed   bool            // --failed
	Confirm      map[string]int  // a case's ID, as results give it → that many fresh trials, all run
	Confirmed    map[string]int  // how many such trials it has had, so that no two get one number
}

// Progress follows a run. Its methods are called from many goroutines, with text that is not yet masked.
type Progress interface {
	Started(name string)
	Finished(c *result.Case)
	// Ordered is called in written order, as soon as all earlier cases have finished.
	Ordered(c *result.Case)
}

// run is one pass.
type run struct {
	*plan.Subset
	Options
	ctx      context.Context
	actions  map[string]Action
	states   []nodeState // by node
	services *services
	scratch  scratch

	stoppedBy atomic.Pointer[cause] // --fail-fast
	begun     sync.Map              // each *plan.Unit in which a case has started
	gathered  sync.Map              // *plan.Source → the value of a for_each
	snapshots sync.Map              // the paths that this run has written

	reporting sync.Mutex
	reported  int // cases given to Progress.Ordered
}

// nodeState is how a node ended. Only its own worker writes it, before any later node reads it.
type nodeState struct {
	result *result.Case
	// blocks is why the nodes that depend on it cannot run.
	blocks *cause
	// withholds is why its saved values may not be used, other than by teardown.
	withholds *cause
	leftOut   bool
	finished  bool // guarded by reporting
	saved     []savedValue
	entries   []Entry
	suite     *suiteState // for the start of a suite
}

// suiteState is what a suite's cases share.
type suiteState struct {
	Session
	condition
	begun atomic.Bool
}

// Run makes one pass. When ctx ends, running cases stop and only teardown still starts.
// The document is neither graded nor masked.
func Run(ctx context.Context, subset *plan.Subset, options Options) *result.Document {
	r := &run{Subset: subset, Options: options, ctx: ctx, actions: map[string]Action{}, states: make([]nodeState, len(subset.Nodes))}
	for _, action := range options.Actions {
		r.actions[action.Schema().Name] = action
	}
	r.services = newServices(r)
	schedule(subset, options.Parallel, r.runNode)
	r.services.stopAll()
	doc := r.document()
	if kept := r.scratch.release(options.Keep); kept != "" {
		doc.Notes = append(doc.Notes, "tmp folders are kept in "+kept)
	}
	return doc
}

func (r *run) runNode(node *plan.Node) {
	own := &r.states[node.Index]
	switch {
	case node.IsCase() && r.Includes(node):
		(&caseRun{run: r, node: node, nodeState: own}).execute()
		r.services.release(node)
		r.report(node)
	case node.IsCase():
		own.leftOut = true
	case node.Opens != nil && r.Includes(node):
		(&caseRun{run: r, node: node, nodeState: own}).openSuite()
	case node.Ends != nil && r.Includes(node.Ends.Start):
		own.blocks, _ = r.blocker(node)
		session := &r.states[node.Ends.Start.Index].suite.Session
		r.inheritSession(session, node)
		own.entries, r.states[node.Ends.Start.Index].suite = session.Entries(), nil
	case node.Block == nil:
		own.blocks, _ = r.blocker(node)
		own.entries = r.inherited(node)
	}
}

func (r *run) report(node *plan.Node) {
	if r.Progress == nil {
		return
	}
	r.Progress.Finished(r.states[node.Index].result)
	r.reporting.Lock()
	defer r.reporting.Unlock()
	r.states[node.Index].finished = true
	for ; r.reported < len(r.Cases) && r.states[r.Cases[r.reported].Index].finished; r.reported++ {
		r.Progress.Ordered(r.states[r.Cases[r.reported].Index].result)
	}
}

// inheritSession adds what the node's dependencies remembered. Of two, the later one wins.
func (r *run) inheritSession(session *Session, node *plan.Node) {
	for i := len(node.Needs) - 1; i >= 0; i-- {
		edge := node.Needs[i]
		if entries := r.states[edge.To].entries; len(entries) > 0 && edge.Kind != plan.Follows {
			session.inherit(entries)
		}
	}
}

// inherited is what a node that remembers nothing itself hands on.
func (r *run) inherited(node *plan.Node) []Entry {
	var session Session
	r.inheritSession(&session, node)
	return session.entries
}
