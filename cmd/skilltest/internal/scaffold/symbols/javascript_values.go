package symbols

import (
	"unicode/utf16"

	esbuild "github.com/evanw/esbuild/skilltest"
)

// value is what is known of a function, class or object without running the file. Nil is unknown.
type value struct {
	name     string
	function *function // for a class, its constructor
	isClass  bool
	parent   *value // the class that it extends
	class    *value // the class of which it is an instance
	members  members
}

// members keeps properties in the order in which they were set.
type members struct {
	names  []string
	values map[string]*value
}

func (m *members) get(name string) *value { return m.values[name] }

func (m *members) set(name string, v *value) {
	if m.values == nil {
		m.values = map[string]*value{}
	}
	if _, known := m.values[name]; !known {
		m.names = append(m.names, name)
	}
	m.values[name] = v
}

func (m *members) copyFrom(source *value) {
	if source != nil {
		for _, name := range source.members.names {
			m.set(name, source.members.get(name))
		}
	}
}

func (v *value) member(name string) *value {
	if v == nil {
		return nil
	}
	if name == "prototype" && v.members.get(name) == nil {
		v.members.set(name, &value{})
	}
	return v.members.get(name)
}

// function is a function's syntax. Positions are byte offsets.
type function struct {
	start, open, body int // where it, its parameters (or -1) and its body begin
	declared          int // where the declaration begins that a doc comment would precede
	arrow             int // where an arrow function itself begins
	args              []esbuild.Arg
	statements        []esbuild.Stmt
	hasRest           bool
	async, generator  bool
	getter, hidden    bool
	entered           bool // as a wrapper
	returned          *value
}

func fromFn(fn *esbuild.Fn, start int) *value {
	v := &value{function: &function{
		start: start, declared: start, open: int(fn.OpenParenLoc.Start), body: int(fn.Body.Loc.Start),
		args: fn.Args, statements: fn.Body.Block.Stmts, hasRest: fn.HasRestArg, async: fn.IsAsync, generator: fn.IsGenerator,
	}}
	return v
}

func fromArrow(arrow *esbuild.EArrow, start int) *value {
	return &value{function: &function{
		start: start, declared: start, arrow: start, open: -1, body: int(arrow.Body.Loc.Start),
		args: arrow.Args, statements: arrow.Body.Block.Stmts, hasRest: arrow.HasRestArg, async: arrow.IsAsync,
	}}
}

func (s *scope) class(class *esbuild.Class) *value {
	v := &value{isClass: true, parent: s.expression(class.ExtendsOrNil)}
	if class.Name != nil {
		v.name = s.nameOf(class.Name.Ref)
	}
	for _, property := range class.Properties {
		name, member := s.property(property)
		switch {
		case member == nil || member.function == nil:
		case property.Flags.Has(esbuild.Static):
			v.members.set(name, member)
		case name == "constructor":
			v.function = member.function
		default:
			v.member("prototype").members.set(name, member)
		}
	}
	return v
}

func (s *scope) object(object *esbuild.EObject) *value {
	v := &value{}
	for _, property := range object.Properties {
		if property.Kind == esbuild.Spread {
			v.members.copyFrom(s.expression(property.ValueOrNil))
		} else if name, member := s.property(property); member != nil {
			v.members.set(name, member)
		}
	}
	return v
}

// property gives no value for a setter, or where the key is computed or #private.
func (s *scope) property(property esbuild.Property) (string, *value) {
	name, named := stringLiteral(property.Key)
	if !named || property.Kind == esbuild.Setter {
		return "", nil
	}
	written := property.ValueOrNil
	if written.Data == nil {
		written = property.InitializerOrNil
	}
	v := s.expression(written)
	if isFunctionLiteral(written) {
		start, key := int(property.Loc.Start), int(property.Key.Loc.Start)
		v.function.start, v.function.declared = key, start
		v.function.getter = property.Kind == esbuild.Getter
		v.function.hidden = start <= key && hasHidingModifier(s.text[start:key])
	}
	return name, v
}

func isFunctionLiteral(expression esbuild.Expr) bool {
	switch expression.Data.(type) {
	case *esbuild.EFunction, *esbuild.EArrow:
		return true
	}
	return false
}

func stringLiteral(expression esbuild.Expr) (string, bool) {
	literal, isString := expression.Data.(*esbuild.EString)
	if !isString {
		return "", false
	}
	return string(utf16.Decode(literal.Value)), true
}
