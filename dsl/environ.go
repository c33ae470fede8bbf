package dsl

import (
	"skilltest/matchers"
)

// Env is what an expression sees: the action's values, if any, and the spec's names.
func (e *Evaluator) Env(scope *Scope, values matchers.Members) matchers.Members {
	return &environ{frame: e.frame(scope), values: values}
}

type environ struct {
	frame
	values matchers.Members
}

func (v *environ) Keys() []string { return nil }

func (v *environ) Get(name string) (any, bool) {
	if v.values != nil {
		if value, ok := v.values.Get(name); ok {
			return value, true
		}
	}
	switch name {
	case rootTmp, rootEach, rootSkill:
		return v.plainly(ref{root: name})
	case rootVar, rootLocal, rootSaved, rootService, rootPath:
		return rootMembers{v, name}, true
	}
	return nil, false
}

func (v *environ) plainly(head ref) (any, bool) {
	if named := v.scope.binding(head.root, head.name); named != nil && named.settled(&v.frame) {
		return named.plain, true
	}
	value, err := v.resolve(head)
	if err == nil {
		value, err = new(flattening).flatten(value)
	}
	switch {
	case err == nil:
		return value, true
	case head.root == rootSaved:
		return nil, false
	}
	return err, true
}

type rootMembers struct {
	*environ
	root string
}

func (m rootMembers) Get(name string) (any, bool) { return m.plainly(ref{root: m.root, name: name}) }

// Decide evaluates a `when`. A mismatch means that it is neither true nor false.
func (e *Evaluator) Decide(scope *Scope, condition Expression) (bool, *matchers.Mismatch) {
	value, mismatch := condition.Value(e.Env(scope, nil))
	holds, isBool := value.(bool)
	if mismatch == nil && !isBool {
		mismatch = &matchers.Mismatch{Message: "it is " + typeName(matchers.Open(value)) + ", not true or false", Hint: "Compare it with something."}
	}
	return holds, mismatch
}
