package matchers

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Unavailable is a part that the host does not report, or that lies past a limit.
// No expression can recover from reading it.
type Unavailable string

func (u Unavailable) Error() string { return string(u) }

// Func is a function that the environment gives to expressions.
type Func func(args ...any) (any, error)

// kind is the type of a value, as users know it.
type kind string

const (
	nullKind       kind = "null"
	booleanKind    kind = "boolean"
	numberKind     kind = "number"
	stringKind     kind = "string"
	listKind       kind = "list"
	objectKind     kind = "object"
	dateKind       kind = "date" // dates and durations exist only inside expressions
	durationKind   kind = "duration"
	unreadableKind kind = "unreadable value"
)

// kindOf takes a canonical value.
func kindOf(v any) kind {
	switch v.(type) {
	case nil:
		return nullKind
	case bool:
		return booleanKind
	case json.Number:
		return numberKind
	case string:
		return stringKind
	case []any, lazyList:
		return listKind
	case time.Time:
		return dateKind
	case time.Duration:
		return durationKind
	case Members:
		return objectKind
	}
	return unreadableKind
}

// withArticle gives "a string", "an object" or "null".
func (k kind) withArticle() string {
	switch k {
	case nullKind:
		return string(k)
	case objectKind, unreadableKind:
		return "an " + string(k)
	}
	return "a " + string(k)
}

// TypeName returns null, boolean, number, string, list or object.
func TypeName(v any) string { return string(kindOf(canonical(v))) }

// canonical converts the types that are accepted only as input, one level deep. What is no value
// at all becomes an error.
func canonical(v any) any {
	switch x := v.(type) {
	case nil, bool, string, json.Number, []any, lazyList, lazyObject, *Object, time.Time, time.Duration, error, Members:
		return v
	case int:
		return numberOf(x)
	case int64:
		return json.Number(strconv.FormatInt(x, 10))
	case uint64:
		return json.Number(strconv.FormatUint(x, 10))
	case float64:
		return fromFloat(x)
	case []string:
		items := make([]any, len(x))
		for i, item := range x {
			items[i] = item
		}
		return items
	case map[string]any:
		return mapMembers(x)
	case map[any]any: // YAML, where a key such as 200 is a number
		members := make(mapMembers, len(x))
		for key, part := range x {
			members[fmt.Sprint(key)] = part
		}
		return members
	}
	return fmt.Errorf("a %T is not a value", v)
}

type mapMembers map[string]any

func (m mapMembers) Keys() []string { return slices.Sorted(maps.Keys(m)) }

func (m mapMembers) Get(key string) (any, bool) {
	v, ok := m[key]
	return v, ok
}

// Open resolves one level of v to nil, bool, string, json.Number, []any or *Object. Its children
// may still be lazy. An error opens as nil.
func Open(v any) any {
	switch x := open(v).(type) {
	case error:
		return nil
	case time.Time:
		return x.Format(time.RFC3339Nano)
	case time.Duration:
		return x.String()
	default:
		return x
	}
}

// open is Open that keeps errors, dates and durations.
func open(v any) any {
	v = canonical(v)
	switch x := v.(type) {
	case lazyList:
		return x.open()
	case lazyObject:
		return x.open()
	case *Object:
		if x == nil {
			return &Object{}
		}
	case Members:
		keys := x.Keys()
		object := NewObject(len(keys))
		for _, key := range keys {
			part, _ := x.Get(key)
			object.Set(key, part)
		}
		return object
	}
	return v
}

// Detach returns a deep copy of v, made only of the types that Open returns, which keeps no
// parsed text alive.
func Detach(v any) any {
	switch x := Open(v).(type) {
	case string:
		return strings.Clone(x)
	case json.Number:
		return json.Number(strings.Clone(string(x)))
	case []any:
		items := make([]any, len(x))
		for i, item := range x {
			items[i] = Detach(item)
		}
		return items
	case *Object:
		object := NewObject(x.Len())
		for key, part := range x.All {
			object.Set(strings.Clone(key), Detach(part))
		}
		return object
	default:
		return x
	}
}

// sequence reads a list without opening it.
type sequence interface {
	count() int
	at(i int) any
}

type sliceSequence []any

func (s sliceSequence) count() int   { return len(s) }
func (s sliceSequence) at(i int) any { return canonical(s[i]) }

// asSequence takes a canonical value, and returns nil if it is not a list.
func asSequence(v any) sequence {
	if items, ok := v.([]any); ok {
		return sliceSequence(items)
	}
	list, _ := v.(sequence)
	return list
}
