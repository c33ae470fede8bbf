package matchers

import (
	"regexp"
	"slices"
)

func compileProperties(k *keyword) check {
	k.needs(kindOf(k.value) == objectKind, "an object")
	rules := map[string]*rule{}
	for key, p := range k.children {
		rules[key] = k.compile(p)
	}
	return when(func(v *validation, object *Object, seen evaluated) {
		for key, part := range object.All {
			if r := rules[key]; r != nil {
				v.applyAt(keyCrumb(key), r, part, seen)
			}
		}
	})
}

func (k *keyword) patternRules() (patterns []*regexp.Regexp, rules []*rule) {
	if k != nil && k.needs(kindOf(k.value) == objectKind, "an object") {
		for source, p := range k.children {
			patterns, rules = append(patterns, k.pattern(source)), append(rules, k.compile(p))
		}
	}
	return patterns, rules
}

func compilePatternProperties(k *keyword) check {
	patterns, rules := k.patternRules()
	return when(func(v *validation, object *Object, seen evaluated) {
		for key, part := range object.All {
			for i, pattern := range patterns {
				if pattern.MatchString(key) {
					v.applyAt(keyCrumb(key), rules[i], part, seen)
				}
			}
		}
	})
}

func compileAdditionalProperties(k *keyword) check {
	r := k.compile(k.place)
	declared, _ := k.siblingValue("properties").(*Object)
	patterns, _ := k.sibling("patternProperties").patternRules()
	return when(func(v *validation, object *Object, seen evaluated) {
		for key, part := range object.All {
			_, known := declared.Get(key)
			if !known && !slices.ContainsFunc(patterns, func(p *regexp.Regexp) bool { return p.MatchString(key) }) {
				v.applyAt(keyCrumb(key), r, part, seen)
			}
		}
	})
}

func compileUnevaluatedProperties(k *keyword) check {
	r := k.compile(k.place)
	return when(func(v *validation, object *Object, seen evaluated) {
		for key, part := range object.All {
			if !seen[keyCrumb(key)] {
				v.applyAt(keyCrumb(key), r, part, seen)
			}
		}
	})
}

func compilePropertyNames(k *keyword) check {
	r := k.compile(k.place)
	return when(func(v *validation, object *Object, _ evaluated) {
		for key, part := range object.All {
			if !v.probe(nil, func(evaluated) { v.applyAt(keyCrumb(key), r, key, nil) }) {
				v.enterKey(key)
				v.violates(k, part, "has a name that is not allowed")
				v.leave()
			}
		}
	})
}

func compileRequired(k *keyword) check { return requireKeys(k.names(k.value), "is missing") }

func requireKeys(keys []string, problem string) check {
	return when(func(v *validation, object *Object, _ evaluated) {
		for _, key := range keys {
			if _, ok := object.Get(key); !ok {
				v.enterKey(key)
				v.reject(func() finding { return finding{problem: problem, hint: Suggest(key, object.Keys())} })
				v.leave()
			}
		}
	})
}

// compileDependencies takes lists of keys and schemas alike, as draft 7 does.
func compileDependencies(k *keyword) check {
	k.needs(kindOf(k.value) == objectKind, "an object")
	checks := map[string]check{}
	for key, p := range k.children {
		if kindOf(canonical(p.value)) == listKind {
			checks[key] = requireKeys(k.names(p.value), "is missing, and "+quote(key)+" needs it")
			continue
		}
		r := k.inPlace(p)
		checks[key] = func(v *validation, value any, seen evaluated) { v.apply(r, value, seen) }
	}
	return when(func(v *validation, object *Object, seen evaluated) {
		for _, key := range object.Keys() {
			if dependent := checks[key]; dependent != nil {
				dependent(v, object, seen)
			}
		}
	})
}
