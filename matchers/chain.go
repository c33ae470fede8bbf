package matchers

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
)

// chain reads a value and steps into it, as in json.items[0].id. It is one operation, so that a
// lazy document is decoded along this way alone.
type chain struct {
	name  string // from the environment; "" if the start is the first argument
	steps []step
}

type step struct {
	subject  ast.Node // what is stepped into
	key      ast.Node
	literal  any  // the key, unless it is computed
	computed bool // the key is the next argument
	guarded  bool // written with ?., so the subject may be null
	optional bool // the key may be absent: this step or the next is guarded
}

// unchain splits a node into where it starts and its steps. get(a, k) is a[k].
func unchain(node ast.Node) (start ast.Node, steps []step) {
	for {
		if name, args := calledName(node); name == "get" && len(args) == 2 {
			node = &ast.MemberNode{Node: args[0], Property: args[1]}
		}
		switch n := node.(type) {
		case *ast.ChainNode:
			node = n.Node
		case *ast.MemberNode:
			steps = append(steps, step{subject: n.Node, key: n.Property, guarded: n.Optional, optional: n.Optional || lastOf(steps).guarded})
			node = n.Node
		default:
			slices.Reverse(steps)
			return node, steps
		}
	}
}

func (w *rewriter) chain(node ast.Node, lenient bool) ast.Node {
	start, steps := unchain(node)
	w.nodes += len(steps)
	if isNull(start) && len(steps) == 0 {
		return constant(nil)
	}
	c := &chain{name: w.freeName(start), steps: steps}
	var args []ast.Node
	if c.name == "" {
		args = append(args, w.start(start, lenient || len(steps) > 0 && steps[0].guarded))
	}
	for i := range steps {
		key := w.value(steps[i].key)
		literal, ok := constantOf(key)
		if steps[i].literal, steps[i].computed = literal, !ok; !ok {
			args = append(args, key)
		}
	}
	if c.name != "" {
		w.noteRead(start, c, lenient)
	}
	return w.call(site{perform: c.follow, shown: node, lenient: lenient}, args...)
}

func isNull(node ast.Node) bool {
	_, isNil := node.(*ast.NilNode)
	name, ok := node.(*ast.IdentifierNode)
	return isNil || ok && name.Value == "null"
}

// freeName returns the name if node reads one from the environment.
func (w *rewriter) freeName(node ast.Node) string {
	name, ok := node.(*ast.IdentifierNode)
	if !ok || isNull(node) || slices.Contains(w.variables, name.Value) {
		return ""
	}
	if strings.HasPrefix(name.Value, "$") {
		w.refuse(node, "unknown name "+quote(name.Value), jsonpathHint)
	}
	return name.Value
}

func (w *rewriter) start(node ast.Node, lenient bool) ast.Node {
	switch n := node.(type) {
	case *ast.IdentifierNode:
		if isNull(n) {
			return constant(nil)
		}
		return variable(n.Value)
	case *ast.PointerNode:
		if n.Name != "" && n.Name != "index" && (n.Name != "acc" || w.loop != "reduce") {
			return w.refuse(n, "there is no #"+n.Name+" here", "A predicate has # and #index, and that of reduce has #acc too. A key is read as #.key.")
		}
		return &ast.PointerNode{Name: n.Name}
	}
	return w.rewrite(node, lenient)
}

func (w *rewriter) noteRead(name ast.Node, c *chain, lenient bool) {
	read := Read{Name: c.name, Dynamic: true, Optional: lenient || w.trying, Offset: w.offset(name)}
	if len(c.steps) > 0 {
		member, static := c.steps[0].literal.(string)
		read.Member, read.Dynamic = member, !static
		read.Optional = read.Optional || c.steps[0].optional
	}
	w.reads = append(w.reads, read)
}

func (c *chain) follow(r *run, args []any) (v any, err error) {
	if c.name == "" {
		v, args = args[0], args[1:]
	} else if v, err = r.name(c.name); err != nil {
		return nil, err
	}
	for i := range c.steps {
		s := &c.steps[i]
		key := s.literal
		if s.computed {
			key, args = args[0], args[1:]
		}
		part, found, err := lookUp(v, keyFor(v, key))
		switch {
		case found:
			v = part
		case err == nil && (v == nil && s.guarded || v != nil && s.optional):
			return nil, nil
		default:
			return nil, s.failure(r, v, key, err)
		}
	}
	if len(c.steps) == 0 {
		return v, nil
	}
	steps := 2 * len(c.steps)
	if k := kindOf(v); k == stringKind || k == numberKind {
		steps += textLength(v) / bytesReadPerStep
	}
	return v, r.spend(steps)
}

// keyFor lets a number name a key that an object has, such as a list's index in a for_each result.
func keyFor(v, key any) any {
	if n, ok := key.(json.Number); ok && kindOf(v) == objectKind {
		if _, found := v.(Members).Get(string(n)); found {
			return string(n)
		}
	}
	return key
}

func (s *step) failure(r *run, v, key any, cause error) error {
	misfit, misfits := errors.AsType[*keyMisfit](cause)
	if cause != nil && !misfits {
		return cause
	}
	if isData(v) {
		r.trace.note(s.subject, v)
	}
	return &problem{absence: !misfits, words: func() (string, string) {
		if misfits {
			return misfit.describe(r.expr.text(s.subject))
		}
		return describeMiss(r.expr.text(s.subject), v, key)
	}}
}

// isData is false for Members such as `var`, whose other parts the check has no business showing.
func isData(v any) bool {
	_, isLazy := v.(lazyObject)
	return isLazy || kindOf(v) != objectKind
}

func (w *rewriter) slice(n *ast.SliceNode) ast.Node {
	bounds := []ast.Node{n.From, n.To}
	for i, unbounded := range []int{0, maxInt} {
		if bounds[i] == nil {
			bounds[i] = constant(canonical(unbounded))
		} else {
			bounds[i] = w.value(bounds[i])
		}
	}
	f := &function{params: []param{anyParam, wholeParam, wholeParam}, body: func(r *run, args []any) (any, error) {
		if args[0] == nil && n.Optional {
			return nil, nil
		}
		return sliceOf(r, args[0], args[1].(int), args[2].(int))
	}}
	written := []ast.Node{n.Node, n.From, n.To}
	return w.bind("a slice", f, site{shown: n}, written, []ast.Node{w.rewrite(n.Node, n.Optional), bounds[0], bounds[1]})
}
