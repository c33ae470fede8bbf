package dsl

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"skilltest/matchers"
)

// term is a node of a formula. Its errors are *Diagnostic.
type term interface {
	eval(f *frame) (any, error)
}

type constant struct{ value any }

func (c constant) eval(*frame) (any, error) { return c.value, nil }

// invalid stands where decoding has already reported a fault.
type invalid struct{}

func (invalid) eval(*frame) (any, error) { return unknown{}, nil }

func evalAll(f *frame, terms []term) ([]any, error) {
	values := make([]any, len(terms))
	for i, t := range terms {
		var err error
		if values[i], err = t.eval(f); err != nil {
			return nil, err
		}
	}
	return values, nil
}

type list struct{ items []term }

func (l *list) parts() []term { return l.items }

func (l *list) eval(f *frame) (any, error) { return evalAll(f, l.items) }

type object struct {
	keys, values []term
	span         Span
}

func (o *object) parts() []term { return slices.Concat(o.keys, o.values) }

func (o *object) eval(f *frame) (any, error) {
	made := matchers.NewObject(len(o.keys))
	for i := range o.keys {
		key, err := o.keys[i].eval(f)
		if err != nil || key == (unknown{}) {
			return key, err
		}
		name, isText := scalarText(unwrap(key))
		if !isText {
			return nil, Fault(o.span, "a key must be a string, not %s", typeName(key)).Advise("Convert it, or use another value.")
		}
		if _, repeated := made.Get(name); repeated {
			return nil, repeatedKey(o.span, name)
		}
		value, err := o.values[i].eval(f)
		if err != nil {
			return nil, err
		}
		made.Set(name, value)
	}
	return made, nil
}

type template struct {
	pieces []term
	span   Span
}

func (t *template) parts() []term { return t.pieces }

func (t *template) eval(f *frame) (any, error) {
	values, err := evalAll(f, t.pieces)
	if err != nil {
		return nil, err
	}
	var text splice
	for _, value := range values {
		if value == (unknown{}) {
			return value, nil
		}
		if !text.add(value) {
			return nil, Fault(t.span, "cannot put %s into a string", typeName(value)).
				Advise("Use jsonencode() for a list or an object, and coalesce() for what may be null.")
		}
	}
	if text.size > maxDataBytes {
		return nil, faultFrom(t.span, "", errTooLong())
	}
	return text.value(), nil
}

type member struct {
	of, key term
	span    Span
}

func (m *member) eval(f *frame) (any, error) {
	of, err := m.of.eval(f)
	if err != nil || of == (unknown{}) {
		return of, err
	}
	key, err := m.key.eval(f)
	if err != nil || key == (unknown{}) {
		return key, err
	}
	if target, ok := of.(Target); ok {
		part, _ := scalarText(key)
		return Target{target.Kind, append(slices.Clip(target.Parts), part)}, nil
	}
	value, err := partOf(unwrap(of), unwrap(key))
	if err != nil {
		problem, hint, _ := strings.Cut(err.Error(), ". ")
		written, _, _ := strings.Cut(m.span.text(), "\n")
		fault := Fault(m.span, "cannot read %s: %s", written, problem).Advise("%s", cmp.Or(hint, "To allow for its absence, use try()."))
		_, isWhole := m.of.(*reference)
		_, isSaved := of.(*saved)
		fault.LacksSavedKey = isWhole && isSaved
		return nil, fault
	}
	if _, isSaved := of.(*saved); isSaved {
		return &saved{value: value}, nil
	}
	return value, nil
}

// partOf takes a part as it is, since it may be one of the wrappers that matchers does not know.
func partOf(whole, key any) (any, error) {
	name, isText := scalarText(key)
	switch whole := whole.(type) {
	case *matchers.Object:
		if part, found := whole.Get(name); found && isText {
			return part, nil
		}
	case []any:
		if index, err := strconv.Atoi(name); err == nil && index >= -len(whole) && index < len(whole) {
			return whole[(index+len(whole))%len(whole)], nil
		}
	}
	return matchers.Member(whole, key)
}

type conditional struct {
	test, then, otherwise term
	span                  Span
}

func (c *conditional) eval(f *frame) (any, error) {
	test, err := c.test.eval(f)
	if err != nil || test == (unknown{}) {
		return test, err
	}
	chosen, isBool := toBool(unwrap(test))
	switch {
	case !isBool:
		return nil, Fault(c.span, "the condition is %s", typeName(test)).Advise("It must be true or false: compare it with something.")
	case chosen:
		return c.then.eval(f)
	}
	return c.otherwise.eval(f)
}

// attempt is try(): the first argument that can be evaluated.
type attempt struct{ choices []term }

func (a *attempt) eval(f *frame) (value any, err error) {
	for _, choice := range a.choices {
		value, err = choice.eval(f)
		if err == nil || errors.Unwrap(err) != nil {
			break
		}
	}
	return value, err
}
