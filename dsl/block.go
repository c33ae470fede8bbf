package dsl

// Block is a block whose names have been checked against its schema.
type Block struct {
	Schema *Schema
	Label  string
	Span   Span
}

// Attribute is one written attribute.
type Attribute struct {
	Attr     *Attr
	Span     Span
	elements []Span
}

func (a *Attribute) element(index int) Span {
	if index >= 0 && index < len(a.elements) {
		return a.elements[index]
	}
	return a.Span
}

// Span is a range of bytes in a spec.
type Span struct {
	File       *File
	Start, End int32
}

// File is one spec.
type File struct{ Dir string }
