package matchers

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// Equal reports whether a and b are the same JSON value. Numbers compare by value, exactly, and
// the order of keys does not count.
func Equal(a, b any) bool {
	same, err := equal(a, b)
	return same && err == nil
}

// typeClash says that two values are neither equal nor unequal.
type typeClash struct {
	left, right kind
	path        string // from the compared values to the parts that clash
}

func (c *typeClash) Error() string {
	message := fmt.Sprintf("cannot compare %s with %s", c.left.withArticle(), c.right.withArticle())
	if c.path != "" {
		message += " at " + c.path
	}
	return message
}

// equal has three results. Values that differ in nothing but the types of some parts give a
// *typeClash, so that `!=` cannot pass on a difference such as 1 and "1".
func equal(a, b any) (bool, error) {
	a, b = canonical(a), canonical(b)
	for _, v := range [...]any{a, b} {
		if err, ok := v.(error); ok {
			return false, err
		}
	}
	left, right := kindOf(a), kindOf(b)
	switch {
	case left == nullKind || right == nullKind:
		return left == right, nil
	case left != right:
		return false, &typeClash{left: left, right: right}
	}
	switch x := a.(type) {
	case json.Number:
		return compareNumbers(x, b.(json.Number)) == 0, nil
	case time.Time:
		return x.Equal(b.(time.Time)), nil
	case []any, lazyList:
		return equalLists(a, b)
	case Members:
		return equalObjects(open(a).(*Object), open(b).(*Object))
	}
	return a == b, nil
}

func equalLists(a, b any) (bool, error) {
	if asSequence(a).count() != asSequence(b).count() {
		return false, nil
	}
	var parts partwise
	others := open(b).([]any)
	for i, item := range open(a).([]any) {
		if !parts.compare(item, others[i], func() string { return indexStep(i) }) {
			return false, parts.err
		}
	}
	return parts.err == nil, parts.err
}

func equalObjects(a, b *Object) (bool, error) {
	if a.Len() != b.Len() {
		return false, nil
	}
	var parts partwise
	for key, part := range a.All {
		other, ok := b.Get(key)
		if !ok {
			return false, nil
		}
		if !parts.compare(part, other, func() string { return keyStep(key) }) {
			return false, parts.err
		}
	}
	return parts.err == nil, parts.err
}

// partwise compares containers part by part. It holds a clash back, because a real difference
// further on still settles the question.
type partwise struct{ err error }

// compare reports whether the question is still open.
func (p *partwise) compare(a, b any, step func() string) bool {
	same, err := equal(a, b)
	clash, clashed := errors.AsType[*typeClash](err)
	switch {
	case clashed && p.err == nil:
		clash.path = step() + clash.path
		p.err = clash
	case !clashed && !same:
		p.err = err
	}
	return same || clashed
}
