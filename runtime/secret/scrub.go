package secret

import "reflect"

// Scrub masks, in place, every value of the plain type string that exported
// fields reach from the pointer, so that a new field is masked by default. It
// learns from all of them first. In a struct with the strings Source and Value,
// the value is masked as MaskAt does. The data must hold no cycle. A string that
// is one of the ids gets its alias.
func (m *Masker) Scrub(pointer any, ids ...[]string) {
	root := reflect.ValueOf(pointer)
	layouts := map[reflect.Type]layout{}
	learn := func(text string) string {
		m.Learn(text)
		return text
	}
	learnAt := func(path, value string) string {
		m.Learn(`"` + lastName(path) + `":` + value)
		return value
	}
	walker{remembering(learn), learnAt, layouts}.walk(root)
	aliases := m.Aliases(ids...)
	mask := func(text string) string {
		if alias, isID := aliases[text]; isID {
			return alias
		}
		return m.Mask(text)
	}
	walker{remembering(mask), m.MaskAt, layouts}.walk(root)
}

// remembering spares change the strings that case after case repeats, such as a file's name.
func remembering(change func(string) string) func(string) string {
	var recent [64]struct{ text, changed string }
	return func(text string) string {
		last := &recent[len(text)%len(recent)]
		if last.text != text {
			last.text, last.changed = text, change(text)
		}
		return last.changed
	}
}

type walker struct {
	change   func(text string) string
	changeAt func(path, value string) string
	layouts  map[reflect.Type]layout
}

// layout holds the indexes of a struct's fields that may hold text.
type layout struct {
	fields        []int
	source, value int // -1 where it has none
}

func (w walker) walk(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		if v.Len() > 0 && v.Type() == reflect.TypeFor[string]() {
			set(v, w.change(v.String()))
		}
	case reflect.Pointer:
		w.walk(v.Elem())
	case reflect.Slice, reflect.Array:
		if mayHoldText(v.Type().Elem()) {
			for i := range v.Len() {
				w.walk(v.Index(i))
			}
		}
	case reflect.Struct:
		w.walkStruct(v)
	case reflect.Interface:
		if !v.IsNil() && v.CanSet() {
			v.Set(w.walkCopy(v.Elem()))
		}
	case reflect.Map:
		for _, key := range v.MapKeys() {
			value := w.walkCopy(v.MapIndex(key))
			v.SetMapIndex(key, reflect.Value{})
			v.SetMapIndex(w.walkCopy(key), value)
		}
	}
}

// walkCopy is for values that cannot be changed where they are.
func (w walker) walkCopy(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	w.walk(copied)
	return copied
}

func (w walker) walkStruct(v reflect.Value) {
	l, known := w.layouts[v.Type()]
	if !known {
		l = layoutOf(v.Type())
		w.layouts[v.Type()] = l
	}
	if l.source >= 0 && l.value >= 0 {
		set(v.Field(l.value), w.changeAt(v.Field(l.source).String(), v.Field(l.value).String()))
	}
	for _, i := range l.fields {
		w.walk(v.Field(i))
	}
}

func layoutOf(t reflect.Type) layout {
	l := layout{source: -1, value: -1}
	for i := range t.NumField() {
		field := t.Field(i)
		if !mayHoldText(field.Type) || !field.IsExported() && !field.Anonymous {
			continue
		}
		l.fields = append(l.fields, i)
		if field.Type.Kind() == reflect.String && field.Name == "Source" {
			l.source = i
		} else if field.Type.Kind() == reflect.String && field.Name == "Value" {
			l.value = i
		}
	}
	return l
}

func mayHoldText(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Struct, reflect.Interface, reflect.Map:
		return true
	}
	return t == reflect.TypeFor[string]()
}

// set writes only a change, since unchanged data may be shared with readers.
func set(v reflect.Value, text string) {
	if text != v.String() && v.CanSet() {
		v.SetString(text)
	}
}
