package plan

import (
	"path/filepath"
	"slices"

	"skilltest/dsl"
)

type builder struct {
	*Plan
	e       *dsl.Evaluator
	faults  dsl.Diagnostics
	figures []string

	files          map[*dsl.File]*container
	groups         map[groupKey]*Group
	sharedSettings map[settingsKey]*Settings
	lastUses       *Uses
	size           int // cases and suites
	hints          int // searches for a nearest name
}

// container is a file or a suite while its members are being added.
type container struct {
	*links
	outer    *container // for a suite, what holds it; for a file, its skilltest.hcl
	suite    *Suite
	shared   *dsl.Block // for a use block's instance
	prefix   string     // of its members' IDs
	settings *Settings
	services []*dsl.Resource // from depends_on, its own and its outer suites'
	leftOut  bool            // known not to run

	sequential bool
	previous   *Node   // the last member
	guard      *Node   // fails if any abort_on_failure case so far does
	members    []*Node // cases and the ends of suites, apart from teardown
	teardown   []teardown
	sources    sources
}

// Build expands the spec and links its cases. Figures are the names that a gate's require may read.
// It returns every fault of the spec, those of loading included, and then no plan.
func Build(spec *dsl.Spec, figures []string) (*Plan, dsl.Diagnostics) {
	b := &builder{
		Plan: &Plan{Spec: spec}, e: spec.NewEvaluator(nil), figures: figures, lastUses: &Uses{},
		files: map[*dsl.File]*container{}, groups: map[groupKey]*Group{}, sharedSettings: map[settingsKey]*Settings{},
	}
	var units []*container
	skillUses := spec.SkillUses()
	for _, file := range spec.Files {
		for len(skillUses) > 0 && comesBefore(skillUses[0], file) {
			units, skillUses = append(units, b.addSkillUses(skillUses[0])), skillUses[1:]
		}
		if file.Body != nil {
			units = append(units, b.addFile(file))
		}
	}
	for _, uses := range skillUses {
		units = append(units, b.addSkillUses(uses))
	}
	b.orderFileTeardown(units)
	b.assignLocks()
	b.findCycles()
	b.nameGroups()
	if faults := spec.Finish(b.faults); len(faults) > 0 {
		return nil, faults
	}
	return b.Plan, nil
}

// comesBefore puts a skill's house suites after its own skilltest.hcl and before its other specs.
func comesBefore(uses dsl.SkillUse, file *dsl.File) bool {
	return dsl.ComparePaths(uses.Skill.Dir+string(filepath.Separator), file.Path) < 0 ||
		uses.Skill.Dir == file.Dir && !file.Config
}

func (b *builder) newUnit(id string, file, config *dsl.File, scope *dsl.Scope) *container {
	unit := &Unit{ID: id, File: file, Group: b.groupOf(file, scope)}
	c := &container{links: &links{unit: unit, named: map[handleKey]*handle{}}, outer: b.files[config], prefix: id + ":", settings: &Settings{}}
	if c.outer != nil {
		unit.Parent = c.outer.unit
	}
	c.file = c
	return c
}

func (b *builder) addFile(file *dsl.File) *container {
	c := b.newUnit(file.ID, file, file.Parent, file.Scope)
	c.unit.Inherited = file.Inherited
	if file.Config {
		b.files[file] = c
	}
	for _, block := range file.Body.Blocks {
		if !file.Config || !b.Spec.ForEachSkill(file.Scope, block) {
			b.addMember(c, block, file.Scope)
		}
	}
	b.finishUnit(c)
	return c
}

func (b *builder) addSkillUses(uses dsl.SkillUse) *container {
	c := b.newUnit(uses.ID, uses.Config, uses.Config, uses.Uses[0].Scope)
	c.isHouse = true
	for _, use := range uses.Uses {
		b.addMember(c, use.Block, use.Scope)
	}
	b.finishUnit(c)
	return c
}

func (b *builder) finishUnit(c *container) {
	b.finishTeardown(c)
	if b.size <= dsl.MaxCases {
		b.link(c)
	}
	if !c.unit.File.Config || c.isHouse {
		c.links, c.sources = &links{unit: c.unit}, sources{} // only a skilltest.hcl's names are asked for again
	}
}

func (b *builder) newNode(c *container) *Node {
	node := &Node{Index: len(b.Nodes), Unit: c.unit, Suite: c.suite}
	b.Nodes = append(b.Nodes, node)
	return node
}

// join returns a node that ends when all of these have, and fails if any does.
func (b *builder) join(c *container, nodes ...*Node) *Node {
	if nodes = slices.DeleteFunc(slices.Clone(nodes), func(n *Node) bool { return n == nil }); len(nodes) == 1 {
		return nodes[0]
	}
	joined := b.newNode(c)
	joined.Needs = make([]Edge, 0, len(nodes))
	for _, node := range nodes {
		joined.need(node, Blocks)
	}
	return joined
}

func (n *Node) need(earlier *Node, kind EdgeKind) {
	if earlier == nil {
		return
	}
	// Repeats are harmless, and the likely ones are among the last few.
	for i := max(0, len(n.Needs)-4); i < len(n.Needs); i++ {
		if n.Needs[i].To == int32(earlier.Index) {
			n.Needs[i].Kind = min(n.Needs[i].Kind, kind)
			return
		}
	}
	n.Needs = append(n.Needs, Edge{int32(earlier.Index), kind})
}

// maxHints bounds the searches for a nearest name, each of which reads every name of a file.
const maxHints = 100

func (b *builder) mayHint() bool {
	b.hints++
	return b.hints <= maxHints
}

// flush takes the evaluator's faults, and says which instance and which use blocks led to them.
func (b *builder) flush(suite *Suite, scope *dsl.Scope) {
	for _, fault := range b.e.Faults {
		placed := *fault
		placed.Related = slices.Concat(fault.Related, suite.via())
		if placed.Instance = scope.Each; scope.Each != nil && len(b.faults) > 1000 {
			if slices.ContainsFunc(b.faults[len(b.faults)-50:], func(d *dsl.Diagnostic) bool { return d.Span == placed.Span }) {
				continue // one of many rows that are all wrong
			}
		}
		b.faults.Add(&placed)
	}
	b.e.Faults = b.e.Faults[:0]
}
