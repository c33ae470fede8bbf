package matchers

import (
	"errors"
	"fmt"
	"iter"
	"math/bits"
	"slices"
)

func itemAt(i int) operation {
	return func(_ *run, args []any) (any, error) {
		item, found, err := lookUp(args[0], numberOf(i))
		if !found && err == nil {
			err = absent("the list is empty")
		}
		return item, err
	}
}

// sliceOf counts negative bounds from the end, and stops at the ends, as expr does.
func sliceOf(r *run, v any, from, to int) (any, error) {
	if text, ok := v.(string); ok {
		from, to = clampSlice(from, to, len([]rune(text)))
		return text[byteOffset(text, from):byteOffset(text, to)], r.spend(len(text) / bytesMadePerStep)
	}
	items, err := r.items(v)
	if errors.Is(err, errWrongType) {
		return nil, fmt.Errorf("cannot slice %s", kindOf(v).withArticle())
	}
	from, to = clampSlice(from, to, len(items))
	return items[from:to], err
}

func clampSlice(from, to, size int) (int, int) {
	from, to = clampIndex(from, size, 0, size), clampIndex(to, size, 0, size)
	return min(from, to), to
}

func clampIndex(i, size, least, most int) int {
	if i < 0 {
		i += size
	}
	return min(max(i, least), most)
}

func flatten(r *run, args []any) (any, error) {
	if err := r.weigh(args[0]); err != nil {
		return nil, err
	}
	flat := appendLeaves([]any{}, args[0])
	return flat, r.spend(2 * len(flat))
}

func appendLeaves(leaves []any, v any) []any {
	if v = canonical(v); kindOf(v) != listKind {
		return append(leaves, v)
	}
	for _, item := range open(v).([]any) {
		leaves = appendLeaves(leaves, item)
	}
	return leaves
}

// uniq refuses a mix of types: len(uniq(ids)) == len(ids) must not pass on 1 and "1".
func uniq(r *run, args []any) (any, error) {
	items := args[0].([]any)
	if err := r.weigh(items...); err != nil {
		return nil, err
	}
	distinct, seen, usual := []any{}, map[string]bool{}, nullKind
	var identity []byte
	for _, item := range items {
		if k := kindOf(item); usual == nullKind {
			usual = k
		} else if k != usual && k != nullKind {
			return nil, &typeClash{left: usual, right: k}
		}
		if identity = appendIdentity(identity[:0], item); !seen[string(identity)] {
			seen[string(identity)] = true
			distinct = append(distinct, item)
		}
	}
	return distinct, nil
}

func sortItems(r *run, args []any) (any, error) {
	return sortBy(r, append([]any{args[0]}, args...))
}

// sortBy takes the items, their keys and perhaps a direction.
func sortBy(r *run, args []any) (any, error) {
	direction := 1
	if len(args) == 3 {
		direction = args[2].(int)
	}
	return sorted(r, args[0].([]any), args[1].([]any), direction)
}

// sorted is stable.
func sorted(r *run, items, keys []any, direction int) ([]any, error) {
	positions := make([]int, len(keys))
	for i, key := range keys {
		if _, err := order(keys[0], key); err != nil {
			return nil, err
		}
		positions[i] = i
	}
	if err := r.spend(len(keys) * bits.Len(uint(len(keys))) / 2); err != nil {
		return nil, err
	}
	slices.SortFunc(positions, func(i, j int) int {
		if sign, _ := order(keys[i], keys[j]); sign != 0 {
			return sign * direction
		}
		return i - j
	})
	result := make([]any, len(items))
	for i, position := range positions {
		result[i] = items[position]
	}
	return result, nil
}

// groupBy keys each group by its value as text.
func groupBy(r *run, args []any) (any, error) {
	items, keys := args[0].([]any), args[1].([]any)
	groups, names := NewObject(0), map[string]string{}
	for i, key := range keys {
		k := kindOf(key)
		if k != stringKind && k != numberKind && k != booleanKind {
			return nil, fmt.Errorf("cannot group by %s", k.withArticle())
		} else if k != kindOf(keys[0]) {
			return nil, &typeClash{left: kindOf(keys[0]), right: k}
		}
		identity := string(appendIdentity(nil, key))
		if _, known := names[identity]; !known {
			names[identity] = fmt.Sprint(key)
		}
		group, _ := groups.Get(names[identity])
		members, _ := group.([]any)
		groups.Set(names[identity], append(members, items[i]))
	}
	return groups, r.weigh(keys...)
}

func keysOf(r *run, args []any) (any, error) {
	keys := args[0].(Members).Keys()
	return keys, r.spend(2 * len(keys))
}

func sortedKeys(o *Object) []string { return slices.Sorted(slices.Values(o.Keys())) }

func valuesOf(_ *run, args []any) (any, error) { return args[0].(*Object).values, nil }

func toPairs(r *run, args []any) (any, error) {
	pairs := []any{}
	for key, part := range args[0].(*Object).All {
		pairs = append(pairs, []any{key, part})
	}
	return pairs, r.spend(4 * len(pairs))
}

func fromPairs(r *run, args []any) (any, error) {
	var pairs [][]any
	for i, item := range args[0].([]any) {
		pair, _ := r.items(item)
		if len(pair) != 2 {
			return nil, fmt.Errorf("fromPairs needs [key, value] pairs, and item %d is not one", i)
		}
		pairs = append(pairs, pair)
	}
	return objectOf(r, slices.Values(pairs))
}

func objectOf(r *run, pairs iter.Seq[[]any]) (any, error) {
	object := NewObject(0)
	for pair := range pairs {
		key, ok := pair[0].(string)
		if !ok {
			return nil, fmt.Errorf("an object's keys are strings, and this one is %s", kindOf(pair[0]).withArticle())
		}
		object.Set(key, pair[1])
	}
	return object, r.spend(4 + 2*object.Len())
}

func merge(_ *run, args []any) (any, error) {
	merged := NewObject(0)
	for _, arg := range args {
		for key, part := range arg.(*Object).All {
			merged.Set(key, part)
		}
	}
	return merged, nil
}
