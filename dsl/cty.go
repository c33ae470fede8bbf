package dsl

import (
	"encoding/json"
	"math/big"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"skilltest/matchers"
)

// toCty converts a value that has been through plain, with its sets kept.
func toCty(value any, originals *spellings) (cty.Value, error) {
	switch value := value.(type) {
	case unknown:
		return cty.DynamicVal, nil
	case bool:
		return cty.BoolVal(value), nil
	case string:
		converted := cty.StringVal(value)
		if normal := converted.AsString(); normal != value {
			originals.note(normal, value)
		}
		return converted, nil
	case json.Number:
		return numberToCty(value, originals)
	case []any:
		items, err := listToCty(value, originals)
		return cty.TupleVal(items), err
	case set:
		items, err := listToCty(value, originals)
		if len(items) == 0 {
			return cty.SetValEmpty(cty.String), err
		}
		if !cty.CanSetVal(items) {
			return cty.TupleVal(items), err
		}
		return cty.SetVal(items), err
	case *matchers.Object:
		attributes := make(map[string]cty.Value, value.Len())
		for key, item := range value.All {
			var err error
			if attributes[key], err = toCty(item, originals); err != nil {
				return cty.NilVal, err
			}
		}
		return cty.ObjectVal(attributes), nil
	}
	return cty.NullVal(cty.DynamicPseudoType), nil
}

func listToCty(items []any, originals *spellings) ([]cty.Value, error) {
	converted := make([]cty.Value, len(items))
	for i, item := range items {
		var err error
		if converted[i], err = toCty(item, originals); err != nil {
			return nil, err
		}
	}
	return converted, nil
}

func numberToCty(number json.Number, originals *spellings) (cty.Value, error) {
	if whole, err := number.Int64(); err == nil {
		return cty.NumberIntVal(whole), nil
	}
	converted, err := cty.ParseNumberVal(string(number))
	if err != nil {
		return cty.NilVal, errHugeNumber()
	}
	normal, err := numberFromCty(converted.AsBigFloat())
	if err == nil && normal != number {
		originals.note(normal, number)
		converted = cty.NumberVal(converted.AsBigFloat().SetMode(respelled))
	}
	return converted, err
}

func numberFromCty(number *big.Float) (json.Number, error) {
	if whole, accuracy := number.Int64(); accuracy == big.Exact {
		return json.Number(strconv.FormatInt(whole, 10)), nil
	}
	const bitsPerDigit = 3.33
	if exponent := number.MantExp(nil); number.IsInf() || max(exponent, -exponent) > maxExponent*bitsPerDigit {
		return "", errHugeNumber()
	}
	// cty computes in 512 binary digits. Printing all of them would turn 0.1 + 0.2 into 0.3000…01.
	text := number.Text('f', -1)
	if digits := strings.Trim(text, "-0."); len(digits) > 140 && !number.IsInt() {
		rounded, _, _ := big.ParseFloat(number.Text('e', 33), 10, 512, big.ToNearestEven)
		text = rounded.Text('f', -1)
	}
	return json.Number(text), nil
}

func errHugeNumber() error {
	return Fault(Span{}, "a number beyond 1e±%d", maxExponent).Advise("Check for a division by zero, or keep the number as a string.")
}

func fromCty(value cty.Value, originals *spellings) (any, error) {
	kind := value.Type()
	switch {
	case !value.IsKnown():
		return unknown{}, nil
	case value.IsNull():
		return nil, nil
	case kind == cty.Bool:
		return value.True(), nil
	case kind == cty.String && len(value.AsString()) > maxDataBytes:
		return nil, errTooLong()
	case kind == cty.String:
		return originals.restore(value.AsString()), nil
	case kind == cty.Number:
		exact := value.AsBigFloat()
		number, err := numberFromCty(exact)
		if exact.Mode() == respelled {
			return originals.restore(number), err
		}
		return number, err
	case kind.IsSetType() && !value.IsWhollyKnown():
		return unknown{}, nil
	}
	return collectionFromCty(value, originals)
}

func collectionFromCty(value cty.Value, originals *spellings) (any, error) {
	kind := value.Type()
	var object *matchers.Object
	var items []any
	if kind.IsObjectType() || kind.IsMapType() {
		object = matchers.NewObject(value.LengthInt())
	} else {
		items = make([]any, 0, value.LengthInt())
	}
	for key, element := range value.Elements() {
		item, err := fromCty(element, originals)
		switch {
		case err != nil:
			return nil, err
		case object != nil:
			object.Set(key.AsString(), item)
		default:
			items = append(items, item)
		}
	}
	switch {
	case object != nil:
		return object, nil
	case kind.IsSetType():
		return set(items), nil
	}
	return items, nil
}
