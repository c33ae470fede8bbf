package dsl

import (
	"maps"
	"slices"

	"skilltest/matchers"
)

// Text is a string among a block's values, which may name a file.
type Text struct {
	Attr  *Attr
	Value string
	Dir   string // of the file in which it is written
	// Unevaluated is set where only the run can give the value. Value is then its source.
	Unevaluated bool
}

// Texts yields every string in the block and in the blocks inside it.
func (a *Args) Texts(yield func(Text) bool) { a.texts(yield) }

func (a *Args) texts(yield func(Text) bool) bool {
	if a == nil {
		return true
	}
	for _, arg := range a.values {
		for _, from := range slices.AppendSeq([]*Attribute{arg.from}, maps.Values(arg.inherited)) {
			text, value := Text{Attr: from.Attr, Dir: from.Span.File.Dir}, arg.value
			if text.Unevaluated = value == (unknown{}); text.Unevaluated {
				value = from.span.text()
			}
			if !eachString(value, func(s string) bool { text.Value = s; return yield(text) }) {
				return false
			}
		}
	}
	return !slices.ContainsFunc(a.blocks, func(nested *Args) bool { return !nested.texts(yield) })
}

func eachString(value any, yield func(string) bool) bool {
	switch value := value.(type) {
	case string:
		return yield(value)
	case []string:
		return !slices.ContainsFunc(value, func(item string) bool { return !yield(item) })
	case []any:
		return !slices.ContainsFunc(value, func(item any) bool { return !eachString(item, yield) })
	case *matchers.Object:
		for _, item := range value.All {
			if !eachString(item, yield) {
				return false
			}
		}
	}
	return true
}
