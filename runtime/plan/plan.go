// Package plan turns a spec into an immutable DAG of cases.
package plan

import (
	"skilltest/dsl"
)

// Plan is the graph of a run. Its cases stand in written order.
type Plan struct {
	Spec   *dsl.Spec
	Nodes  []*Node
	Groups []*Group
	Locks  int // the number of distinct locks
}

// Node is a case, the start of a suite, or a join that only waits for others.
type Node struct {
	Index int
	ID    string // FILE:NAME; empty for a join
	Unit  *Unit
	Suite *Suite // the nearest that holds it, or nil
	Opens *Suite // for the start of a suite
	Ends  *Suite // for the join at a suite's end
	Needs []Edge

	Block    *dsl.Block // the case, suite or use block
	Scope    *dsl.Scope
	Settings *Settings
	Inputs   []Input
	Locks    []int32 // taken all at once
	*Uses
}

// Uses is what a case needs beside other cases. Cases that need the same share one.
type Uses struct {
	Services []*dsl.Resource
	// ForFallback is how many of the last Services only the fallback reads.
	ForFallback int
	Tmp         bool
	// Omitted are the saved names whose defaults do not apply to the case.
	Omitted []string
}

// Edge says that a node comes after another.
type Edge struct {
	To   int32
	Kind EdgeKind
}

// EdgeKind says how strongly a node is tied to an earlier one.
type EdgeKind uint8

const (
	Blocks  EdgeKind = iota // its failure keeps the node from running
	Waits                   // it only comes first, but a selection brings it along
	Follows                 // it only comes first
)

// Suite is one instance of a suite or of a use block.
type Suite struct {
	Parent     *Suite
	Start, End *Node
	Scope      *dsl.Scope // inside it
}

// Unit is a file, or the house suites of one skill.
type Unit struct {
	ID     string
	File   *dsl.File // for house suites, the skill's nearest skilltest.hcl
	Parent *Unit     // that of the nearest skilltest.hcl
	Group  *Group
	// Inherited cases run only when others need them.
	Inherited bool
	// Sources are the files of the shared suites that it uses.
	Sources []*dsl.File
}

// Input is a saved value that a node reads.
type Input struct {
	Name   string
	Site   *dsl.Scope
	Source *Source
	// Required and InCondition are set if the case, or its `when`, cannot do without it.
	Required, InCondition bool
	FromDefault           bool
}

// IsCase reports whether the node is a case.
func (n *Node) IsCase() bool { return n.Block != nil && n.Block.Case != nil }

// Name is the case's or suite's name within its file.
func (n *Node) Name() string { return n.ID[len(n.Unit.ID)+1:] }

// Action is the name of the case's action, or "".
func (n *Node) Action() string {
	if kind := n.Block.Case.Kind; kind != nil {
		return kind.Name
	}
	return ""
}

// HasTrials reports whether the node is a case whose outcome varies from run to run.
func (n *Node) HasTrials() bool {
	if !n.IsCase() {
		return false
	}
	c := n.Block.Case
	return c.Kind != nil && c.Kind.Trials || c.Fallback != nil && c.Fallback.Kind != nil && c.Fallback.Kind.Trials
}

// Trials returns the number of trials of an agent case, and how many must pass.
func (n *Node) Trials() (trials, minPass int) {
	switch trials = n.Settings.Trials; {
	case trials > 0:
	case n.Block.Case.SaveAs != nil || n.Settings.Attempts > 1 || len(n.Services) > 0:
		trials = 1
	default:
		trials = 3
	}
	if minPass = n.Settings.MinPass; minPass == 0 {
		minPass = trials/2 + 1
	}
	return trials, minPass
}

// Span is where the node is written. For a trigger case, that is its query.
func (n *Node) Span() dsl.Span {
	if n.IsCase() && n.Block.Case.Trigger != "" {
		return n.Block.Attribute("for_each").Element(n.Scope.Each.Index)
	}
	return n.Block.Span
}

// Via lists the use blocks that led to the node, innermost first.
func (n *Node) Via() []dsl.Span { return n.Suite.via() }

func (s *Suite) via() []dsl.Span {
	var spans []dsl.Span
	for ; s != nil; s = s.Parent {
		if s.Start.Block.Kind() == "use" {
			spans = append(spans, s.Start.Block.Span)
		}
	}
	return spans
}

// Holds reports whether the node is inside the suite, at any depth.
func (s *Suite) Holds(n *Node) bool {
	for inner := n.Suite; inner != nil; inner = inner.Parent {
		if inner == s {
			return true
		}
	}
	return false
}

// Peek evaluates a case's action and checks as far as they are known before the run.
func (p *Plan) Peek(n *Node) (action, expect *dsl.Args) {
	e := p.Spec.NewEvaluator(nil)
	e.Omitted = n.Omitted
	return e.Action(n.Scope, &n.Block.Case.Step), e.Expect(n.Scope, &n.Block.Case.Step)
}

// Files lists the specs that the unit's cases are made from. Each one's Inputs are what it names.
func (u *Unit) Files() []*dsl.File {
	var files []*dsl.File
	for _, file := range append([]*dsl.File{u.File}, u.Sources...) {
		for ; file != nil; file = file.Parent {
			files = append(files, file)
		}
	}
	return files
}
