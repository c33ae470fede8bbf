// Package matchers judges values and explains mismatches: JSON values, strict expressions,
// JSONPath, subsets, snapshots and JSON Schema.
//
// A value is nil, a bool, a string, a json.Number, a []any, any Members (such as *Object), or a
// lazy list or object from ParseJSON. int, int64, float64, []string and map[string]any are accepted
// as input too. Values are never changed, so any number of goroutines may share them.
package matchers
