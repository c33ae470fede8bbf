package matchers

import (
	"encoding/json"
	"slices"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser/operator"
)

func isBooleanOperator(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.UnaryNode:
		return n.Operator == "!" || n.Operator == "not"
	case *ast.BinaryNode:
		return operator.IsBoolean(n.Operator) || operator.Binary[n.Operator].Precedence == operator.Binary["=="].Precedence
	}
	return false
}

// conjunct rewrites a part of the expression that must be true for the whole to be, and notes
// which of them was not.
func (w *rewriter) conjunct(node ast.Node) ast.Node {
	n, ok := node.(*ast.BinaryNode)
	switch {
	case ok && (n.Operator == "&&" || n.Operator == "and"):
		part := func(node ast.Node) ast.Node { return w.blamed(node, w.boolean(node, w.conjunct(node))) }
		return &ast.BinaryNode{Operator: "&&", Left: part(n.Left), Right: part(n.Right)}
	case ok && n.Operator == "==":
		return w.equality(n, true)
	}
	return w.value(node)
}

func (w *rewriter) blamed(node, rewritten ast.Node) ast.Node {
	return w.native(func(r *run, args []any) (any, error) {
		if r.trace != nil && r.trace.culprit == nil && args[0] == false {
			r.trace.culprit = node
		}
		return args[0], nil
	}, rewritten)
}

func (w *rewriter) unary(n *ast.UnaryNode) ast.Node {
	if isBooleanOperator(n) {
		return &ast.UnaryNode{Operator: "!", Node: w.condition(n.Node)}
	}
	operand := w.value(n.Node)
	signed := func(_ *run, args []any) (any, error) {
		if n.Operator == "-" {
			return negate(args[0].(json.Number)), nil
		}
		return args[0], nil
	}
	if v, ok := constantOf(operand); ok && kindOf(v) == numberKind {
		v, _ = signed(nil, []any{v})
		return constant(v)
	}
	return w.bind(n.Operator, &function{params: []param{numberParam}, body: signed}, site{}, []ast.Node{n.Node}, []ast.Node{operand})
}

func (w *rewriter) binary(n *ast.BinaryNode, lenient bool) ast.Node {
	operands := []ast.Node{n.Left, n.Right}
	switch n.Operator {
	case "&&", "and", "||", "or":
		return &ast.BinaryNode{Operator: n.Operator, Left: w.condition(n.Left), Right: w.condition(n.Right)}
	case "??":
		return &ast.BinaryNode{Operator: "??", Left: w.rewrite(n.Left, true), Right: w.rewrite(n.Right, lenient)}
	case "==", "!=":
		return w.equality(n, false)
	case "<", "<=", ">", ">=":
		return w.ordering(n)
	case "in":
		return w.membership(n)
	case "contains", "startsWith", "endsWith", "matches":
		return w.bind(n.Operator, textOperators()[n.Operator], site{idle: false}, operands, w.values(operands))
	case "-":
		w.vetHyphen(n)
	case "..":
		return w.bind("a range", &function{params: []param{wholeParam, wholeParam}, body: rangeOf}, site{}, operands, w.values(operands))
	}
	return w.call(site{shown: n, perform: func(r *run, args []any) (any, error) {
		return calculate(r, n.Operator, args[0], args[1])
	}}, w.values(operands)...)
}

// vetHyphen refuses headers.content-type, which would be a subtraction.
func (w *rewriter) vetHyphen(n *ast.BinaryNode) {
	_, afterKey := n.Left.(*ast.MemberNode)
	hyphen := n.Location()
	if afterKey && w.freeName(n.Right) != "" && n.Right.Location().From == hyphen.To && n.Left.Location().To == hyphen.From {
		w.refuse(n, "a hyphen after a dotted key is a minus", "Write such a key in brackets, as in headers['content-type']. To subtract, put spaces around the minus.")
	}
}

