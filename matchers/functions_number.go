package matchers

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"strings"
)

func toFloat(r *run, args []any) (any, error) {
	text, ok := args[0].(string)
	if !ok {
		return args[0], nil
	}
	n, ok := parseNumber(strings.TrimSpace(text))
	if !ok {
		return nil, errors.New("the string is not a number")
	}
	return n, r.spend(len(text) / bytesMadePerStep)
}

// toInt drops a number's fraction. A string must be whole already.
func toInt(r *run, args []any) (any, error) {
	n, err := toFloat(r, args)
	if err != nil {
		return nil, err
	}
	x, err := r.rational(n.(json.Number))
	if err != nil {
		return nil, err
	}
	if kindOf(args[0]) == stringKind && !x.IsInt() {
		return nil, hinted("the string is not a whole number", "float(x) reads a fraction.")
	}
	return fromRational(truncate(x)), nil
}

func absolute(_ *run, args []any) (any, error) {
	return json.Number(strings.TrimPrefix(string(args[0].(json.Number)), "-")), nil
}

func roundToward(sign int) operation {
	return func(r *run, args []any) (any, error) {
		x, err := r.rational(args[0].(json.Number))
		if err != nil {
			return nil, err
		}
		whole := truncate(x)
		if !x.IsInt() && x.Sign() == sign {
			whole.Add(whole, big.NewRat(int64(sign), 1))
		}
		return fromRational(whole), nil
	}
}

// round takes halves away from zero.
func round(r *run, args []any) (any, error) {
	places, _ := lastOf(args).(int)
	if places < 0 || places > maxDigits {
		return nil, fmt.Errorf("round takes 0 to %d places", maxDigits)
	}
	x, err := r.rational(args[0].(json.Number))
	if err != nil {
		return nil, err
	}
	x.SetString(x.FloatString(places))
	return fromRational(x), r.spend(places)
}

// spread takes the arguments of an aggregate: one list, or the values themselves. An empty list
// has no least, greatest or average.
func spread(r *run, args []any) ([]any, error) {
	if len(args) > 1 {
		return args, nil
	}
	items, err := r.items(args[0])
	if errors.Is(err, errWrongType) {
		return nil, fmt.Errorf("a list or several values are needed here, not %s", kindOf(args[0]).withArticle())
	}
	if err == nil && len(items) == 0 {
		err = absent("the list is empty")
	}
	return items, err
}

func extreme(sign int) operation {
	return func(r *run, args []any) (any, error) {
		items, err := spread(r, args)
		if err != nil {
			return nil, err
		}
		best := items[0]
		for _, item := range items {
			if comparison, err := order(item, best); err != nil {
				return nil, err
			} else if comparison == sign {
				best = item
			}
		}
		return best, nil
	}
}

func sum(r *run, items []any) (total any, err error) {
	total, err = json.Number("0"), allOfKind("adding up", items, numberKind)
	for i := 0; i < len(items) && err == nil; i++ {
		total, err = calculate(r, "+", total, items[i])
	}
	return total, err
}

func mean(r *run, args []any) (any, error) {
	items, err := spread(r, args)
	if err != nil {
		return nil, err
	}
	total, err := sum(r, items)
	if err != nil {
		return nil, err
	}
	return calculate(r, "/", total, numberOf(len(items)))
}

func median(r *run, args []any) (any, error) {
	items, err := spread(r, args)
	if err == nil {
		items, err = sorted(r, items, items, 1)
	}
	if err != nil {
		return nil, err
	}
	return mean(r, []any{items[(len(items)-1)/2], items[len(items)/2]})
}

func allOfKind(user string, items []any, want kind) error {
	for i, item := range items {
		if got := kindOf(item); got != want {
			return fmt.Errorf("%s needs %ss, and item %d is %s", user, want, i, got.withArticle())
		}
	}
	return nil
}
