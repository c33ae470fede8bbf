package dsl

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"skilltest/matchers"
)

// While a formula is evaluated, a JSON value may hold the types below, and
// unknown. plain removes them.

// set is a list whose elements are their own for_each keys.
type set []any

// saved is a value that came from a reply, and so must stay data.
type saved struct {
	value any
	// asURL is how the value starts a URL, where a function built it around saved values.
	asURL string
}

// unwrap removes the outermost wrapper.
func unwrap(value any) any {
	switch value := value.(type) {
	case *saved:
		return unwrap(value.value)
	case *splice:
		return value.join(false)
	case set:
		return []any(value)
	}
	return value
}

// flattening is one walk of plain.
type flattening struct {
	hasUnknown, hasSaved bool
	keepSets             bool
	visited              int
}

// plain returns the value as JSON. It copies only the containers in which something changes.
func (w *flattening) plain(value any) (any, bool) {
	if w.visited++; w.visited > maxValues {
		return value, false
	}
	switch typed := value.(type) {
	case unknown:
		w.hasUnknown = true
	case *saved:
		w.hasSaved = true
		if _, isSet := typed.value.(set); isSet && w.keepSets {
			return typed.value, true
		}
		return unwrap(typed), true
	case *splice:
		w.hasSaved = true
		return typed.join(false), true
	case set:
		if !w.keepSets {
			return []any(typed), true
		}
	case []any:
		return w.plainList(typed)
	case *matchers.Object:
		return w.plainObject(typed)
	}
	return value, false
}

func (w *flattening) plainList(items []any) (any, bool) {
	copied := false
	for i, item := range items {
		if flat, changed := w.plain(item); changed {
			if !copied {
				items, copied = slices.Clone(items), true
			}
			items[i] = flat
		}
	}
	return items, copied
}

func (w *flattening) plainObject(object *matchers.Object) (any, bool) {
	result := object
	for key, item := range object.All {
		if flat, changed := w.plain(item); changed {
			if result == object {
				result = cloneObject(object)
			}
			result.Set(key, flat)
		}
	}
	return result, result != object
}

// flatten is plain with its limit checked.
func (w *flattening) flatten(value any) (any, error) {
	flat, _ := w.plain(value)
	if w.visited > maxValues {
		return nil, errTooMany()
	}
	return flat, nil
}

func errTooMany() error {
	return Fault(Span{}, "more than %d values", maxValues).Advise("That is the limit for one attribute. Split the data.")
}

func errTooLong() error {
	return Fault(Span{}, "a string of more than %d MiB", maxDataBytes>>20).Advise("That is the limit for one string.")
}

func cloneObject(object *matchers.Object) *matchers.Object {
	clone := matchers.NewObject(object.Len())
	for key, value := range object.All {
		clone.Set(key, value)
	}
	return clone
}

func scalarText(value any) (string, bool) {
	switch value := value.(type) {
	case string:
		return value, true
	case json.Number:
		return string(value), true
	case bool:
		return strconv.FormatBool(value), true
	}
	return "", false
}

func toBool(value any) (result, ok bool) {
	text, _ := scalarText(value)
	text = strings.TrimSpace(text)
	result = strings.EqualFold(text, "true")
	return result, result || strings.EqualFold(text, "false")
}

func typeName(value any) string {
	switch unwrap(value).(type) {
	case nil:
		return "null"
	case bool:
		return "a boolean"
	case string:
		return "a string"
	case json.Number:
		return "a number"
	case []any:
		return "a list"
	case Target:
		return "a reference"
	}
	return "an object"
}
