package dsl

import "slices"

// Block is a block whose names have been checked against its schema.
type Block struct {
	Schema *Schema
	Label  string
	Span   Span // the header
	Attrs  []*Attribute
	Blocks []*Block
	Case   *Case // for a case block
	// flawed is set where an unknown name was dropped, which may be what the block seems to lack.
	flawed bool
}

// Attribute is one written attribute.
type Attribute struct {
	Attr *Attr
	Span Span // from the name to the end of the value
	formula
	elements []Span  // of a list that is written out
	entries  []entry // of an object that is written out, where its keys matter one by one
	fixed    any     // the converted value, where it is the same in every scope
}

// entry is one key of an object that is written out.
type entry struct {
	key     string
	keySpan Span
	formula
}

// Kind is the block's keyword, such as "case".
func (b *Block) Kind() string { return b.Schema.Name }

// Flawed reports whether an unknown name was dropped, which may be what the block seems to lack.
func (b *Block) Flawed() bool { return b.flawed }

// Attribute returns the attribute of that name, or nil. The block may be nil.
func (b *Block) Attribute(name string) *Attribute {
	if b != nil {
		for _, attribute := range b.Attrs {
			if attribute.Attr.Name == name {
				return attribute
			}
		}
	}
	return nil
}

// Block returns the first nested block of that kind, or nil. The block may be nil.
func (b *Block) Block(kind string) *Block {
	if b != nil {
		for _, nested := range b.Blocks {
			if nested.Kind() == kind {
				return nested
			}
		}
	}
	return nil
}

// Constant reports whether Settings gives the same in every scope. The block may be nil.
func (b *Block) Constant() bool {
	return b == nil || !slices.ContainsFunc(b.Attrs, func(a *Attribute) bool { return a.fixed == nil && !a.Attr.apart })
}

// spanOf finds an attribute or nested block by name.
func (b *Block) spanOf(name string) (Span, bool) {
	if attribute := b.Attribute(name); attribute != nil {
		return attribute.Span, true
	}
	if nested := b.Block(name); nested != nil {
		return nested.Span, true
	}
	return Span{}, false
}

// Element returns where the list's element at index is written, or else the attribute.
func (a *Attribute) Element(index int) Span {
	if index >= 0 && index < len(a.elements) {
		return a.elements[index]
	}
	return a.Span
}
