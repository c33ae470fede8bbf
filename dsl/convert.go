package dsl

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"skilltest/matchers"
)

// convert gives a plain, known, non-null value the Go type of its attribute, and checks it.
// After a fault the value is unknown, or those of its expressions that did compile.
func (s *Spec) convert(attribute *Attribute, value any, faults *Diagnostics) any {
	attr := attribute.Attr
	converted, err := s.convertType(attribute, value, faults)
	if err == nil && attr.Type == String && len(attr.Choices) > 0 && !slices.Contains(attr.Choices, converted.(string)) {
		err = Fault(Span{}, "%q is not allowed", converted).Advise("Use one of %s.", joinNames(attr.Choices)).Suggest(converted.(string), attr.Choices)
	}
	if err == nil && attr.Check != nil {
		err = attr.Check(converted)
	}
	if err == nil {
		return converted
	}
	fault := faultFrom(attribute.span, attr.Name+": ", err)
	if fault.Hint == "" {
		fault.Hint = attr.Name + ": " + attr.Doc
	}
	faults.Add(fault)
	return unknown{}
}

func (s *Spec) convertType(attribute *Attribute, value any, faults *Diagnostics) (any, error) {
	var converted any
	ok := true
	switch kind := attribute.Attr.Type; kind {
	case Any:
		converted = value
	case String, URL, Shell:
		converted, ok = scalarText(value)
	case Bool:
		converted, ok = toBool(value)
	case Int:
		converted, ok = toInt(value)
	case Float:
		converted, ok = toFloat(value)
	case Duration:
		return toDuration(value)
	case Strings, Names, shellLines:
		converted, ok = toList(value, scalarText)
	case Ints:
		converted, ok = toList(value, toInt)
	case Object:
		converted, ok = value.(*matchers.Object)
	case TextMap:
		return toTextMap(value)
	case Path:
		converted, ok = attribute.toPath(value)
	case Paths:
		converted, ok = toList(value, attribute.toPath)
	case targets:
		converted, ok = toList(value, toTarget)
	case expression, expressions:
		return s.toExpressions(attribute, value, faults)
	case sources:
		return s.toCaptures(attribute, value, faults)
	}
	if !ok {
		return nil, wrongType(attribute.Attr.Type, value)
	}
	return converted, nil
}

func wrongType(wanted Type, value any) *Diagnostic {
	got := typeName(value)
	if _, isScalar := scalarText(value); isScalar {
		got = matchers.JSON(value)
	} else if items, isList := value.([]any); isList && strings.Contains(wanted.String(), "list") {
		got = "this list"
		if slices.Contains(items, nil) {
			got = "a list with null in it"
		}
	}
	return Fault(Span{}, "expected %s, not %s", wanted, got)
}

func toFloat(value any) (float64, bool) {
	text, _ := scalarText(value)
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return number, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
}

func toInt(value any) (int, bool) {
	number, ok := toFloat(value)
	return int(number), ok && number == math.Trunc(number) && math.Abs(number) < 1<<53
}

func toDuration(value any) (any, error) {
	text, _ := value.(string)
	duration, err := time.ParseDuration(strings.ReplaceAll(text, " ", ""))
	if err != nil || duration < 0 {
		if value == json.Number("0") {
			return time.Duration(0), nil
		}
		return nil, wrongType(Duration, value).Advise(`Write a number and its unit in quotes, such as "250ms", "10s" or "2m".`)
	}
	return duration, nil
}

func toList[T any](value any, element func(any) (T, bool)) ([]T, bool) {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	converted := make([]T, len(items))
	for i, item := range items {
		var ok bool
		if converted[i], ok = element(item); !ok {
			return nil, false
		}
	}
	return converted, true
}

func toTextMap(value any) (any, error) {
	object, isObject := value.(*matchers.Object)
	if !isObject {
		return nil, wrongType(TextMap, value)
	}
	texts := matchers.NewObject(object.Len())
	for key, item := range object.All {
		if text, isText := scalarText(item); isText {
			texts.Set(key, text)
		} else if list, isList := toList(item, scalarText); isList {
			texts.Set(key, list)
		} else if item != nil {
			return nil, Fault(Span{}, "%q must be a string, not %s", key, typeName(item)).Advise("Use jsonencode() to send structured data as text.")
		}
	}
	return texts, nil
}

func (a *Attribute) toPath(value any) (string, bool) {
	path, isText := scalarText(value)
	if !isText || path == "" {
		return "", false
	}
	return a.Span.File.resolve(path), true
}

func toTarget(value any) (Target, bool) {
	if name, isText := scalarText(value); isText {
		return Target{Parts: []string{name}}, name != ""
	}
	target, _ := value.(Target)
	return target, len(target.Parts) > 0
}
