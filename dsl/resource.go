package dsl

// Resource is a block that cases name: a service, a host or an MCP server.
type Resource struct {
	*Block
	Scope *Scope
	// Static holds the values that are known before the run.
	Static *Args
	// Services are those that it reads.
	Services []*Resource
	ReadsTmp bool
	// Pinned marks a service that a host or server reads. Which cases need it is not known before the run.
	Pinned bool

	preparing, verified bool
}

// prepare is lenient about missing inputs: a host's key is not needed to replay, nor an unused service's at all.
func (r *Resource) prepare(s *Spec) {
	if r.preparing {
		s.report(Fault(r.Span, "service %q needs itself to start", r.Label).
			Advise("Inside a service, write self.url or self.port. Two services cannot each wait for the other."))
	}
	if r.Static != nil || r.preparing {
		return
	}
	r.preparing = true
	e := r.evaluator(s)
	e.lenient = true
	r.Static = e.Block(r.Scope, r.Block)
	r.Services, r.ReadsTmp, r.preparing = e.Reads.Services, e.Reads.Tmp, false
	for _, service := range r.Services {
		service.Pinned = service.Pinned || r.Kind() != ServiceKind
	}
	for _, read := range e.Reads.Saved {
		e.Faults.Add(Fault(read.Span, "a %s cannot read saved values", r.Kind()).Advise("It is shared between cases. Use a variable or a local."))
	}
	s.report(e.Faults...)
}

func (r *Resource) evaluator(s *Spec) *Evaluator {
	e := s.NewEvaluator(nil)
	if r.Kind() == ServiceKind {
		e.Self = &Address{}
	}
	return e
}

// Verify reports the inputs that a service lacks, now that a case is known to need it.
func (s *Spec) Verify(service *Resource) {
	if !service.verified {
		service.verified = true
		e := service.evaluator(s)
		e.Block(service.Scope, service.Block)
		s.report(e.Faults...)
	}
}
