package runtime

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"skilltest/dsl"
	"skilltest/matchers"
	"skilltest/runtime/result"
)

// step is a case's action or its fallback, evaluated once for all its attempts.
type step struct {
	*caseRun
	written  *dsl.Step
	action   Action // nil where the case only asserts
	call     Call
	captures []dsl.Expression
}

// prepare starts the services and evaluates the step. Without a step, the verdict says why.
func (c *caseRun) prepare(ctx context.Context, written *dsl.Step) (*step, verdict) {
	s := &step{caseRun: c, written: written}
	if written.Kind != nil {
		s.action = c.actions[written.Kind.Name]
		s.describeCall()
	}
	if screener, screens := s.action.(Screener); screens {
		s.evaluate(c.Spec.NewEvaluator(nil))
		if err := screener.Screen(&s.call); err != nil {
			return nil, broke(ctx, err)
		}
	}
	for _, needed := range s.neededServices() {
		address, err := c.services.get(needed)
		if err != nil {
			return nil, broke(ctx, err)
		}
		s.call.ServicePorts = append(s.call.ServicePorts, address.Port)
	}
	c.e.Faults = nil
	if s.evaluate(c.e); len(c.e.Faults) == 0 {
		return s, verdict{}
	}
	refusal := unevaluated(ctx, c.e.Faults)
	isOwnFault := func(fault *dsl.Diagnostic) bool { return !fault.LacksSavedKey }
	if c.node.Settings.Always && c.readPartOfMap && !slices.ContainsFunc(c.e.Faults, isOwnFault) {
		return nil, verdict{status: result.Skip, reason: "nothing to clean up: " + refusal.reason, final: true}
	}
	return nil, refusal
}

func (s *step) neededServices() []*dsl.Resource {
	if s.isFallback() {
		return s.node.Services
	}
	return s.node.Services[:len(s.node.Services)-s.node.ForFallback]
}

func (s *step) evaluate(e *dsl.Evaluator) {
	scope := s.node.Scope
	e.Omitted = s.node.Omitted
	s.call.Args, s.call.Expect = e.Action(scope, s.written), e.Expect(scope, s.written)
	s.captures = e.Expressions(scope, s.written.SaveAs)
}

func (s *step) describeCall() {
	node := s.node
	s.call = Call{
		ID: node.ID, Name: node.Name(), Session: s.session, Skill: node.Scope.Skill(), SpecDir: node.Unit.File.Dir,
		Timeout: cmp.Or(s.fallbackTimeout(), node.Settings.Timeout, s.written.Kind.Timeout), Blocks: resources{s.caseRun},
		WithoutSkill: s.WithoutSkill[s.result.ID], Trigger: node.Block.Case.Trigger,
		UsesService: len(node.Services) > 0, UsesTmp: node.Tmp, Reads: s.reads,
	}
	if via := node.Via(); len(via) > 0 {
		s.call.SpecDir = via[len(via)-1].File.Dir
	}
}

func (s *step) isFallback() bool { return s.written == s.node.Block.Case.Fallback }

func (s *step) fallbackTimeout() time.Duration {
	if !s.isFallback() {
		return 0
	}
	return s.e.Settings(s.node.Scope, s.node.Block.Block("fallback")).Duration("timeout")
}

func (s *step) reads(name string) bool {
	return readsName(s.captures, name) || readsName(s.call.Expect.Expressions("assert"), name)
}

func readsName(expressions []dsl.Expression, name string) bool {
	return slices.ContainsFunc(expressions, func(x dsl.Expression) bool {
		return slices.ContainsFunc(x.Reads(), func(read matchers.Read) bool { return read.Name == name })
	})
}

func (s *step) attempt(ctx context.Context) verdict {
	if s.action != nil && s.written.Kind.Trials {
		return s.trials(ctx)
	}
	return s.once(ctx)
}

// once runs the action and judges what it observed.
func (s *step) once(ctx context.Context) verdict {
	outcome, err := &Outcome{}, error(nil)
	if s.action != nil {
		if outcome, err = s.action.Run(ctx, &s.call); outcome == nil {
			outcome = &Outcome{}
		}
	}
	if outcome.Close != nil {
		defer outcome.Close()
	}
	s.result.DurationMS += milliseconds(outcome.Duration)
	s.Masker.LearnSome(outcome.Text)
	if outcome.Files != nil && s.call.UsesTmp {
		outcome.Files = withTmp{outcome.Files, &s.scratch}
	}
	var v verdict
	if err == nil {
		v, err = s.judge(ctx, outcome)
	}
	if err == nil && v.status == result.Fail {
		err = s.services.died(s.node, outcome)
	}
	if err != nil {
		saved := v.saved
		v = broke(ctx, err)
		v.saved = saved
	}
	if outcome.Evidence != nil && (v.status != result.Pass || s.Verbose || outcome.Trial != nil) {
		v.evidence = append(outcome.Evidence(), v.evidence...)
	}
	v.trial = outcome.Trial
	return v
}

// resources implements Resources.
type resources struct{ *caseRun }

func (r resources) Names(kind string) []string { return r.node.Scope.ResourceNames(kind) }

func (r resources) Peek(kind, name string) *dsl.Args {
	if found := r.node.Scope.Resource(kind, name); found != nil {
		return found.Static
	}
	return nil
}

func (r resources) Get(kind, name string) (*dsl.Args, error) {
	found := r.node.Scope.Resource(kind, name)
	if found == nil {
		return nil, errors.New("there is no " + kind + " named " + name)
	}
	return evaluateResource(r.Spec.NewEvaluator(r.caseRun), found)
}

func evaluateResource(e *dsl.Evaluator, resource *dsl.Resource) (*dsl.Args, error) {
	args := e.Block(resource.Scope, resource.Block)
	if len(e.Faults) == 0 {
		return args, nil
	}
	if fault := e.Faults[0]; fault.Cause == nil {
		return nil, errors.New(resource.Kind() + " " + resource.Label + ": " + fault.Message + ". " + fault.Hint)
	}
	return nil, e.Faults[0].Cause
}
