package matchers

import "fmt"

func (k *keyword) alternatives() (rules []*rule) {
	items, _ := k.value.([]any)
	if k.needs(len(items) > 0, "a list of schemas") {
		for _, p := range k.children {
			rules = append(rules, k.inPlace(p))
		}
	}
	return rules
}

func compileAllOf(k *keyword) check {
	rules := k.alternatives()
	return func(v *validation, value any, seen evaluated) {
		for _, r := range rules {
			v.apply(r, value, seen)
		}
	}
}

// compileChoice is anyOf and oneOf.
func compileChoice(k *keyword) check {
	rules := k.alternatives()
	return func(v *validation, value any, seen evaluated) {
		matched := 0
		for _, r := range rules {
			if v.passes(r, value, seen) {
				if matched++; k.name == "anyOf" && seen == nil {
					break
				}
			}
		}
		if matched > 1 && k.name == "oneOf" {
			v.violates(k, value, fmt.Sprintf("matches %d of the alternatives, expected exactly one", matched))
		}
		if matched > 0 {
			return
		}
		// If only one alternative is of the value's type, its failures say more.
		if meant := onlyOneFor(value, rules); meant != nil && !v.probing {
			v.apply(meant, value, seen)
		} else {
			v.violates(k, value, "matches none of the alternatives")
		}
	}
}

func onlyOneFor(value any, rules []*rule) (only *rule) {
	for _, r := range rules {
		typed := r
		for typed.types == nil && typed.ref != nil {
			typed = typed.ref
		}
		if typed.types == nil || hasType(value, typed.types) {
			if only != nil {
				return nil
			}
			only = r
		}
	}
	return only
}

func compileNot(k *keyword) check {
	r := k.inPlace(k.place)
	return func(v *validation, value any, _ evaluated) {
		if v.passes(r, value, nil) {
			v.violates(k, value, "matches a schema that it must not")
		}
	}
}

func compileIf(k *keyword) check {
	condition, branches := k.inPlace(k.place), map[bool]*rule{}
	for outcome, name := range map[bool]string{true: "then", false: "else"} {
		if branch := k.sibling(name); branch != nil {
			branches[outcome] = k.inPlace(branch.place)
		}
	}
	return func(v *validation, value any, seen evaluated) {
		if branch := branches[v.passes(condition, value, seen)]; branch != nil {
			v.apply(branch, value, seen)
		}
	}
}

// compileOnly vets a schema that another keyword applies.
func compileOnly(k *keyword) check {
	k.compile(k.place)
	return nil
}
