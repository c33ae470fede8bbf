package matchers

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/expr-lang/expr/builtin"
)

// fromExpr returns a builtin of expr that is right once the types of its arguments are.
func fromExpr(name string) operation {
	f := builtin.Builtins[builtin.Index[name]]
	return func(r *run, args []any) (v any, err error) {
		switch {
		case f.Fast != nil:
			v = f.Fast(args[0])
		case f.Safe != nil:
			v, _, err = f.Safe(uint(maxSteps-r.steps)*bytesMadePerStep, args...)
		default:
			v, err = f.Func(args...)
		}
		if err != nil && strings.Contains(err.Error(), "budget") {
			return nil, errTooCostly
		} else if err != nil {
			// expr's own words quote pieces of the argument, which could not be masked.
			return nil, fmt.Errorf("%s cannot use this value", name)
		}
		return r.made(v)
	}
}

// made pays for a new string.
func (r *run) made(v any) (any, error) {
	text, _ := v.(string)
	return v, r.spend(len(text) / bytesMadePerStep)
}

func containsPart(_ *run, args []any) (any, error) {
	return strings.Contains(args[0].(string), args[1].(string)), nil
}

// search pays for running a pattern, which is slower than reading.
func (r *run) search(text string, pattern *regexp.Regexp) error {
	return r.spend(len(text) / bytesMadePerStep * (1 + len(pattern.String())/256))
}

func matchesPattern(r *run, args []any) (any, error) {
	text, pattern := args[0].(string), args[1].(*regexp.Regexp)
	if err := r.search(text, pattern); err != nil {
		return nil, err
	}
	return pattern.MatchString(text), nil
}

// capture gives the first group that took part in the match, or the match if there are no groups.
func capture(r *run, args []any) (any, error) {
	text, pattern := args[0].(string), args[1].(*regexp.Regexp)
	if err := r.search(text, pattern); err != nil {
		return nil, err
	}
	spans := pattern.FindStringSubmatchIndex(text)
	for i := 2 * min(pattern.NumSubexp(), 1); i < len(spans); i += 2 {
		if spans[i] >= 0 {
			return text[spans[i]:spans[i+1]], nil
		}
	}
	return nil, absent("the pattern captures nothing in the text")
}

func splitting(split operation) operation {
	return func(r *run, args []any) (any, error) {
		if err := r.spend(4 * strings.Count(args[0].(string), args[1].(string))); err != nil {
			return nil, err
		}
		return split(r, args)
	}
}

func join(joinStrings operation) operation {
	return func(r *run, args []any) (any, error) {
		if err := allOfKind("join", args[0].([]any), stringKind); err != nil {
			return nil, err
		}
		return joinStrings(r, args)
	}
}

// inCharacters makes a position agree with len and slices, which do not count bytes.
func inCharacters(index operation) operation {
	return func(r *run, args []any) (any, error) {
		v, err := index(r, args)
		if at, _ := v.(int); at > 0 {
			v = utf8.RuneCountInString(args[0].(string)[:at])
		}
		return v, err
	}
}

func length(r *run, args []any) (any, error) {
	switch x := args[0].(type) {
	case string:
		return utf8.RuneCountInString(x), r.spend(len(x) / bytesReadPerStep)
	case Members:
		keys := x.Keys()
		return len(keys), r.spend(len(keys))
	}
	return asSequence(args[0]).count(), nil
}

// typeNames are expr's names for types.
func typeNames() []string {
	return []string{"nil", "bool", "int", "float", "string", "array", "map", "time.Time", "time.Duration"}
}

func typeOf(_ *run, args []any) (any, error) {
	switch x := args[0].(type) {
	case nil:
		return "nil", nil
	case json.Number:
		if strings.ContainsAny(string(x), ".eE") {
			return "float", nil
		}
		return "int", nil
	case []any, lazyList:
		return "array", nil
	case Members:
		return "map", nil
	}
	return fmt.Sprintf("%T", args[0]), nil
}

func toString(r *run, args []any) (any, error) {
	switch x := Open(args[0]).(type) {
	case nil:
		return nil, hinted("string() of null would hide that there is no value", "To allow null, write x ?? ''.")
	case string:
		return x, nil
	}
	return r.made(JSON(args[0]))
}

func toJSON(r *run, args []any) (any, error) { return r.made(Pretty(args[0])) }

func fromJSON(r *run, args []any) (any, error) {
	if _, err := r.made(args[0]); err != nil {
		return nil, err
	}
	return ParseJSON(args[0].(string))
}

// parseDate also reads ISO 8601 without a zone, as UTC: Python's servers send it.
func parseDate(parse operation) operation {
	return func(r *run, args []any) (any, error) {
		if t, err := time.Parse("2006-01-02T15:04:05", args[0].(string)); err == nil && len(args) == 1 {
			return t, nil
		}
		v, err := parse(r, args)
		if t, ok := v.(time.Time); ok && hasUnknownZone(t) {
			return nil, errors.New("the date has a zone name whose offset is unknown")
		}
		return v, err
	}
}

// hasUnknownZone finds where Go has taken a name such as EST to mean UTC. It does so with GMT+3
// too, and uses the offset only to show the time.
func hasUnknownZone(t time.Time) bool {
	name, offset := t.Zone()
	return (offset == 0 || strings.HasPrefix(name, "GMT")) && name != "" && name != "UTC" && name != "GMT" && name == t.Location().String()
}

func formatDate(r *run, args []any) (any, error) {
	return r.made(args[0].(time.Time).Format(args[1].(string)))
}
