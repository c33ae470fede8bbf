package dsl

import (
	"maps"
	"slices"

	"skilltest/dsl/skill"
)

// Scope is what an expression at one place can name. Scopes are small and never change.
type Scope struct {
	*declarations
	Each     *Each
	skill    *knownSkill
	defaults *layer
	user     *Scope // where the enclosing shared suite is used
}

// declarations are those of one file or suite.
type declarations struct {
	outer     *declarations
	bindings  map[name]*binding
	resources []*Resource
	shared    []*Block
	file      *File
}

type name struct{ root, name string }

// layer is a block together with the scope in which it is written.
type layer struct {
	block *Block
	scope *Scope
	outer *layer
	// forRun marks the defaults of a skilltest.hcl, in which uuid() and timestamp() are drawn once.
	forRun bool
}

// Skill returns the skill that the scope's cases test, or nil.
func (s *Scope) Skill() *skill.Skill {
	if s.skill == nil {
		return nil
	}
	return s.skill.Skill
}

// WithEach returns the scope of one for_each instance.
func (s *Scope) WithEach(each *Each) *Scope {
	instance := *s
	instance.Each = each
	return &instance
}

func (s *Scope) binding(root, id string) *binding {
	for d := s.declarations; d != nil; d = d.outer {
		if found := d.bindings[name{root, id}]; found != nil {
			return found
		}
	}
	return nil
}

func (s *Scope) bindingNames(root string) []string {
	var names []string
	for d := s.declarations; d != nil; d = d.outer {
		for key := range maps.Keys(d.bindings) {
			if key.root == root {
				names = append(names, key.name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Resources lists the visible blocks of a kind, nearest first. A shared suite sees
// its own services before its user's, but the user's hosts and servers first.
func (s *Scope) Resources(kind string) []*Resource {
	var own, users []*Resource
	for d := s.declarations; d != nil; d = d.outer {
		own = appendUnseen(own, d.resources, kind)
	}
	if s.user != nil {
		users = s.user.Resources(kind)
	}
	if kind == ServiceKind {
		return appendUnseen(own, users, kind)
	}
	return appendUnseen(users, own, kind)
}

func appendUnseen(seen, more []*Resource, kind string) []*Resource {
	for _, resource := range more {
		if resource.Kind() == kind && !slices.ContainsFunc(seen, func(r *Resource) bool { return r.Label == resource.Label }) {
			seen = append(seen, resource)
		}
	}
	return seen
}

// Resource returns the nearest block of that kind and name, or nil.
func (s *Scope) Resource(kind, label string) *Resource {
	for _, resource := range s.Resources(kind) {
		if resource.Label == label {
			return resource
		}
	}
	return nil
}

// ResourceNames lists the names of Resources.
func (s *Scope) ResourceNames(kind string) []string {
	var names []string
	for _, resource := range s.Resources(kind) {
		names = append(names, resource.Label)
	}
	return names
}

// Enter returns the scope inside a suite.
func (s *Spec) Enter(outer *Scope, suite *Block) *Scope {
	if suite.Block("locals") == nil && suite.Block("defaults") == nil {
		return outer
	}
	inner := *outer
	s.declare(&inner, suite)
	s.settle(&inner)
	return &inner
}

// declare adds a block's declarations to a new scope. Variables are bound by the caller.
func (s *Spec) declare(scope *Scope, owner *Block) {
	scope.declarations = &declarations{outer: scope.declarations, file: owner.Span.File}
	for _, block := range owner.Blocks {
		switch kind := block.Kind(); {
		case kind == "locals":
			for _, local := range block.Attrs {
				s.bind(scope, &binding{name: name{rootLocal, local.Attr.Name}, formula: local.formula, at: local.Span, scope: scope})
			}
		case kind == "defaults":
			scope.defaults = &layer{block, scope, scope.defaults, scope.file.Config && owner == scope.file.Body}
		case kind == "shared":
			scope.shared = append(scope.shared, block)
		case s.Grammar.isResource(kind):
			scope.resources = append(scope.resources, &Resource{Block: block, Scope: scope})
		}
	}
}

func (s *Spec) bind(scope *Scope, made *binding) {
	if earlier := scope.bindings[made.name]; earlier != nil {
		s.report(Fault(made.at, "repeated local %q", made.name.name).Advise("Give each a name of its own.").See(earlier.at))
		return
	}
	if scope.bindings == nil {
		scope.bindings = map[name]*binding{}
	}
	scope.bindings[made.name] = made
	s.bindings = append(s.bindings, made)
}

// settle checks the names in a new scope's defaults and resources, whether or not a case uses them.
func (s *Spec) settle(scope *Scope) {
	if scope.defaults != nil && scope.defaults.scope == scope {
		e := s.NewEvaluator(nil)
		e.noteBlock(scope, scope.defaults.block)
		s.report(e.Faults...)
	}
	for _, resource := range scope.resources {
		resource.prepare(s)
	}
}

// Instance returns the scope's for_each element, or nil. The scope may be nil.
func (s *Scope) Instance() *Each {
	if s == nil {
		return nil
	}
	return s.Each
}
