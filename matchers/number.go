package matchers

import (
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"strconv"
	"strings"
)

var errNotFinite = errors.New("the result is not a finite number")

// fromFloat returns the shortest number that reads back as f, or an error for NaN and infinities.
func fromFloat(f float64) any {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return errNotFinite
	}
	format := byte('f')
	if size := math.Abs(f); size != 0 && (size < 1e-6 || size >= 1e21) {
		format = 'e'
	}
	return json.Number(strconv.FormatFloat(f, format, -1, 64))
}

// decimal is sign × 0.digits × 10^exponent, which is one form for each number. It is never
// multiplied out, so 1e3000000 costs as little as 1.
type decimal struct {
	sign     int
	digits   string // no zero at either end
	exponent int64
}

func parseDecimal(n json.Number) decimal {
	d := decimal{sign: 1}
	text, negative := strings.CutPrefix(string(n), "-")
	if negative {
		d.sign = -1
	}
	if e := strings.IndexAny(text, "eE"); e >= 0 {
		d.exponent, _ = strconv.ParseInt(text[e+1:], 10, 62) // clamps what ParseJSON would refuse
		text = text[:e]
	}
	whole, fraction, _ := strings.Cut(text, ".")
	digits := strings.TrimLeft(whole+fraction, "0")
	d.exponent += int64(len(digits) - len(fraction))
	if d.digits = strings.TrimRight(digits, "0"); d.digits == "" {
		return decimal{}
	}
	return d
}

func (d decimal) isWhole() bool { return d.exponent >= int64(len(d.digits)) }

// compareNumbers is exact, whatever the digits.
func compareNumbers(a, b json.Number) int {
	if a == b {
		return 0
	}
	x, y := parseDecimal(a), parseDecimal(b)
	if x.sign != y.sign {
		return cmp.Compare(x.sign, y.sign)
	}
	return x.sign * cmp.Or(cmp.Compare(x.exponent, y.exponent), strings.Compare(x.digits, y.digits))
}

// wholeNumber returns n as an int if it is exactly one, however it is written.
func wholeNumber(n json.Number) (int, bool) {
	if i, err := strconv.Atoi(string(n)); err == nil {
		return i, true
	}
	d := parseDecimal(n)
	if !d.isWhole() || d.exponent > 18 {
		return 0, false
	}
	i, err := strconv.Atoi("0" + d.digits + strings.Repeat("0", int(d.exponent)-len(d.digits)))
	return d.sign * i, err == nil
}
