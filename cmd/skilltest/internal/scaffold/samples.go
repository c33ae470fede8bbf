package scaffold

import (
	"cmp"
	"slices"
	"strings"

	"skilltest/cmd/skilltest/internal/scaffold/symbols"
)

// maxTypeDepth bounds how far into a type's parameters a sample goes.
const maxTypeDepth = 4

// sample is source text for three values of a type.
type sample struct{ usual, edge, wrong string }

// sampler suggests arguments in one language.
type sampler struct {
	null string
	// simple knows the types that have no parts, by lower-case name.
	simple func(name string) (sample, bool)
	// compound knows the others. parts holds the text of the type's parameters.
	compound func(s sampler, name string, parts []string) (sample, bool)
	depth    int
}

func (s sampler) unknown() sample { return sample{s.null, s.null, s.null} }

func (s sampler) isNull(written string) bool {
	return written == "None" || written == "null" || written == "undefined"
}

// of suggests values for a type as it is written.
func (s sampler) of(written string) sample {
	if s.depth++; s.depth > maxTypeDepth {
		return s.unknown()
	}
	choices := symbols.SplitType(strings.TrimPrefix(written, "readonly "), '|')
	if len(choices) != 1 {
		return s.union(choices)
	}
	written = choices[0]
	if isLiteral(written) {
		return sample{written, written, `"not allowed"`}
	}
	name, parts := splitGeneric(written)
	if known, is := s.compound(s, name, parts); is {
		return known
	}
	if known, is := s.simple(name); is {
		return known
	}
	return s.unknown()
}

func (s sampler) union(choices []string) sample {
	values := slices.DeleteFunc(slices.Clone(choices), s.isNull)
	if len(values) == 0 {
		return s.unknown()
	}
	found := s.of(values[0])
	found.edge = s.of(values[len(values)-1]).edge
	if null := slices.IndexFunc(choices, s.isNull); null >= 0 {
		found.edge = choices[null]
	}
	if found.wrong == s.null || len(values) > 1 && !isLiteral(values[0]) {
		foreign, _ := s.simple("")
		found.wrong = foreign.wrong // null and the usual wrong value may be among the choices
	}
	return found
}

// part suggests a usual value for a type's parameter, or for a string if it has none.
func (s sampler) part(parts []string, index int) string {
	if index >= len(parts) {
		return `"example"`
	}
	return s.of(parts[index]).usual
}

func (s sampler) each(parts []string) string {
	var values []string
	for _, part := range parts {
		if !strings.HasPrefix(part, "...") {
			values = append(values, s.of(part).usual)
		}
	}
	return strings.Join(values, ", ")
}

// isLiteral accepts only what is safe to copy into a test: a plain string, a whole number or a truth value.
func isLiteral(written string) bool {
	if last := len(written) - 1; last > 0 && strings.Contains(`"'`, written[:1]) && written[last] == written[0] {
		return !strings.ContainsAny(written[1:last], "\"'\\\n")
	}
	digits := strings.TrimPrefix(written, "-")
	return digits != "" && strings.Trim(digits, "0123456789") == "" && (digits == "0" || digits[0] != '0') ||
		hasWord("true false True False", written)
}

// splitGeneric turns `typing.Dict[K, V]` or `Map<K, V>` into a lower-case name and its
// parameters. TypeScript's own forms get the names "array", "[", "{" and "function".
func splitGeneric(written string) (name string, parts []string) {
	last := len(written) - 1
	switch open := strings.IndexAny(written, "[<{("); {
	case open < 0 || open == last:
		name = written
	case strings.HasPrefix(written, "function") || strings.Contains("(<", written[:1]) && !strings.HasSuffix(written, ")[]") && strings.Contains(written, "=>"):
		return "function", nil
	case strings.HasSuffix(written, "[]"):
		return "array", []string{written[:last-1]}
	case written[0] == '(':
		return "(", []string{written[1:last]}
	case written[0] == '{':
		for _, fields := range symbols.SplitType(written[1:last], ';') {
			parts = append(parts, symbols.SplitType(fields, ',')...)
		}
		return "{", parts
	default:
		name, parts = cmp.Or(strings.TrimSuffix(written[:open], "."), "["), symbols.SplitType(written[open+1:last], ',')
	}
	return strings.ToLower(name[strings.LastIndex(name, ".")+1:]), parts
}
