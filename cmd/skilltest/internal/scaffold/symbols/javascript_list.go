package symbols

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// maxAccess bounds how far into exported objects the listing goes.
const maxAccess = 6

// lister turns the values that a file exports into symbols, each once.
type lister struct {
	source   *source
	fileName string
	private  bool
	seen     map[*value]bool
	taken    map[string]bool // qualified names
	symbols  []Symbol
	later    []func()
}

// place is how a value is reached from the module.
type place struct {
	access      []string
	owners      []string // the same, as a person would name them
	class       string
	kind        Kind
	constructor []Argument
	unexported  bool
	onInstance  bool
}

func (l *lister) add(v *value, at place) {
	if v == nil || l.seen[v] || len(at.access) > maxAccess {
		return
	}
	name, isMain := l.nameAt(v, at)
	if !IsIdentifier(name) || !l.private && (name[0] == '_' || v.function != nil && v.function.hidden && !v.isClass) {
		return
	}
	l.seen[v] = true
	inside := place{access: at.access, owners: append(slices.Clone(at.owners), name), unexported: at.unexported}
	switch {
	case v.isClass || v.function != nil && hasMethods(v):
		inside.class, inside.kind = strings.Join(inside.owners, "."), Static
		l.addMethods(v, inside)
	case v.class != nil:
		l.later = append(l.later, func() { l.addInstanceMethods(v.class, inside) })
	case v.function != nil:
		l.addFunction(v.function, name, at)
		fallthrough
	default:
		if isMain {
			inside.owners = nil
		}
	}
	l.addMembers(v, inside)
}

// nameAt names a value by its key or, for the module's main export, by its own name.
func (l *lister) nameAt(v *value, at place) (name string, isMain bool) {
	if len(at.access) > 0 && !slices.Equal(at.access, []string{"default"}) {
		return at.access[len(at.access)-1], false
	}
	if v.name == "exports" || v.name == "module_default" { // the parser's name for what has none
		return Identifier(l.fileName), true
	}
	return cmp.Or(v.name, Identifier(l.fileName)), true
}

func hasMethods(v *value) bool {
	prototype := v.members.get("prototype")
	return prototype != nil && slices.ContainsFunc(prototype.members.names, func(name string) bool { return name != "constructor" })
}

func (l *lister) addMembers(v *value, inside place) {
	names := slices.DeleteFunc(slices.Clone(v.members.names), func(name string) bool { return name == "prototype" || name == "constructor" })
	slices.SortStableFunc(names, func(a, b string) int { return compareFlags(a == "default", b == "default") })
	for _, name := range names {
		at := inside
		at.access = append(slices.Clone(inside.access), name)
		l.later = append(l.later, func() { l.add(v.members.get(name), at) })
	}
}

func (l *lister) addMethods(class *value, inside place) {
	inside.kind = Method
	built := class
	for range maxAccess {
		if built.function == nil && built.parent != nil {
			built = built.parent
		}
	}
	if built.function != nil {
		inside.constructor, _ = l.source.signature(built.function)
	}
	l.addMembers(class.member("prototype"), inside)
}

func (l *lister) addInstanceMethods(class *value, inside place) {
	inside.class, inside.kind, inside.onInstance = class.name, Method, true
	if class.name != "" {
		inside.owners = []string{class.name}
	}
	l.addMembers(class.member("prototype"), inside)
}

// finish goes breadth first, so that a function that is exported in several ways gets its shortest name.
func (l *lister) finish() {
	for len(l.later) > 0 {
		next := l.later[0]
		l.later = l.later[1:]
		next()
	}
}

func (l *lister) addFunction(f *function, name string, at place) {
	kind := cmp.Or(at.kind, Function)
	if f.getter {
		if kind != Method {
			return // a constant of the module or the class
		}
		kind = Property
	}
	qualified := strings.Join(append(slices.Clone(at.owners), name), ".")
	for base, n := qualified, 2; l.taken[qualified]; n++ { // such as a static method and an instance's, of one name
		qualified = fmt.Sprintf("%s#%d", base, n)
	}
	l.taken[qualified] = true
	arguments, returnType := l.source.signature(f)
	l.symbols = append(l.symbols, Symbol{
		Name: name, QualifiedName: qualified, Arguments: arguments, ReturnType: returnType,
		Class: Text(at.class), Line: l.source.line(f.start), Kind: kind, Async: f.async,
		Use: Use{Access: at.access, Constructor: at.constructor, Generator: f.generator, Unexported: at.unexported, OnInstance: at.onInstance},
	})
}

// IsIdentifierPart reports whether a JavaScript name may hold r.
func IsIdentifierPart(r rune) bool {
	return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

// IsIdentifier reports whether JavaScript allows name after a dot.
func IsIdentifier(name string) bool {
	return name != "" && !unicode.IsDigit([]rune(name)[0]) && strings.TrimFunc(name, IsIdentifierPart) == ""
}

// Identifier turns text into a name that Python and JavaScript both accept.
func Identifier(text string) string {
	name := strings.Map(func(r rune) rune {
		if r == '$' || !IsIdentifierPart(r) {
			return '_'
		}
		return r
	}, text)
	if !IsIdentifier(name) {
		return "m" + name
	}
	return name
}
