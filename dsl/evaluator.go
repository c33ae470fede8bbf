package dsl

import (
	"slices"
)

// Live gives the values that exist only during a run. A site is nil for the case
// itself, or the scope of the shared suite whose `with` is being evaluated.
type Live interface {
	Saved(site *Scope, name string) (any, bool)
	Tmp(site *Scope) (string, error)
	Service(service *Resource) (Address, error)
}

// Address is where a service listens.
type Address struct {
	URL  string
	Port int
}

// Evaluator evaluates blocks for one case at a time. Without Live it works
// before the run: it checks names, gathers Reads, and leaves late values unknown.
type Evaluator struct {
	Live Live
	// Omitted are the saved names whose defaults do not apply to the case.
	Omitted []string
	// Self is the service being evaluated.
	Self *Address
	// NamesOnly is for a case that will not run, and so may lack its inputs.
	NamesOnly bool

	Reads  Reads
	Faults Diagnostics

	spec         *Spec
	lenient      bool // a missing input is unknown, not a fault
	placeholders bool // tmp and services have stand-in values
	inDefault    bool
}

// NewEvaluator returns an evaluator for the run, or with nil for the time before it.
func (s *Spec) NewEvaluator(live Live) *Evaluator { return &Evaluator{spec: s, Live: live} }

// Reads is what a case needs from the run.
type Reads struct {
	Saved    []SavedRead
	Services []*Resource
	Tmp      bool
}

// SavedRead is one use of a saved value.
type SavedRead struct {
	Name        string
	Site        *Scope
	Span        Span
	Soft        bool // it may be absent
	FromDefault bool
}

// Any reports whether anything is read.
func (r *Reads) Any() bool { return len(r.Saved) > 0 || len(r.Services) > 0 || r.Tmp }

func (r *Reads) addSaved(read SavedRead) {
	// Locals that build on one another would otherwise multiply their reads.
	if !slices.Contains(r.Saved, read) {
		r.Saved = append(r.Saved, read)
	}
}

// AddService notes a service and those that it needs.
func (r *Reads) AddService(service *Resource) {
	if !slices.Contains(r.Services, service) {
		r.Services = append(r.Services, service)
		for _, needed := range service.Services {
			r.AddService(needed)
		}
	}
}

// note checks that each reference names something, and adds to e.Reads.
func (e *Evaluator) note(refs []ref, scope *Scope) bool {
	before := len(e.Faults)
	for _, head := range refs {
		switch head.root {
		case rootSaved:
			e.Reads.addSaved(SavedRead{Name: head.name, Span: head.span, Soft: head.soft, FromDefault: e.inDefault})
		case rootTmp:
			e.Reads.Tmp = true
		case rootVar, rootLocal:
			e.noteBinding(head, scope)
		case rootService:
			e.NoteService(scope, head.name, head.span)
		case rootEach:
			if scope.Each == nil {
				e.Faults.Add(Fault(head.span, "each has no value here").Advise("It exists inside a case, suite or use that has for_each."))
			}
		case rootSelf:
			if e.Self == nil {
				e.Faults.Add(Fault(head.span, "self has no value here").Advise("It exists inside a service block. Elsewhere write service.NAME.%s.", head.name))
			}
		}
	}
	return len(e.Faults) == before
}

func (e *Evaluator) noteBinding(head ref, scope *Scope) {
	named := scope.binding(head.root, head.name)
	if named == nil {
		fault := Fault(head.span, "unknown local %q", head.name).Advise("Declare it in a locals block.")
		if head.root == rootVar {
			fault = Fault(head.span, "unknown variable %q", head.name).Advise(`Declare it with variable "%s" {}.`, head.name)
		}
		e.Faults.Add(fault.Suggest(head.name, scope.bindingNames(head.root)))
		return
	}
	if !named.noted { // only read once the run has begun
		named.noted = true
	}
	named.prepare(e.spec)
	for _, read := range named.reads.Saved {
		read.Soft, read.FromDefault = read.Soft || head.soft, e.inDefault
		e.Reads.addSaved(read)
	}
	for _, service := range named.reads.Services {
		e.Reads.AddService(service)
	}
	e.Reads.Tmp = e.Reads.Tmp || named.reads.Tmp
}

// NoteService adds a service to e.Reads, or a fault if there is none of that name.
func (e *Evaluator) NoteService(scope *Scope, label string, at Span) {
	service := scope.Resource(ServiceKind, label)
	if service == nil {
		e.Faults.Add(unknownResource(scope, ServiceKind, label, at))
		return
	}
	service.prepare(e.spec)
	e.Reads.AddService(service)
}

func unknownResource(scope *Scope, kind, label string, at Span) *Diagnostic {
	return Fault(at, "unknown %s %q", kind, label).
		Advise(`Declare it with %s "%s" { … }, here or in %s.`, kind, label, ConfigName).Suggest(label, scope.ResourceNames(kind))
}

func (e *Evaluator) noteBlock(scope *Scope, block *Block) {
	for _, attribute := range block.Attrs {
		e.note(attribute.refs, scope)
	}
	for _, nested := range block.Blocks {
		e.noteBlock(scope, nested)
	}
}
