package matchers

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// keywords holds the rules of drafts 4 to 2020-12 together, so that none is ignored because the
// schema declares another draft, or none. A compile function may return nil: nothing to check.
func keywords() map[string]func(*keyword) check {
	characters := compileSize("character", utf8.RuneCountInString)
	items := compileSize("item", func(list []any) int { return len(list) })
	keys := compileSize("key", (*Object).Len)
	lower, upper := compileBound(-1, "exclusiveMinimum"), compileBound(1, "exclusiveMaximum")
	return map[string]func(*keyword) check{
		"$schema": compileDraft, "$defs": compileDefinitions, "definitions": compileDefinitions,
		"$ref": compileRef, "$dynamicRef": compileRef, "$recursiveRef": compileRef,
		"type": compileType, "enum": compileEnum, "const": compileEnum,
		"allOf": compileAllOf, "anyOf": compileChoice, "oneOf": compileChoice, "not": compileNot,
		"if": compileIf, "then": compileOnly, "else": compileOnly,

		"minimum": lower, "exclusiveMinimum": lower, "maximum": upper, "exclusiveMaximum": upper, "multipleOf": compileMultipleOf,
		"minLength": characters, "maxLength": characters, "pattern": compileTextPattern, "format": compileFormat,

		"minItems": items, "maxItems": items, "uniqueItems": compileUniqueItems,
		"items": compileItems, "prefixItems": compilePrefixItems, "additionalItems": compileAdditionalItems,
		"contains": compileContains, "minContains": nil, "maxContains": nil, "unevaluatedItems": compileUnevaluatedItems,

		"minProperties": keys, "maxProperties": keys, "required": compileRequired, "propertyNames": compilePropertyNames,
		"properties": compileProperties, "patternProperties": compilePatternProperties,
		"additionalProperties": compileAdditionalProperties, "unevaluatedProperties": compileUnevaluatedProperties,
		"dependencies": compileDependencies, "dependentRequired": compileDependencies, "dependentSchemas": compileDependencies,
	}
}

func compileDraft(k *keyword) check {
	k.needs(draftOf(k.value) != "", "draft 4, 6, 7, 2019-09 or 2020-12")
	return nil
}

func compileDefinitions(k *keyword) check {
	k.needs(kindOf(k.value) == objectKind, "an object")
	for _, p := range k.children {
		k.compile(p)
	}
	return nil
}

func schemaTypes() []string {
	return []string{"null", "boolean", "integer", "number", "string", "array", "object"}
}

func compileType(k *keyword) check {
	names := []any{k.value}
	if several, ok := k.value.([]any); ok {
		names = several
	}
	if !k.needs(len(names) > 0 && allOfKind("", names, stringKind) == nil, "a string or a list of strings") {
		return nil
	}
	types := k.names(names)
	for _, name := range types {
		if !slices.Contains(schemaTypes(), name) {
			k.refuse(k.place, "unknown type "+quote(name), Suggest(name, schemaTypes()))
		}
	}
	if k.siblingValue("nullable") == true { // OpenAPI 3.0
		types = append(types, "null")
	}
	k.rule.types = types
	return func(v *validation, value any, _ evaluated) {
		if !hasType(value, types) {
			v.reject(func() finding {
				return finding{problem: fmt.Sprintf("is %s, expected %s", kindOf(value).withArticle(), strings.Join(types, " or ")), lines: []string{v.line("+", value)}}
			})
		}
	}
}

func hasType(value any, types []string) bool {
	name := string(kindOf(value))
	if name == string(listKind) {
		name = "array"
	}
	n, isNumber := value.(json.Number)
	return slices.Contains(types, name) || isNumber && slices.Contains(types, "integer") && parseDecimal(n).isWhole()
}

func compileEnum(k *keyword) check {
	allowed, isList := k.value.([]any)
	problem := "is not one of the allowed values"
	if k.name == "const" {
		allowed, isList, problem = []any{k.value}, true, "differs"
	}
	k.needs(isList, "a list")
	identities := map[string]bool{}
	for _, value := range allowed {
		identities[string(appendIdentity(nil, value))] = true
	}
	return func(v *validation, value any, _ evaluated) {
		if v.afford(v.work.weigh(value)) && !identities[string(appendIdentity(nil, value))] {
			v.violates(k, value, problem)
		}
	}
}

// when returns a check of the values of one type. All others pass it.
func when[T any](test func(v *validation, value T, seen evaluated)) check {
	return func(v *validation, value any, seen evaluated) {
		if typed, ok := value.(T); ok {
			test(v, typed, seen)
		}
	}
}

// compileBound takes the side, -1 or 1, on which a value is out of bounds.
func compileBound(outside int, exclusiveName string) func(*keyword) check {
	return func(k *keyword) check {
		if _, modifies := k.value.(bool); modifies && k.name == exclusiveName { // draft 4
			return nil
		}
		bound, ok := k.value.(json.Number)
		k.needs(ok, "a number")
		exclusive := k.name == exclusiveName || k.siblingValue(exclusiveName) == true
		relation := map[int]string{-1: "at least", 1: "at most"}[outside]
		if exclusive {
			relation = map[int]string{-1: "above", 1: "below"}[outside]
		}
		problem := fmt.Sprintf("must be %s %s", relation, bound)
		return when(func(v *validation, n json.Number, _ evaluated) {
			if side := compareNumbers(n, bound); side == outside || side == 0 && exclusive {
				v.violates(k, n, problem)
			}
		})
	}
}

func compileMultipleOf(k *keyword) check {
	factor, ok := k.value.(json.Number)
	k.needs(ok && compareNumbers(factor, "0") > 0, "a number above 0")
	return when(func(v *validation, n json.Number, _ evaluated) {
		if rest, err := calculateNumbers(&v.work, "%", n, factor); v.afford(err) && !Equal(rest, 0) {
			v.violates(k, n, "must be a multiple of "+string(factor))
		}
	})
}

func compileSize[T any](noun string, size func(T) int) func(*keyword) check {
	return func(k *keyword) check {
		bound, isLeast := k.count(), strings.HasPrefix(k.name, "min")
		return when(func(v *validation, value T, _ evaluated) {
			if n := size(value); isLeast && n < bound {
				v.violates(k, value, fmt.Sprintf("has %s, expected at least %d", plural(n, noun), bound))
			} else if !isLeast && n > bound {
				v.violates(k, value, fmt.Sprintf("has %s, expected at most %d", plural(n, noun), bound))
			}
		})
	}
}

func compileTextPattern(k *keyword) check {
	source, ok := k.value.(string)
	k.needs(ok, "a string")
	pattern := k.pattern(source)
	return when(func(v *validation, text string, _ evaluated) {
		if v.afford(v.work.search(text, pattern)) && !pattern.MatchString(text) {
			v.violates(k, text, "does not match the pattern")
		}
	})
}

var unicodeEscape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\(u[0-9a-fA-F]{4}|.)`) })

// pattern compiles a pattern of ECMA-262, as far as Go has the same things.
func (k *keyword) pattern(source string) *regexp.Regexp {
	pattern, err := compileRegexp(unicodeEscape().ReplaceAllStringFunc(source, func(escape string) string {
		if len(escape) == len(`\u0000`) {
			return `\x{` + escape[2:] + `}`
		}
		return escape
	}))
	if err != nil {
		message, hint := wordsOf(err)
		k.refuse(k.place, message, hint)
	}
	return pattern
}
