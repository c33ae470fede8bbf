package matchers

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

const (
	maxInt      = math.MaxInt
	maxRangeLen = 1_000_000
)

// equal takes canonical values, and pays for comparing them.
func (r *run) equal(a, b any) (bool, error) {
	if err := r.payToCompare(a, b); err != nil {
		return false, err
	}
	return equal(a, b)
}

func (r *run) payToCompare(a, b any) error {
	switch k := kindOf(a); {
	case k != kindOf(b):
		return nil
	case k == stringKind:
		return r.spend(min(textLength(a), textLength(b)) / bytesReadPerStep)
	case k == numberKind:
		return r.spend((textLength(a) + textLength(b)) / bytesReadPerStep)
	}
	return r.weigh(a, b)
}

// order compares two canonical values of one type that has an order.
func order(a, b any) (int, error) {
	left, right := kindOf(a), kindOf(b)
	if left != right {
		return 0, &typeClash{left: left, right: right}
	}
	switch x := a.(type) {
	case json.Number:
		return compareNumbers(x, b.(json.Number)), nil
	case string:
		return strings.Compare(x, b.(string)), nil
	case time.Time:
		return x.Compare(b.(time.Time)), nil
	case time.Duration:
		return cmp.Compare(x, b.(time.Duration)), nil
	}
	return 0, fmt.Errorf("%s is neither less nor more than another", left.withArticle())
}

// inList is true on any equal item. It is false only if every item could be compared.
func inList(r *run, wanted, list any) (any, error) {
	items, err := r.items(list)
	if err != nil {
		return nil, err
	}
	var clash error
	for _, item := range items {
		same, err := r.equal(wanted, item)
		if _, clashed := errors.AsType[*typeClash](err); clashed {
			clash = cmp.Or(clash, err)
		} else if same || err != nil {
			return same, err
		}
	}
	return false, clash
}

func inRange(_ *run, args []any) (any, error) {
	n, from, to := args[0].(json.Number), args[1].(int), args[2].(int)
	if from > to {
		return nil, errors.New("the range is empty: it starts after its end")
	}
	inside := compareNumbers(n, numberOf(from)) >= 0 && compareNumbers(n, numberOf(to)) <= 0
	if inside && !parseDecimal(n).isWhole() {
		return nil, hinted("a range holds whole numbers, and this number has a fraction", "Write low <= x <= high.")
	}
	return inside, nil
}

func rangeOf(r *run, args []any) (any, error) {
	from, to := args[0].(int), args[1].(int)
	if from > to {
		return []any{}, nil
	}
	if uint(to-from) >= maxRangeLen {
		return nil, overLimit("the range is over the limit of %d numbers", maxRangeLen)
	}
	items := make([]any, to-from+1)
	for i := range items {
		items[i] = numberOf(from + i)
	}
	return items, r.spend(4 * len(items))
}

func numberOf(i int) json.Number { return json.Number(strconv.Itoa(i)) }

// appendIdentity appends bytes that are the same for two values exactly if the values are Equal.
func appendIdentity(out []byte, v any) []byte {
	switch x := open(v).(type) {
	case json.Number:
		d := parseDecimal(x)
		out = append(append(out, "-0+"[d.sign+1]), d.digits...)
		return strconv.AppendInt(append(out, 'e'), d.exponent, 10)
	case string:
		return append(append(strconv.AppendInt(append(out, 's'), int64(len(x)), 10), ':'), x...)
	case time.Time:
		return x.UTC().AppendFormat(append(out, 'd'), time.RFC3339Nano)
	case []any:
		out = append(out, '[')
		for _, item := range x {
			out = append(appendIdentity(out, item), ',')
		}
		return append(out, ']')
	case *Object:
		out = append(out, '{')
		for _, key := range sortedKeys(x) {
			part, _ := x.Get(key)
			out = append(appendIdentity(appendIdentity(out, key), part), ',')
		}
		return append(out, '}')
	default:
		return fmt.Append(out, x)
	}
}
