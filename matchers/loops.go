package matchers

import (
	"errors"
	"slices"

	"github.com/expr-lang/expr/ast"
)

// loopNames are the builtins that take a predicate.
func loopNames() []string {
	return append(mappingLoops(), "all", "none", "any", "one", "filter", "count", "find", "findIndex", "findLast", "findLastIndex")
}

// mappingLoops are those whose predicate need not give a boolean.
func mappingLoops() []string { return []string{"map", "sum", "groupBy", "sortBy", "reduce"} }

// predicate leaves the loop to expr, over a list that we opened and a body that is strict.
func (w *rewriter) predicate(node ast.Node, name string, args []ast.Node) ast.Node {
	nodes := w.nodes
	body := w.loopBody(name, args)
	list := w.loopList(args[0], name, w.nodes-nodes, name == "reduce" && len(args) == 2)
	var loop ast.Node
	switch name {
	case "sum", "groupBy", "sortBy":
		loop = w.keyedLoop(name, args, list, body)
	default:
		loop = &ast.BuiltinNode{Name: name, Arguments: append([]ast.Node{list, body}, w.values(args[min(2, len(args)):])...)}
	}
	// What the body read last explains all and none when they are false, and is noise otherwise.
	return w.call(site{shown: node, perform: func(r *run, result []any) (any, error) {
		if len(args) > 1 && (result[0] != false || name != "all" && name != "none") {
			r.trace.forget(args[1])
		}
		return result[0], nil
	}}, loop)
}

// loopList pays ahead for the part of the body that the VM runs without us.
func (w *rewriter) loopList(node ast.Node, name string, bodySize int, needsItem bool) ast.Node {
	f := takes(func(r *run, args []any) (any, error) {
		size := len(args[0].([]any))
		if needsItem && size == 0 {
			return nil, errors.New("reduce of an empty list needs an initial value")
		}
		return args[0], r.spend(size * (bodySize / 8))
	}, listParam)
	// The idle list has an item because the VM's reduce would otherwise end the run, past any try().
	return w.bind(name, f, site{idle: []any{nil}}, []ast.Node{node}, []ast.Node{w.value(node)})
}

func (w *rewriter) loopBody(name string, args []ast.Node) ast.Node {
	if len(args) == 1 && name == "count" {
		return w.call(site{idle: false, perform: countable}, &ast.PointerNode{})
	} else if len(args) == 1 {
		return &ast.PointerNode{}
	}
	defer func(was string) { w.loop = was }(w.loop)
	w.loop = name
	written := args[1].(*ast.PredicateNode).Node
	body := w.value(written)
	if !slices.Contains(mappingLoops(), name) {
		body = w.boolean(written, body)
	}
	begin := w.native(func(r *run, index []any) (any, error) {
		if r.err == nil {
			r.trace.forget(written)
			r.trace.note(args[1], index[0])
		}
		return nil, nil
	}, &ast.PointerNode{Name: "index"})
	return &ast.SequenceNode{Nodes: []ast.Node{begin, body}}
}

func countable(_ *run, args []any) (any, error) {
	if k := kindOf(args[0]); k != booleanKind {
		return nil, hinted("count without a predicate counts booleans, and an item is "+k.withArticle(), "The length of a list is len(list).")
	}
	return args[0], nil
}

// keyedLoop maps the list to its keys, and hands both to a function of ours.
func (w *rewriter) keyedLoop(name string, args []ast.Node, list, body ast.Node) ast.Node {
	keys := &ast.BuiltinNode{Name: "map", Arguments: []ast.Node{variable("$list"), body}}
	f := &function{params: []param{anyParam, listParam, orderParam}, body: sortBy}
	switch name {
	case "sum":
		f.body = func(r *run, args []any) (any, error) { return sum(r, args[1].([]any)) }
	case "groupBy":
		f.body = groupBy
	}
	extra := args[min(2, len(args)):]
	call := w.bind(name, f, site{}, append([]ast.Node{args[0], args[0]}, extra...), append([]ast.Node{variable("$list"), keys}, w.values(extra)...))
	return &ast.VariableDeclaratorNode{Name: "$list", Value: list, Expr: call}
}
