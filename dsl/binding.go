package dsl

import (
	"slices"
	"strings"
	"sync"
)

// binding is a variable or a local. Most are settled before the run. One that
// reads a service, tmp or a saved value is late, and is evaluated when it is read.
type binding struct {
	name name
	formula
	at         Span
	scope      *Scope
	site       *Scope // for a value from `with`: the instance that it is passed to
	constraint *typeConstraint
	sensitive  bool

	prepared, preparing bool
	reads               Reads
	value, plain        any // plain is the value as expressions see it
	fault               *Diagnostic
	noted               bool // something refers to it, and will report its fault

	mu        sync.Mutex
	lateValue *any
	forHCL    conversion
}

func (n name) String() string { return n.root + "." + n.name }

// prepare finds what the binding reads, and its value as far as that is known before the run.
func (b *binding) prepare(s *Spec) {
	switch {
	case b.prepared:
		return
	case b.preparing:
		s.report(s.bindingCycle(b))
		b.term = invalid{}
		return
	}
	b.preparing = true
	s.preparing = append(s.preparing, b)
	e := s.NewEvaluator(nil)
	if !e.note(b.refs, b.scope) {
		b.term = invalid{}
	}
	s.preparing = s.preparing[:len(s.preparing)-1]
	s.report(e.Faults...)
	b.reads = e.Reads
	for i := range b.reads.Saved {
		if b.reads.Saved[i].Site == nil {
			b.reads.Saved[i].Site = b.site
		}
	}
	if b.impure && !b.sameForAllReaders() {
		s.report(Fault(b.at, "%s would differ from case to case", b.name).
			Advise("Give uuid() or timestamp() a local of its own, apart from saved values and tmp."))
	}
	value, err := b.compute(e, nil)
	if err != nil {
		b.fault = faultFrom(b.span, b.name.String()+": ", err)
	}
	b.value, b.prepared = value, true
	b.plain, _ = new(flattening).plain(value)
}

func (s *Spec) bindingCycle(b *binding) *Diagnostic {
	fault := Fault(b.at, "").Advise("A value cannot depend on itself.")
	var path []string
	for _, step := range s.preparing[slices.Index(s.preparing, b):] {
		path = append(path, step.name.String())
		if step != b {
			fault.See(step.at)
		}
	}
	fault.Message = "cycle: " + strings.Join(append(path, b.name.String()), " → ")
	return fault
}

// sameForAllReaders is false for a local that reads what belongs to the case that reads it.
func (b *binding) sameForAllReaders() bool {
	return b.site != nil || len(b.reads.Saved) == 0 && !b.reads.Tmp
}

// settled reports whether the value from before the run stands.
func (b *binding) settled(f *frame) bool {
	return b.fault == nil && (!b.reads.Any() || f.Live == nil && !f.placeholders)
}

func (b *binding) compute(e *Evaluator, site *Scope) (any, error) {
	f := e.frame(b.scope)
	f.site, f.inURL = site, true
	if b.site != nil {
		f.site = b.site
	}
	value, err := b.term.eval(&f)
	if err == nil && b.constraint != nil {
		value, err = b.constraint.apply(value)
	}
	if err == nil {
		err = e.spec.observeWithin(b.name.name, value, b.sensitive)
	}
	return value, err
}

func (b *binding) get(f *frame) (any, error) {
	switch {
	case b.fault != nil && f.lenient:
		return unknown{}, nil
	case b.fault != nil:
		return nil, b.fault
	case !b.prepared: // part of a cycle
		return unknown{}, nil
	case b.settled(f):
		return b.value, nil
	case f.Live == nil || !b.sameForAllReaders():
		return b.compute(f.Evaluator, f.site)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.lateValue == nil {
		value, err := b.compute(f.Evaluator, f.site)
		if err != nil {
			return nil, err
		}
		b.lateValue = &value
	}
	return *b.lateValue, nil
}
