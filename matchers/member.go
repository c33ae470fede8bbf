package matchers

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"unicode"
)

// Member steps into v by key or index; a negative index counts from the end. A numeric string
// indexes a list and a number keys an object, as in HCL.
func Member(v any, key any) (any, error) {
	v, key = canonical(v), canonical(key)
	switch k := key.(type) {
	case string:
		if _, err := strconv.Atoi(k); err == nil && kindOf(v) == listKind {
			key = json.Number(k)
		}
	case json.Number:
		if kindOf(v) == objectKind {
			key = string(k)
		}
	}
	part, found, err := lookUp(v, key)
	if found || err != nil {
		return part, err
	}
	message, hint := describeMiss("the value", v, key)
	if hint != "" {
		message += ". " + hint
	}
	return nil, errors.New(message)
}

// lookUp takes canonical values. Null has no parts. Any other value that cannot have a part of
// this key's type is an error, not an absence.
func lookUp(v, key any) (part any, found bool, err error) {
	switch x := v.(type) {
	case nil:
		return nil, false, nil
	case error:
		return nil, false, x
	case Members:
		name, ok := key.(string)
		if !ok {
			return nil, false, &keyMisfit{v, key}
		}
		part, found = x.Get(name)
		part = canonical(part)
	default:
		list := asSequence(v)
		number, _ := key.(json.Number)
		i, ok := wholeNumber(number)
		if list == nil || number == "" || !ok {
			return nil, false, &keyMisfit{v, key}
		}
		size := list.count()
		if i < 0 {
			i += size
		}
		if found = 0 <= i && i < size; found {
			part = list.at(i)
		}
	}
	if err, ok := part.(error); ok {
		return nil, false, err
	}
	return part, found, nil
}

// keyMisfit is a key of a type that the value does not have.
type keyMisfit struct{ value, key any }

func (m *keyMisfit) Error() string {
	message, _ := m.describe("the value")
	return message
}

func (m *keyMisfit) describe(subject string) (message, hint string) {
	key := kindOf(m.key).withArticle()
	if k := kindOf(m.key); k == stringKind || k == numberKind {
		key = abridged(m.key)
	}
	switch kindOf(m.value) {
	case objectKind:
		hint = "An object's keys are strings."
	case listKind:
		hint = "A list is read by position, as in items[0]."
	}
	if m.key == "length" || m.key == "size" {
		hint = "The length is len(x)."
	}
	return fmt.Sprintf("cannot read %s: %s is %s", key, subject, kindOf(m.value).withArticle()), hint
}

// describeMiss explains why v, which the reader knows as subject, has nothing at key.
func describeMiss(subject string, v, key any) (message, hint string) {
	if list := asSequence(v); list != nil {
		return fmt.Sprintf("%s has no index %s: it has %s", subject, abridged(key), plural(list.count(), "item")), ""
	}
	object, ok := v.(Members)
	if !ok {
		return fmt.Sprintf("cannot read %s: %s is null", abridged(key), subject), ""
	}
	name, _ := key.(string)
	return fmt.Sprintf("%s has no key %s", subject, abridged(name)), Suggest(name, object.Keys())
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// keyStep and indexStep write a step of a path as an expression would.
func keyStep(key string) string {
	if isIdentifier(key) {
		return "." + key
	}
	return "[" + quote(key) + "]"
}

func indexStep(i int) string { return "[" + strconv.Itoa(i) + "]" }

func isIdentifier(name string) bool {
	for i, r := range name {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r)) {
			return false
		}
	}
	return name != ""
}
