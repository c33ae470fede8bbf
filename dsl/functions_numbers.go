package dsl

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"

	"skilltest/matchers"
)

func toBigFloats(items []any) ([]*big.Float, error) {
	numbers := make([]*big.Float, len(items))
	for i, item := range items {
		text, _ := scalarText(item)
		number, err := numberToCty(json.Number(text), &spellings{})
		if err != nil {
			return nil, fmt.Errorf("%s is not a number", matchers.JSON(item))
		}
		numbers[i] = new(big.Float).SetPrec(512).Set(number.AsBigFloat())
	}
	return numbers, nil
}

func sum(items []any) (any, error) {
	numbers, err := toBigFloats(items)
	if err != nil || len(numbers) == 0 {
		return nil, errors.Join(err, errors.New("it takes a list of at least one number"))
	}
	for _, number := range numbers[1:] {
		numbers[0].Add(numbers[0], number)
	}
	return numberFromCty(numbers[0])
}

// numberRange is Terraform's range without its limit of 1,024 elements.
func numberRange(c callSite, args []any) (any, error) {
	if len(args) == 1 {
		args = []any{json.Number("0"), args[0]}
	}
	numbers, err := toBigFloats(args)
	if err != nil {
		return nil, err
	}
	next, limit := numbers[0], numbers[1]
	direction := limit.Cmp(next)
	step := big.NewFloat(float64(direction))
	if len(numbers) == 3 {
		step = numbers[2]
	}
	if direction != 0 && step.Sign() != direction {
		return nil, errors.New("the step must lead from the start to the limit")
	}
	items := []any{}
	for ; direction != 0 && limit.Cmp(next) == direction; next.Add(next, step) {
		if c.steps++; len(items) == MaxCases || c.steps > maxSteps {
			return nil, Fault(Span{}, "more than %d elements", MaxCases).Advise("That is the most cases that a run may have.")
		}
		number, err := numberFromCty(next)
		if err != nil {
			return nil, err
		}
		items = append(items, number)
	}
	return items, nil
}
