package dsl

import (
	"slices"
	"strings"

	"skilltest/matchers"
)

// merging fills one attribute from its layers, nearest first. A default that
// is overridden is never evaluated, so it makes the case depend on nothing.
type merging struct {
	*Evaluator
	arg     *argument
	skill   *knownSkill
	object  *matchers.Object
	taken   map[string]bool // keys that a nearer layer gave
	removes map[string]bool // keys that a nearer layer set to null, and that an outer one has
}

func (e *Evaluator) merge(scope *Scope, arg *argument, layers []layer, index int) {
	m := merging{Evaluator: e, arg: arg, skill: scope.skill}
	attr := arg.from.Attr
	defer func() { e.inDefault = false }()
	for i := index; i < len(layers); i++ {
		attribute := layers[i].block.Attribute(attr.Name)
		if attribute == nil || excluded(layers, i, attr.Name) {
			continue
		}
		e.inDefault = i > 0
		value, applies := m.layerValue(layers[i], attribute)
		if !applies {
			continue
		}
		entries, isMap := unwrap(value).(*matchers.Object)
		switch {
		case isMap && (attr.Type == Any || attr.Type == Object || attr.Type == TextMap):
			m.add(attribute, entries)
			continue
		case m.object != nil && value != (unknown{}): // an outer value that is no map is replaced
		case value == (unknown{}):
			arg.value = value
			m.noteRest(layers[i+1:])
			return
		default:
			arg.from, arg.isDefault = attribute, i > 0
			arg.value = e.finish(attribute, value)
			return
		}
		break
	}
	if m.object != nil {
		arg.value = e.finish(arg.from, m.result())
	}
}

// layerValue evaluates the parts of one layer's attribute that can still matter.
func (m *merging) layerValue(in layer, attribute *Attribute) (any, bool) {
	if !m.inDefault || attribute.entries == nil {
		if m.inDefault && m.omits(in.scope, attribute.refs) {
			return nil, false
		}
		return m.raw(in, m.skill, attribute.Attr, &attribute.formula), true
	}
	object := matchers.NewObject(len(attribute.entries))
	for i := range attribute.entries {
		switch item := &attribute.entries[i]; {
		case m.taken[m.fold(item.key)]:
			object.Set(item.key, nil)
		case !m.omits(in.scope, item.refs):
			object.Set(item.key, m.raw(in, m.skill, attribute.Attr, &item.formula))
		}
	}
	return object, true
}

// noteRest records what outer layers read, where it is not yet known which of their keys apply.
func (m *merging) noteRest(layers []layer) {
	if kind := m.arg.from.Attr.Type; m.Live != nil || kind != Any && kind != Object && kind != TextMap {
		return
	}
	m.inDefault = true
	for _, in := range layers {
		if attribute := in.block.Attribute(m.arg.from.Attr.Name); attribute != nil {
			m.note(attribute.refs, in.scope)
		}
	}
}

// omits reports whether a default reads a saved value that the case must do without.
func (m *merging) omits(scope *Scope, refs []ref) bool {
	for _, head := range refs {
		if head.root == rootSaved && slices.Contains(m.Omitted, head.name) {
			return true
		}
		if named := scope.binding(head.root, head.name); named != nil &&
			slices.ContainsFunc(named.reads.Saved, func(read SavedRead) bool { return slices.Contains(m.Omitted, read.Name) }) {
			return true
		}
	}
	return false
}

func (m *merging) fold(key string) string {
	if m.arg.from.Attr.FoldKeys {
		return strings.ToLower(key)
	}
	return key
}

func (m *merging) add(from *Attribute, entries *matchers.Object) {
	if m.object == nil {
		m.object, m.taken, m.removes = matchers.NewObject(entries.Len()), map[string]bool{}, map[string]bool{}
	}
	for key, value := range entries.All {
		if m.taken[m.fold(key)] {
			m.removes[m.fold(key)] = true
			continue
		}
		m.object.Set(key, value)
		if m.inDefault {
			if m.arg.inherited == nil {
				m.arg.inherited = map[string]*Attribute{}
			}
			m.arg.inherited[key] = from
		}
	}
	for _, key := range entries.Keys() {
		m.taken[m.fold(key)] = true
	}
}

// result drops each null that stands against a default. Any other null is data.
func (m *merging) result() *matchers.Object {
	kept := matchers.NewObject(m.object.Len())
	for key, value := range m.object.All {
		if value != nil || !m.removes[m.fold(key)] {
			kept.Set(key, value)
		}
	}
	return kept
}
