package dsl

import (
	"encoding/json"
	"strconv"

	"skilltest/matchers"
)

// frame is the evaluation of one formula.
type frame struct {
	*Evaluator
	scope *Scope
	skill *knownSkill
	site  *Scope
	inURL bool
	steps int
	draw  draw
}

// draw names a call of uuid() or timestamp() whose value holds for the whole run.
type draw struct {
	formula *formula
	number  int
}

// drawn returns a fresh value or, where it holds for the run, the first that was drawn.
func (f *frame) drawn(fresh string) any {
	if f.draw.formula == nil {
		return fresh
	}
	f.draw.number++
	first, _ := f.spec.draws.LoadOrStore(f.draw, fresh)
	return first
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
			return nil, Fault(head.span, "saved.%s has no value", head.name).Advise("The case that saves it did not pass, or its action and its fallback save different names.")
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
