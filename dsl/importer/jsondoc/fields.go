package jsondoc

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Fields reads an object's members by name, and remembers which were read, so that none is overlooked.
type Fields struct {
	// Where names the object in messages, as in `case "c1"`.
	Where  string
	Object *Value

	doc   *Doc
	read  []bool
	known []string
}

// Fields starts to read an object. An absent or null one has no fields; any other kind is an error.
func (d *Doc) Fields(object *Value, where string) *Fields {
	f := &Fields{Where: where, Object: &Value{Kind: Object}, doc: d}
	switch {
	case object.Is(Object):
		f.Object, f.read = object, make([]bool, len(object.Items))
	case object != nil:
		f.Object.Position = object.Position
		f.Want(object, Object, Null)
	}
	return f
}

// Within starts to read an object that is a part of this one.
func (f *Fields) Within(object *Value) *Fields { return f.doc.Fields(object, f.Where) }

// Failed reports whether the file has an error so far.
func (f *Fields) Failed() bool { return f.doc.Failed() }

// Errorf records an error about a value, or for nil about the object itself.
func (f *Fields) Errorf(at *Value, hint, format string, args ...any) {
	f.doc.Errorf(f.place(at), hint, "%s", f.message(format, args))
}

// Warnf records a warning likewise.
func (f *Fields) Warnf(at *Value, hint, format string, args ...any) {
	f.doc.Warnf(f.place(at), hint, "%s", f.message(format, args))
}

func (f *Fields) place(at *Value) Position {
	if at == nil {
		return f.Object.Position
	}
	return at.Position
}

func (f *Fields) message(format string, args []any) string {
	if f.Where == "" {
		return fmt.Sprintf(format, args...)
	}
	return f.Where + ": " + fmt.Sprintf(format, args...)
}

// Want reports whether a value is present and of one of the kinds; another kind is an error.
func (f *Fields) Want(v *Value, kinds ...Kind) bool {
	if v == nil || slices.Contains(kinds, v.Kind) {
		return v != nil
	}
	subject := "this"
	if v.Key != "" {
		subject = strconv.Quote(v.Key)
	}
	examples := map[Kind]string{String: `"…"`, Number: "200", Bool: "true", List: "[…]", Object: "{…}"}
	f.Errorf(v, "write it like "+examples[kinds[0]], "%s must be %s, not %s", subject, kinds[0], v.describe())
	return false
}

func (v *Value) describe() string {
	switch v.Kind {
	case String:
		return Quote(v.Text)
	case List, Object:
		return string(v.Kind)
	}
	return v.Text
}

// All returns every member with one of the names, null ones too, in the file's order.
func (f *Fields) All(names ...string) []*Value {
	f.known = append(f.known, names...)
	var found []*Value
	for i, member := range f.Object.Items {
		if !isNoteName(member.Key) && slices.ContainsFunc(names, func(name string) bool { return SameName(member.Key, name) }) {
			found, f.read[i] = append(found, member), true
		}
	}
	return found
}

// Get returns the member that has one of these synonyms and is not null. Two that disagree are an error.
func (f *Fields) Get(names ...string) *Value {
	var found *Value
	for _, member := range f.All(names...) {
		switch {
		case member.Kind == Null:
		case found == nil:
			found = member
		case found.Text != member.Text:
			f.Errorf(member, "keep one of them", "%q and %q mean the same, but differ", found.Key, member.Key)
		}
	}
	return found
}

// Of is Get for a value of one kind.
func (f *Fields) Of(kind Kind, names ...string) *Value {
	if v := f.Get(names...); f.Want(v, kind) {
		return v
	}
	return nil
}

// Items returns the items of a list, or the members of an object.
func (f *Fields) Items(kind Kind, names ...string) []*Value {
	if v := f.Of(kind, names...); v != nil {
		return v.Items
	}
	return nil
}

// Text returns text or a number, and nil for one that is absent or blank.
func (f *Fields) Text(names ...string) *Value {
	if v := f.Get(names...); f.Want(v, String, Number) && strings.TrimSpace(v.Text) != "" {
		return v
	}
	return nil
}

// Texts joins the lists of text under all of the names. Lone text is a list of one.
func (f *Fields) Texts(names ...string) []*Value {
	var texts []*Value
	for _, member := range f.All(names...) {
		for _, item := range member.Each() {
			if f.Want(item, String, Number) {
				texts = append(texts, item)
			}
		}
	}
	return texts
}

// Flag returns a value whose Text is "true" or "false". These words may be quoted.
func (f *Fields) Flag(names ...string) *Value {
	v := f.Get(names...)
	if v.Is(String) && (strings.EqualFold(v.Text, "true") || strings.EqualFold(v.Text, "false")) {
		return &Value{Position: v.Position, Key: v.Key, Kind: Bool, Text: strings.ToLower(v.Text)}
	}
	if f.Want(v, Bool) {
		return v
	}
	return nil
}

// Whole reads a whole number in a range. It may be quoted.
func (f *Fields) Whole(v *Value, what string, least, most int) (int, bool) {
	if v == nil {
		return 0, false
	}
	number, err := strconv.ParseFloat(strings.TrimSpace(v.Text), 64)
	if err != nil || number != float64(int(number)) || int(number) < least || int(number) > most {
		f.Errorf(v, fmt.Sprintf("write a whole number from %d to %d", least, most), "%s is not %s", v.describe(), what)
		return 0, false
	}
	return int(number), true
}

// Or returns the value's text, or the fallback for one that is absent.
func (v *Value) Or(fallback string) string {
	if v == nil {
		return fallback
	}
	return v.Text
}