// equality takes decisive if the check fails with it, and a diff would then explain why.
func (w *rewriter) equality(n *ast.BinaryNode, decisive bool) ast.Node {
	w.vetComparison(n.Left, n.Right)
	w.vetComparison(n.Right, n.Left)
	return w.call(site{idle: false, perform: func(r *run, args []any) (any, error) {
		same, err := r.equal(args[0], args[1])
		if decisive && !same && r.trace != nil && !isFatal(err) {
			r.trace.unequal = &inequality{n, args[0], args[1]}
		}
		return same == (n.Operator == "=="), err
	}}, w.value(n.Left), w.value(n.Right))
}

// vetComparison refuses comparisons whose result is the same for every reply.
func (w *rewriter) vetComparison(subject, other ast.Node) {
	if isBooleanOperator(subject) && isNull(other) {
		w.refuse(other, "a condition is never null", "Mind the order of operators: not x == null means (not x) == null. Write x != null.")
	}
	name, _ := calledName(subject)
	if literal, ok := other.(*ast.StringNode); ok && name == "type" && !slices.Contains(typeNames(), literal.Value) {
		w.refuse(other, "type() never gives "+quote(literal.Value), "It gives nil, bool, int, float, string, array or map. For any number, write type(x) in ['int', 'float'].")
	}
}

func (w *rewriter) ordering(n *ast.BinaryNode) ast.Node {
	left, right := w.value(n.Left), w.value(n.Right)
	left, right = w.position(n.Left, left, right), w.position(n.Right, right, left)
	return w.call(site{idle: false, perform: func(r *run, args []any) (any, error) {
		if err := r.payToCompare(args[0], args[1]); err != nil {
			return nil, err
		}
		sign, err := order(args[0], args[1])
		if sign == 0 {
			return len(n.Operator) == 2, err
		}
		return (sign < 0) == (n.Operator[0] == '<'), err
	}}, left, right)
}

// position keeps indexOf(text, a) < indexOf(text, b) from passing on the -1 of a missing a. A
// comparison with 0 or -1 asks whether it is missing, and stays as it is.
func (w *rewriter) position(node, rewritten, other ast.Node) ast.Node {
	name, _ := calledName(node)
	bound, _ := constantOf(other)
	if name != "indexOf" && name != "lastIndexOf" || Equal(bound, 0) || Equal(bound, -1) {
		return rewritten
	}
	return w.call(site{perform: func(r *run, args []any) (any, error) {
		if args[0] == json.Number("-1") {
			return nil, &problem{words: func() (string, string) {
				return r.expr.text(node) + " finds nothing, so it has no position to compare", ""
			}}
		}
		return args[0], nil
	}}, rewritten)
}

func (w *rewriter) membership(n *ast.BinaryNode) ast.Node {
	switch right := n.Right.(type) {
	case *ast.BinaryNode:
		if right.Operator == ".." {
			operands := []ast.Node{n.Left, right.Left, right.Right}
			f := &function{params: []param{numberParam, wholeParam, wholeParam}, body: inRange}
			return w.bind("a range", f, site{idle: false}, operands, w.values(operands))
		}
	case *ast.ArrayNode:
		for _, item := range right.Nodes {
			w.vetComparison(n.Left, item)
		}
	}
	item, collection := w.value(n.Left), w.value(n.Right)
	if key, ok := n.Left.(*ast.StringNode); ok && w.err == nil && w.freeName(n.Right) != "" {
		read := &w.reads[len(w.reads)-1]
		read.Member, read.Dynamic, read.Optional = key.Value, false, true
	}
	return w.call(site{idle: false, perform: func(r *run, args []any) (any, error) {
		switch kindOf(args[1]) {
		case listKind:
			return inList(r, args[0], args[1])
		case objectKind:
			_, found, err := lookUp(args[1], args[0])
			return found, err
		case stringKind:
			return nil, r.wrongType(n.Right, args[1], "in", "a list or an object", "To search a string, write text contains 'part'.")
		}
		return nil, r.wrongType(n.Right, args[1], "in", "a list or an object", "")
	}}, item, collection)
}
