package dsl

import (
	"strings"
	"time"

	"skilltest/matchers"
)

// Args is an evaluated block, with defaults filled in. Values have the Go type
// of their Attr's Type. A nil Args reads as empty, and absent values as zero.
type Args struct {
	Label  string
	block  *Block
	values []argument
	blocks []*Args
}

type argument struct {
	from      *Attribute
	value     any
	inherited map[string]*Attribute // keys that came from defaults
	isDefault bool
}

// unknown stands for a value that only the run can give.
type unknown struct{}

func (a *Args) find(name string) *argument {
	if a == nil {
		return nil
	}
	for i := range a.values {
		if a.values[i].from.Attr.Name == name {
			return &a.values[i]
		}
	}
	return nil
}

// Has reports whether the attribute is given and not null.
func (a *Args) Has(name string) bool { return a.find(name) != nil }

// Known reports whether the attribute is given and its value is at hand.
func (a *Args) Known(name string) bool { return a.Value(name) != nil }

// Value returns the attribute as a matchers value, or as its Type's Go value.
func (a *Args) Value(name string) any {
	if arg := a.find(name); arg != nil && arg.value != (unknown{}) {
		return arg.value
	}
	return nil
}

func typed[T any](a *Args, name string) T {
	value, _ := a.Value(name).(T)
	return value
}

// String reads a String, Path, URL or Shell attribute.
func (a *Args) String(name string) string { return typed[string](a, name) }

// Bool reads a Bool attribute.
func (a *Args) Bool(name string) bool { return typed[bool](a, name) }

// Int reads an Int attribute.
func (a *Args) Int(name string) int { return typed[int](a, name) }

// Float reads a Float attribute.
func (a *Args) Float(name string) float64 { return typed[float64](a, name) }

// Duration reads a Duration attribute.
func (a *Args) Duration(name string) time.Duration { return typed[time.Duration](a, name) }

// Strings reads a Strings, Paths or Names attribute.
func (a *Args) Strings(name string) []string { return typed[[]string](a, name) }

// Ints reads an Ints attribute.
func (a *Args) Ints(name string) []int { return typed[[]int](a, name) }

// Object reads an Object or TextMap attribute. A TextMap's values are string or []string.
func (a *Args) Object(name string) *matchers.Object { return typed[*matchers.Object](a, name) }

// TextMap reads a TextMap attribute into a new map. It joins a list with commas, which is how HTTP reads a repeated header.
func (a *Args) TextMap(name string) map[string]string {
	texts := map[string]string{}
	for key, value := range a.Object(name).All {
		if list, isList := value.([]string); isList {
			value = strings.Join(list, ", ")
		}
		texts[key] = value.(string)
	}
	return texts
}

// Inherited reports whether the attribute came from defaults or, with a key, that entry of it.
func (a *Args) Inherited(name, key string) bool {
	arg := a.find(name)
	return arg != nil && (arg.isDefault || arg.inherited[key] != nil)
}

// Block returns the nested block of that kind, or nil.
func (a *Args) Block(kind string) *Args {
	if blocks := a.Blocks(kind); len(blocks) > 0 {
		return blocks[0]
	}
	return nil
}

// Blocks returns the nested blocks of that kind in written order.
func (a *Args) Blocks(kind string) []*Args {
	if a == nil {
		return nil
	}
	var found []*Args
	for _, nested := range a.blocks {
		if nested.block.Schema.Name == kind {
			found = append(found, nested)
		}
	}
	return found
}

// Dir returns the absolute folder of the file in which the attribute is
// written or, if it is absent, that of the block.
func (a *Args) Dir(name string) string { return a.At(name, -1).File.Dir }

// DirOf is Dir for one key of a map, which may have come from defaults in another file.
func (a *Args) DirOf(name, key string) string {
	if arg := a.find(name); arg != nil && arg.inherited[key] != nil {
		return arg.inherited[key].Span.File.Dir
	}
	return a.Dir(name)
}

// Expressions reads an attribute of quoted expressions.
func (a *Args) Expressions(name string) []Expression { return typed[[]Expression](a, name) }

// Targets reads depends_on or after.
func (a *Args) Targets(name string) []Target { return typed[[]Target](a, name) }

// At returns where the attribute is written, or its element at index if that
// is not negative and the list is written out. For an absent one it gives the block.
func (a *Args) At(name string, index int) Span {
	if arg := a.find(name); arg != nil {
		return arg.from.Element(index)
	}
	return a.block.Span
}
