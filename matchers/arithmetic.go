package matchers

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"
)

// maxDigits bounds the numbers in arithmetic, on each side of the point.
const maxDigits = 1000

var (
	errTooManyDigits  = overLimit("a number is over the limit of %d digits for arithmetic", maxDigits)
	errDivisionByZero = errors.New("division by zero")
)

// calculate applies + - * / % or ** to canonical values.
func calculate(r *run, operator string, a, b any) (any, error) {
	left, right := kindOf(a), kindOf(b)
	switch {
	case left == numberKind && right == numberKind:
		return calculateNumbers(r, operator, a.(json.Number), b.(json.Number))
	case left == stringKind && right == stringKind && operator == "+":
		if err := r.spend((len(a.(string)) + len(b.(string))) / bytesMadePerStep); err != nil {
			return nil, err
		}
		return a.(string) + b.(string), nil
	}
	if v, ok := calculateTime(operator, a, b); ok {
		return v, nil
	}
	hint := ""
	if left == stringKind || right == stringKind {
		hint = conversionHint
	}
	return nil, hinted(fmt.Sprintf("cannot apply %s to %s and %s", operator, left.withArticle(), right.withArticle()), hint)
}

// calculateNumbers is exact: nothing overflows, and 0.1 + 0.2 is 0.3.
func calculateNumbers(r *run, operator string, a, b json.Number) (any, error) {
	if v, ok := calculateSmall(operator, a, b); ok {
		return v, nil
	}
	x, err := r.rational(a)
	if err != nil {
		return nil, err
	}
	y, err := r.rational(b)
	if err != nil {
		return nil, err
	}
	if y.Sign() == 0 && (operator == "/" || operator == "%") {
		return nil, errDivisionByZero
	}
	switch operator {
	case "+":
		return fromRational(x.Add(x, y)), nil
	case "-":
		return fromRational(x.Sub(x, y)), nil
	case "*":
		return fromRational(x.Mul(x, y)), nil
	case "/":
		return fromRational(x.Quo(x, y)), nil
	case "%":
		multiple := truncate(new(big.Rat).Quo(x, y))
		return fromRational(x.Sub(x, multiple.Mul(multiple, y))), nil
	}
	return power(r, x, y)
}

// calculateSmall spares the usual whole numbers the cost of big ones. They cannot overflow here.
func calculateSmall(operator string, a, b json.Number) (json.Number, bool) {
	if len(a) > 9 || len(b) > 9 || strings.ContainsAny(string(a), ".eE") || strings.ContainsAny(string(b), ".eE") {
		return "", false
	}
	x, _ := a.Int64()
	y, _ := b.Int64()
	switch {
	case operator == "+":
		x += y
	case operator == "-":
		x -= y
	case operator == "*":
		x *= y
	case operator == "%" && y != 0:
		x %= y
	default:
		return "", false
	}
	return json.Number(strconv.FormatInt(x, 10)), true
}

func power(r *run, base, exponent *big.Rat) (any, error) {
	if !exponent.IsInt() {
		x, _ := base.Float64()
		y, _ := exponent.Float64()
		return fromFloat(math.Pow(x, y)), nil
	}
	times := new(big.Int).Abs(exponent.Num())
	bits := max(base.Num().BitLen(), base.Denom().BitLen())
	if times.BitLen() > 16 || int(times.Int64())*(bits-1) > 4*maxDigits {
		return nil, errTooManyDigits
	}
	if exponent.Sign() < 0 {
		if base.Sign() == 0 {
			return nil, errDivisionByZero
		}
		base.Inv(base)
	}
	result := new(big.Rat).SetFrac(new(big.Int).Exp(base.Num(), times, nil), new(big.Int).Exp(base.Denom(), times, nil))
	return fromRational(result), r.spend(result.Num().BitLen() + result.Denom().BitLen())
}

func (r *run) rational(n json.Number) (*big.Rat, error) {
	d := parseDecimal(n)
	scale := d.exponent - int64(len(d.digits))
	if d.exponent > maxDigits || scale < -maxDigits {
		return nil, errTooManyDigits
	}
	x, ok := new(big.Rat).SetString("0" + d.digits + ".e" + strconv.FormatInt(scale, 10))
	if !ok {
		return nil, errNotFinite
	}
	if d.sign < 0 {
		x.Neg(x)
	}
	return x, r.spend(4 + (len(d.digits)+abs(int(scale)))/bytesMadePerStep)
}

// fromRational rounds only a fraction that never ends, and then as floating point does, so that
// 2 / 3 equals a pass rate of two in three.
func fromRational(x *big.Rat) json.Number {
	if places, exact := x.FloatPrec(); exact {
		return json.Number(x.FloatString(places))
	}
	if f, _ := x.Float64(); math.Abs(f) > 1e-300 && math.Abs(f) < 1e12 {
		return fromFloat(f).(json.Number)
	}
	return json.Number(x.FloatString(17 + max(x.Denom().BitLen()-x.Num().BitLen(), 0)/3))
}

func truncate(x *big.Rat) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Quo(x.Num(), x.Denom())) }

func negate(n json.Number) json.Number {
	if positive, ok := strings.CutPrefix(string(n), "-"); ok {
		return json.Number(positive)
	}
	if n == "0" {
		return n
	}
	return "-" + n
}

// calculateTime gives an error value where a duration would wrap around.
func calculateTime(operator string, a, b any) (any, bool) {
	switch string(kindOf(a)) + operator + string(kindOf(b)) {
	case "date+duration":
		return a.(time.Time).Add(b.(time.Duration)), true
	case "date-duration":
		return a.(time.Time).Add(-b.(time.Duration)), true
	case "duration+date", "number*duration":
		return calculateTime(operator, b, a)
	case "date-date":
		d := a.(time.Time).Sub(b.(time.Time))
		return durationWithin(d, float64(d)), true
	case "duration+duration":
		x, y := a.(time.Duration), b.(time.Duration)
		return durationWithin(x+y, float64(x)+float64(y)), true
	case "duration-duration":
		return calculateTime("+", a, -b.(time.Duration))
	case "duration*number":
		factor, _ := b.(json.Number).Float64()
		product := float64(a.(time.Duration)) * factor
		return durationWithin(time.Duration(product), product), true
	}
	return nil, false
}

func durationWithin(d time.Duration, estimate float64) any {
	if math.Abs(estimate) < math.MaxInt64 {
		return d
	}
	return errors.New("a duration is over the limit of 292 years")
}
