package dsl

import (
	"encoding/json"
	"slices"
	"strconv"

	"skilltest/matchers"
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
func (e *Evaluator) note(refs []ref, scope *Scope, soft bool) bool {
	before := len(e.Faults)
	for _, head := range refs {
		switch head.root {
		case rootSaved:
			e.Reads.addSaved(SavedRead{Name: head.name, Span: head.span, Soft: soft || head.soft, FromDefault: e.inDefault})
		case rootTmp:
			e.Reads.Tmp = true
		case rootVar, rootLocal:
			e.noteBinding(head, scope, soft || head.soft)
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

func (e *Evaluator) noteBinding(head ref, scope *Scope, soft bool) {
	named := scope.binding(head.root, head.name)
	if named == nil {
		fault := Fault(head.span, "unknown local %q", head.name).Advise("Declare it in a locals block.")
		if head.root == rootVar {
			fault = Fault(head.span, "unknown variable %q", head.name).Advise(`Declare it with variable "%s" {}.`, head.name)
		}
		e.Faults.Add(fault.Suggest(head.name, scope.bindingNames(head.root)))
		return
	}
	named.noted = true
	named.prepare(e.spec)
	for _, read := range named.reads.Saved {
		read.Soft, read.FromDefault = read.Soft || soft, e.inDefault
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
		e.note(attribute.refs, scope, false)
	}
	for _, nested := range block.Blocks {
		e.noteBlock(scope, nested)
	}
}

// frame is the evaluation of one formula.
type frame struct {
	*Evaluator
	scope *Scope
	skill *knownSkill
	site  *Scope
	inURL bool
	steps int
}

func (e *Evaluator) frame(scope *Scope) frame {
	return frame{Evaluator: e, scope: scope, skill: scope.skill}
}

func (f *frame) resolve(head ref) (any, error) {
	switch head.root {
	case rootVar, rootLocal:
		return f.scope.binding(head.root, head.name).get(f)
	case rootEach:
		return f.scope.Each.part(head.name), nil
	case rootPath:
		if head.span.File == nil {
			return f.scope.file.Dir, nil
		}
		return head.span.File.Dir, nil
	case rootSkill:
		if f.skill == nil {
			return nil, noSkill(head.span)
		}
		return f.skill.part(head.name), nil
	case rootSelf:
		return f.resolveSelf(head)
	}
	if f.Live == nil {
		return f.standIn(head), nil
	}
	return f.resolveLive(head)
}

func (f *frame) resolveSelf(head ref) (any, error) {
	if f.Live == nil {
		return unknown{}, nil
	}
	return matchers.Member(f.Self.object(), head.name)
}

// standIn lets an expression's text be compiled before the run, though it interpolates tmp or a service.
func (f *frame) standIn(head ref) any {
	switch {
	case f.placeholders && head.root == rootTmp:
		return "/tmp"
	case f.placeholders && head.root == rootService:
		return Address{"http://127.0.0.1:1", 1}.object()
	}
	return unknown{}
}

func (f *frame) resolveLive(head ref) (any, error) {
	var value any
	var err error
	switch head.root {
	case rootSaved:
		value, exists := f.Live.Saved(f.site, head.name)
		if !exists {
			return nil, Fault(head.span, "saved.%s has no value", head.name).Advise("The case that saves it did not pass.")
		}
		return &saved{value: value}, nil
	case rootTmp:
		value, err = f.Live.Tmp(f.site)
	default:
		var address Address
		address, err = f.Live.Service(f.scope.Resource(ServiceKind, head.name))
		value = address.object()
	}
	if err != nil {
		return nil, &Diagnostic{Span: head.span, Message: err.Error(), Cause: err}
	}
	return value, nil
}

func (a Address) object() *matchers.Object {
	object := matchers.NewObject(2)
	object.Set("url", a.URL)
	object.Set("port", json.Number(strconv.Itoa(a.Port)))
	return object
}

func noSkill(at Span) *Diagnostic {
	return Fault(at, "there is no skill here").Advise("skill is the nearest folder at or above the spec that has a SKILL.md.")
}
