package matchers

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
)

// function is an operation with typed parameters. Its body gets each argument converted.
type function struct {
	params   []param
	optional int  // how many of the last parameters may be left out
	variadic bool // the last parameter repeats
	body     operation
}

func (f *function) param(i int) param { return f.params[min(i, len(f.params)-1)] }

func (f *function) takes(n int) bool {
	return n >= len(f.params)-f.optional && (f.variadic || n <= len(f.params))
}

func (f *function) arity() string {
	switch least := len(f.params) - f.optional; {
	case f.variadic:
		return "at least " + plural(least, "argument")
	case f.optional > 0:
		return fmt.Sprintf("%d to %d arguments", least, len(f.params))
	}
	return plural(len(f.params), "argument")
}

func (w *rewriter) invocation(node ast.Node, lenient bool) ast.Node {
	name, args := calledName(node)
	if call, ok := node.(*ast.CallNode); ok && name == "" {
		method := call.Callee.(*ast.MemberNode)
		name, args = "."+method.Property.(*ast.StringNode).Value, append([]ast.Node{method.Node}, call.Arguments...)
	}
	switch {
	case slices.Contains(loopNames(), name):
		return w.predicate(node, name, args)
	case name == "get" && len(args) == 2:
		return w.chain(node, lenient)
	case name == "try" && len(args) >= 2:
		return w.try(args)
	case name == "get" || name == "try":
		return w.refuse(node, fmt.Sprintf("%s takes 2 arguments, and has %d", name, len(args)), "")
	case name == "rate":
		w.noteRate(node, args)
	}
	f := functions()[name]
	if f == nil {
		return w.refuseUnknown(node, name)
	}
	if !f.takes(len(args)) {
		return w.refuse(node, fmt.Sprintf("%s takes %s, and has %d", name, f.arity(), len(args)), "")
	}
	return w.bind(name, f, site{shown: node, lenient: lenient}, args, w.values(args))
}

func (w *rewriter) refuseUnknown(node ast.Node, name string) ast.Node {
	bare, isMethod := strings.CutPrefix(name, ".")
	hint := foreignFunctionHint(bare)
	names := slices.Concat(slices.Sorted(maps.Keys(functions())), loopNames(), []string{"get", "try"})
	if isMethod && slices.Contains(names, bare) {
		hint = fmt.Sprintf("Write %s(x), or x | %[1]s().", bare)
	} else if hint == "" {
		hint = Suggest(name, names)
	}
	return w.refuse(node, "unknown function "+quote(name), hint)
}

// foreignFunctionHint knows what users bring from other languages.
func foreignFunctionHint(name string) string {
	switch strings.ToLower(name) {
	case "length", "size":
		return "Write len(x)."
	case "includes", "contains":
		return "Write text contains 'part', or item in list."
	case "has", "exists":
		return "Write 'key' in json."
	case "match", "matches", "regex", "test":
		return "Write text matches `pattern`."
	case "and", "or", "not", "is":
		return "The operators are and, or, not, == and !=."
	case "startswith", "endswith":
		return "It is an operator: text startsWith 'part'."
	}
	return ""
}

// bind returns a call of f. Literal arguments are converted now, so that a bad pattern or path is
// an error in the spec, and a good one is compiled once.
func (w *rewriter) bind(name string, f *function, s site, written, args []ast.Node) ast.Node {
	literals := make([]any, len(args))
	for i, arg := range args {
		v, ok := constantOf(arg)
		if !ok || w.err != nil {
			continue
		}
		p := f.param(i)
		converted, err := p.convert(&run{computed: w.compiler}, v)
		if errors.Is(err, errWrongType) {
			return w.refuse(written[i], fmt.Sprintf("%s needs %s, and this is %s", name, p.wants, kindOf(v).withArticle()), "")
		} else if err != nil {
			return w.refuseLiteral(written[i], err)
		}
		if kindOf(converted) == unreadableKind { // compiled: no longer a value
			literals[i] = converted
		}
	}
	s.perform = func(r *run, args []any) (any, error) {
		for i, arg := range args {
			if args[i] = literals[i]; args[i] != nil {
				continue
			}
			var err error
			if args[i], err = f.param(i).convert(r, arg); errors.Is(err, errWrongType) {
				return nil, r.wrongType(written[i], arg, name, f.param(i).wants, misuseHint(name, arg))
			} else if err != nil {
				return nil, err
			}
		}
		return f.body(r, args)
	}
	return w.call(s, args...)
}

// refuseLiteral points into a string where the source has it letter for letter.
func (w *rewriter) refuseLiteral(node ast.Node, err error) ast.Node {
	message, hint := wordsOf(err)
	refused := w.refuse(node, message, hint)
	cause, located := errors.AsType[*SyntaxError](err)
	if literal, ok := node.(*ast.StringNode); ok && located && cause.Offset >= 0 && strings.HasPrefix(w.source[w.err.Offset+1:], literal.Value) {
		w.err.Offset += 1 + cause.Offset
	}
	return refused
}

func misuseHint(name string, v any) string {
	if name == "contains" && (kindOf(v) == listKind || kindOf(v) == objectKind) {
		return "To search a list or an object's keys, write item in list."
	}
	return ""
}

func (r *run) wrongType(node ast.Node, v any, user, wants, hint string) error {
	return &problem{words: func() (string, string) {
		return fmt.Sprintf("%s is %s, but %s needs %s", r.expr.text(node), kindOf(v).withArticle(), user, wants), hint
	}}
}

// try gives its first argument that does not fail. A failure from before it began stays.
func (w *rewriter) try(args []ast.Node) ast.Node {
	defer func(was bool) { w.trying = was }(w.trying)
	w.trying = true
	if len(args) == 1 {
		return w.value(args[0])
	}
	sound := w.native(func(r *run, _ []any) (any, error) { return r.err == nil, nil })
	recovered := w.native(func(r *run, args []any) (any, error) {
		failed := args[0] == true && r.err != nil
		if failed {
			r.err = nil
		}
		return failed, nil
	}, variable("$sound"))
	return &ast.VariableDeclaratorNode{Name: "$sound", Value: sound, Expr: &ast.VariableDeclaratorNode{
		Name: "$tried", Value: w.value(args[0]),
		Expr: &ast.ConditionalNode{Cond: recovered, Exp1: w.try(args[1:]), Exp2: variable("$tried")},
	}}
}

func (w *rewriter) noteRate(node ast.Node, args []ast.Node) {
	read := Read{Name: "rate", Dynamic: true, Optional: w.trying, Offset: w.offset(node)}
	if tag, ok := lastOf(args).(*ast.StringNode); ok {
		read.Member, read.Dynamic = tag.Value, false
	}
	w.reads = append(w.reads, read)
}

func callRate(r *run, args []any) (any, error) {
	v, _ := r.env.Get("rate")
	switch f := v.(type) {
	case Func:
		return f(args...)
	case func(...any) (any, error):
		return f(args...)
	case error:
		return nil, f
	}
	return nil, fatal{errors.New("rate() is known only in a gate's require")}
}
