package matchers

import "fmt"

func compileItems(k *keyword) check {
	if kindOf(k.value) == listKind { // before 2020-12
		return compilePrefixItems(k)
	}
	prefix, _ := k.siblingValue("prefixItems").([]any)
	return itemsFrom(len(prefix), k.compile(k.place))
}

func compileAdditionalItems(k *keyword) check {
	r := k.compile(k.place)
	if prefix, ok := k.siblingValue("items").([]any); ok {
		return itemsFrom(len(prefix), r)
	}
	if prefix, ok := k.siblingValue("prefixItems").([]any); ok {
		return itemsFrom(len(prefix), r)
	}
	return nil
}

func itemsFrom(first int, r *rule) check {
	return when(func(v *validation, list []any, seen evaluated) {
		for i := first; i < len(list) && !v.stopped(); i++ {
			v.applyAt(crumb{index: i}, r, list[i], seen)
		}
	})
}

func compilePrefixItems(k *keyword) check {
	k.needs(kindOf(k.value) == listKind, "a list of schemas")
	var rules []*rule
	for _, p := range k.children {
		rules = append(rules, k.compile(p))
	}
	return when(func(v *validation, list []any, seen evaluated) {
		for i := range min(len(rules), len(list)) {
			v.applyAt(crumb{index: i}, rules[i], list[i], seen)
		}
	})
}

func compileUnevaluatedItems(k *keyword) check {
	r := k.compile(k.place)
	return when(func(v *validation, list []any, seen evaluated) {
		for i, item := range list {
			if at := (crumb{index: i}); !seen[at] {
				v.applyAt(at, r, item, seen)
			}
		}
	})
}

func compileContains(k *keyword) check {
	r, least, most := k.compile(k.place), 1, maxInt
	if bound := k.sibling("minContains"); bound != nil {
		least = bound.count()
	}
	if bound := k.sibling("maxContains"); bound != nil {
		most = bound.count()
	}
	return when(func(v *validation, list []any, seen evaluated) {
		matched := 0
		for i, item := range list {
			if v.probe(seen, func(own evaluated) { v.applyAt(crumb{index: i}, r, item, own) }) {
				matched++
			}
		}
		if matched < least {
			v.violates(k, list, fmt.Sprintf("has %s, expected at least %d", plural(matched, "matching item"), least))
		} else if matched > most {
			v.violates(k, list, fmt.Sprintf("has %s, expected at most %d", plural(matched, "matching item"), most))
		}
	})
}

func compileUniqueItems(k *keyword) check {
	if !k.needs(kindOf(k.value) == booleanKind, "true or false") || k.value == false {
		return nil
	}
	return when(func(v *validation, list []any, _ evaluated) {
		positions := make(map[string]int, len(list))
		for i := 0; i < len(list) && v.afford(v.work.weigh(list[i])); i++ {
			identity := string(appendIdentity(nil, list[i]))
			if first, repeated := positions[identity]; repeated {
				v.enterIndex(i)
				v.violates(k, list[i], fmt.Sprintf("repeats item %d", first))
				v.leave()
			} else {
				positions[identity] = i
			}
		}
	})
}
