package jsondoc

import (
	"bytes"
	"strings"

	"github.com/apparentlymart/go-textseg/v15/textseg"
	"github.com/tidwall/gjson"
)

// Kind is a JSON type, as messages name it.
type Kind string

const (
	Null   Kind = "null"
	Bool   Kind = "true or false"
	Number Kind = "a number"
	String Kind = "text"
	List   Kind = "a list"
	Object Kind = "an object"
)

// Value is a JSON value. Its methods take nil for a value that is absent.
type Value struct {
	Position        // of its key, in an object
	Key      string // in an object
	Kind     Kind
	Text     string // a string's content; for any other kind, its source
	Items    []*Value
}

// Is reports whether the value is present and of that kind.
func (v *Value) Is(kind Kind) bool { return v != nil && v.Kind == kind }

// IsEmpty reports whether the value is absent, null, "", [] or {}.
func (v *Value) IsEmpty() bool {
	return v == nil || v.Kind == Null || v.Kind == String && v.Text == "" || (v.Kind == List || v.Kind == Object) && len(v.Items) == 0
}

// IsScalar reports whether the value is text, a number, true or false.
func (v *Value) IsScalar() bool { return v.Is(String) || v.Is(Number) || v.Is(Bool) }

// Member returns an object's first member with one of the names, in any letter case and with any separators.
func (v *Value) Member(names ...string) *Value {
	if !v.Is(Object) {
		return nil
	}
	for _, name := range names {
		for _, member := range v.Items {
			if SameName(member.Key, name) {
				return member
			}
		}
	}
	return nil
}

// Each gives the items of a list, a lone value as a list of one, and nothing for null.
func (v *Value) Each() []*Value {
	switch {
	case v == nil || v.Kind == Null:
		return nil
	case v.Kind == List:
		return v.Items
	}
	return []*Value{v}
}

// SameName reports whether two names differ only as saveAs and save_as do.
func SameName(a, b string) bool {
	for {
		a, b = trimSeparators(a), trimSeparators(b)
		if a == "" || b == "" || lower(a[0]) != lower(b[0]) {
			return a == b
		}
		a, b = a[1:], b[1:]
	}
}

func trimSeparators(name string) string {
	for name != "" && (name[0] == '_' || name[0] == '-' || name[0] == ' ') {
		name = name[1:]
	}
	return name
}

func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

type builder struct {
	doc     *Doc
	cursor  *cursor
	tooDeep bool
}

func (d *Doc) build(text []byte) {
	b := builder{doc: d, cursor: newCursor(text)}
	root := gjson.Parse(d.Text)
	root.Index = len(d.Text) - len(strings.TrimLeft(d.Text, " \t\r\n"))
	if value := b.value(root, root.Index, 0); !b.tooDeep {
		d.Root = value
	}
}

func (b *builder) value(source gjson.Result, offset, depth int) *Value {
	v := &Value{Position: b.cursor.moveTo(offset), Kind: kindOf(source), Text: source.Raw}
	switch {
	case v.Kind == String:
		v.Text = source.Str
	case v.Kind == Number && len(source.Raw) > 400, v.Kind == Number && hasHugeExponent(source.Raw):
		b.doc.Errorf(v.Position, "write it as text", "this number is too large or too small to work with")
	case v.Kind != List && v.Kind != Object:
	case depth == MaxDepth:
		b.tooDeep = true
		b.doc.Errorf(v.Position, "", "values are nested deeper than the limit of %d", MaxDepth)
	default:
		b.fill(v, source, depth)
	}
	return v
}

func hasHugeExponent(number string) bool {
	_, exponent, _ := strings.Cut(strings.ToLower(number), "e")
	return len(strings.TrimLeft(exponent, "+-0")) > 3
}

func (b *builder) fill(parent *Value, source gjson.Result, depth int) {
	lines := map[string]int{}
	source.ForEach(func(key, item gjson.Result) bool {
		if parent.Kind == List {
			parent.Items = append(parent.Items, b.value(item, item.Index, depth+1))
			return !b.tooDeep
		}
		member := b.value(item, key.Index, depth+1)
		member.Key = key.Str
		if line, repeated := lines[key.Str]; repeated && !isNoteName(key.Str) {
			b.doc.Errorf(member.Position, "keep one of them", "%s%q is given twice, first on line %d", ownerOf(parent), key.Str, line)
		}
		lines[key.Str] = member.Line
		parent.Items = append(parent.Items, member)
		return !b.tooDeep
	})
}

func ownerOf(object *Value) string {
	if len(object.Items) > 0 && object.Items[0].Key == "id" {
		return "case " + Quote(object.Items[0].Text) + ": "
	}
	return ""
}

func kindOf(source gjson.Result) Kind {
	switch {
	case source.IsArray():
		return List
	case source.IsObject():
		return Object
	case source.IsBool():
		return Bool
	case source.Type == gjson.Number:
		return Number
	case source.Type == gjson.String:
		return String
	}
	return Null
}

// cursor turns rising offsets into positions in one pass, so that a file of one long line costs no more than any other.
type cursor struct {
	text   []byte
	offset int
	at     Position
}

func newCursor(text []byte) *cursor { return &cursor{text: text, at: Position{1, 1}} }

func (c *cursor) moveTo(offset int) Position {
	passed := c.text[c.offset:offset]
	if last := bytes.LastIndexByte(passed, '\n'); last >= 0 {
		c.at = Position{c.at.Line + bytes.Count(passed, []byte{'\n'}), 1}
		passed = passed[last+1:]
	}
	graphemes, _ := textseg.TokenCount(passed, textseg.ScanGraphemeClusters) // this split function never fails
	c.at.Column += graphemes
	c.offset = offset
	return c.at
}
