package matchers

import (
	"sync"
	"time"
)

// functions is every function that takes no predicate. A builtin of expr that is not here is
// refused, so a new one cannot bring new leniency.
var functions = sync.OnceValue(func() map[string]*function {
	return map[string]*function{
		"jsonpath": takes(selectPath, anyParam, pathParam),
		"capture":  takes(capture, textParam, patternParam),
		"rate":     takes(callRate, textParam),

		"len":      takes(length, sizedParam),
		"type":     takes(typeOf, anyParam),
		"string":   takes(toString, wholeValue),
		"int":      takes(toInt, scalarParam),
		"float":    takes(toFloat, scalarParam),
		"toJSON":   takes(toJSON, wholeValue),
		"fromJSON": takes(fromJSON, textParam),

		"abs":    takes(absolute, numberParam),
		"ceil":   takes(roundToward(1), numberParam),
		"floor":  takes(roundToward(-1), numberParam),
		"round":  takes(round, numberParam, wholeParam).butLast(1),
		"min":    takes(extreme(-1), anyParam).orMore(),
		"max":    takes(extreme(1), anyParam).orMore(),
		"mean":   takes(mean, anyParam).orMore(),
		"median": takes(median, anyParam).orMore(),

		"lower":       takes(fromExpr("lower"), textParam),
		"upper":       takes(fromExpr("upper"), textParam),
		"trim":        takes(fromExpr("trim"), textParam, textParam).butLast(1),
		"trimPrefix":  takes(fromExpr("trimPrefix"), textParam, textParam).butLast(1),
		"trimSuffix":  takes(fromExpr("trimSuffix"), textParam, textParam).butLast(1),
		"split":       takes(splitting(fromExpr("split")), textParam, textParam, wholeParam).butLast(1),
		"splitAfter":  takes(splitting(fromExpr("splitAfter")), textParam, textParam, wholeParam).butLast(1),
		"replace":     takes(fromExpr("replace"), textParam, textParam, textParam, wholeParam).butLast(1),
		"repeat":      takes(fromExpr("repeat"), textParam, wholeParam),
		"join":        takes(join(fromExpr("join")), listParam, textParam).butLast(1),
		"hasPrefix":   takes(fromExpr("hasPrefix"), textParam, partParam),
		"hasSuffix":   takes(fromExpr("hasSuffix"), textParam, partParam),
		"indexOf":     takes(inCharacters(fromExpr("indexOf")), textParam, partParam),
		"lastIndexOf": takes(inCharacters(fromExpr("lastIndexOf")), textParam, partParam),
		"toBase64":    takes(fromExpr("toBase64"), textParam),
		"fromBase64":  takes(fromExpr("fromBase64"), textParam),

		"first":     takes(itemAt(0), sequenceParam),
		"last":      takes(itemAt(-1), sequenceParam),
		"take":      takes(fromExpr("take"), listParam, wholeParam),
		"reverse":   takes(fromExpr("reverse"), listParam),
		"concat":    takes(fromExpr("concat"), listParam).orMore(),
		"flatten":   takes(flatten, sequenceParam),
		"uniq":      takes(uniq, listParam),
		"sort":      takes(sortItems, listParam, orderParam).butLast(1),
		"keys":      takes(keysOf, keyedParam),
		"values":    takes(valuesOf, objectParam),
		"toPairs":   takes(toPairs, objectParam),
		"fromPairs": takes(fromPairs, listParam),
		"merge":     takes(merge, objectParam, objectParam).orMore(),

		"now":           takes(fromExpr("now")),
		"date":          takes(parseDate(fromExpr("date")), textParam, textParam, textParam).butLast(2),
		"duration":      takes(fromExpr("duration"), textParam),
		".Year":         method(dateParam, time.Time.Year),
		".Month":        method(dateParam, func(t time.Time) int { return int(t.Month()) }),
		".Day":          method(dateParam, time.Time.Day),
		".Hour":         method(dateParam, time.Time.Hour),
		".Minute":       method(dateParam, time.Time.Minute),
		".Second":       method(dateParam, time.Time.Second),
		".Unix":         method(dateParam, time.Time.Unix),
		".UnixMilli":    method(dateParam, time.Time.UnixMilli),
		".UTC":          method(dateParam, time.Time.UTC),
		".Format":       takes(formatDate, dateParam, textParam),
		".Hours":        method(durationParam, time.Duration.Hours),
		".Minutes":      method(durationParam, time.Duration.Minutes),
		".Seconds":      method(durationParam, time.Duration.Seconds),
		".Milliseconds": method(durationParam, time.Duration.Milliseconds),
	}
})

var textOperators = sync.OnceValue(func() map[string]*function {
	return map[string]*function{
		"contains":   takes(containsPart, textParam, partParam),
		"startsWith": takes(fromExpr("hasPrefix"), textParam, partParam),
		"endsWith":   takes(fromExpr("hasSuffix"), textParam, partParam),
		"matches":    takes(matchesPattern, textParam, patternParam),
	}
})

func takes(body operation, params ...param) *function { return &function{params: params, body: body} }

func (f *function) butLast(optional int) *function {
	f.optional = optional
	return f
}

func (f *function) orMore() *function {
	f.variadic = true
	return f
}

func method[T, R any](receiver param, get func(T) R) *function {
	return takes(func(_ *run, args []any) (any, error) { return get(args[0].(T)), nil }, receiver)
}
