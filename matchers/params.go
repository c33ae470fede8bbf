package matchers

import (
	"encoding/json"
	"errors"
	"slices"
)

var errWrongType = errors.New("wrong type")

// param says what a function takes. Nothing is converted silently, and null is no string or list.
type param struct {
	wants   string
	convert func(r *run, v any) (any, error)
}

// These never change; Go has no constants of their type.
var (
	anyParam      = param{"a value", func(_ *run, v any) (any, error) { return v, nil }}
	wholeValue    = param{"a value", func(r *run, v any) (any, error) { return v, r.weigh(v) }}
	numberParam   = param{"a number", ofKind(numberKind)}
	dateParam     = param{"a date", ofKind(dateKind)}
	durationParam = param{"a duration", ofKind(durationKind)}
	sizedParam    = param{"a string, a list or an object", ofKind(stringKind, listKind, objectKind)}
	scalarParam   = param{"a number or a string", ofKind(numberKind, stringKind)}
	keyedParam    = param{"an object", ofKind(objectKind)}
	sequenceParam = param{"a list", ofKind(listKind)}
	textParam     = param{"a string", toText}
	partParam     = param{"a string", toPart}
	wholeParam    = param{"a whole number", toWhole}
	listParam     = param{"a list", toItems}
	objectParam   = param{"an object", toObject}
	orderParam    = param{`"asc" or "desc"`, toDirection}
	patternParam  = param{"a pattern", compiledBy((*Compiler).Pattern)}
	pathParam     = param{"a JSONPath", compiledBy((*Compiler).path)}
)

func ofKind(kinds ...kind) func(*run, any) (any, error) {
	return func(_ *run, v any) (any, error) {
		if !slices.Contains(kinds, kindOf(v)) {
			return nil, errWrongType
		}
		return v, nil
	}
}

func toText(r *run, v any) (any, error) {
	text, ok := v.(string)
	if !ok {
		return nil, errWrongType
	}
	return v, r.spend(len(text) / bytesReadPerStep)
}

// toPart takes a string to search for.
func toPart(r *run, v any) (any, error) {
	if v == "" {
		return nil, errors.New("the string to search for is empty, and would be found in every text")
	}
	return toText(r, v)
}

func toWhole(_ *run, v any) (any, error) {
	n, ok := v.(json.Number)
	if !ok {
		return nil, errWrongType
	}
	i, ok := wholeNumber(n)
	if !ok {
		return nil, errors.New("a whole number of at most 18 digits is needed here")
	}
	return i, nil
}

// toDirection gives 1 or -1.
func toDirection(_ *run, v any) (any, error) {
	switch v {
	case "asc":
		return 1, nil
	case "desc":
		return -1, nil
	}
	return nil, errors.New(`the order must be "asc" or "desc"`)
}

func toItems(r *run, v any) (any, error) { return r.items(v) }

// items returns a list's elements, canonical and readable, in a slice of the caller's own.
func (r *run) items(v any) ([]any, error) {
	list := asSequence(v)
	if list == nil {
		return nil, errWrongType
	}
	if err := r.spend(list.count()); err != nil {
		return nil, err
	}
	if l, ok := v.(lazyList); ok {
		return l.open(), r.spend(l.span() / bytesReadPerStep)
	}
	items := make([]any, list.count())
	for i := range items {
		items[i] = list.at(i)
		if err, ok := items[i].(error); ok {
			return nil, err
		}
	}
	return items, nil
}

func toObject(r *run, v any) (any, error) {
	if kindOf(v) != objectKind {
		return nil, errWrongType
	}
	object := open(v).(*Object)
	_, err := r.items(object.values)
	return object, err
}

func compiledBy[T any](compile func(*Compiler, string) (T, error)) func(*run, any) (any, error) {
	return func(r *run, v any) (any, error) {
		source, ok := v.(string)
		if !ok {
			return nil, errWrongType
		}
		if err := r.spend(4 * len(source)); err != nil {
			return nil, err
		}
		return compile(r.compiler(), source)
	}
}
