package dsl

import (
	"encoding/json"
	"strconv"

	"skilltest/matchers"
)

// Each is one element of a for_each.
type Each struct {
	Key   string
	Index int
	key   any // a number for a list, as in a for expression
	value any
}

func (e *Each) part(name string) any {
	switch name {
	case "key":
		return e.key
	case "value":
		return e.value
	}
	whole := matchers.NewObject(2)
	whole.Set("key", e.key)
	whole.Set("value", e.value)
	return whole
}

// ForEach lists a block's instances. It returns false after a fault.
func (e *Evaluator) ForEach(scope *Scope, block *Block) ([]Each, bool) {
	written := block.Attribute("for_each")
	var collection any
	if written.Attr.Type == Strings { // a trigger's queries
		queries, _ := e.Static(scope, written)
		collection = asSet(queries)
	} else {
		collection = e.raw(layer{scope: scope}, scope.skill, written.Attr, &written.formula)
	}
	if collection == (unknown{}) {
		return nil, false
	}
	instances, fault := instancesOf(collection)
	if allowEmpty, _ := e.Static(scope, block.Attribute("allow_empty")); fault == nil && len(instances) == 0 && allowEmpty != true {
		fault = Fault(Span{}, "it is empty, so nothing would be tested").Advise("Check its source, or set allow_empty = true.")
	}
	if fault != nil {
		e.Faults.Add(faultFrom(written.span, "for_each: ", fault))
	}
	return instances, fault == nil
}

func asSet(value any) any {
	texts, ok := value.([]string)
	if !ok {
		return value
	}
	elements := make(set, len(texts))
	for i, text := range texts {
		elements[i] = text
	}
	return elements
}

func instancesOf(collection any) ([]Each, *Diagnostic) {
	var instances []Each
	switch collection := collection.(type) {
	case []any:
		instances = make([]Each, len(collection))
		for i, value := range collection {
			key := strconv.Itoa(i)
			instances[i] = Each{key, i, json.Number(key), value}
		}
	case *matchers.Object:
		for key, value := range collection.All {
			instances = append(instances, Each{key, len(instances), key, value})
		}
	case set:
		seen := make(map[string]bool, len(collection))
		for i, value := range collection {
			key, isText := scalarText(value)
			if !isText || key == "" {
				return nil, Fault(Span{}, "an element is empty, or no string or number").Advise("A set's elements name its cases. For other data use a list or a map.")
			}
			if seen[key] {
				return nil, Fault(Span{}, "%q is repeated", key).Advise("Remove one of the two.")
			}
			seen[key] = true
			instances = append(instances, Each{key, i, value, value})
		}
	default:
		return nil, Fault(Span{}, "expected a map, a set or a list, not %s", typeName(collection)).
			Advise(`For a file's rows, write csvdecode(file("rows.csv")) or jsondecode(file("rows.json")).`)
	}
	return instances, nil
}
