package matchers

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/conf"
)

// maxNodes is above the parser's limit, which counts the middle of a < b < c once, not twice.
const maxNodes = 20_000

// rewriter makes an expression strict. It builds a new tree from the top down, in which expr keeps
// control flow, variables and loops, and everything that looks at a value is one of our operations.
// A node that it does not know is refused.
type rewriter struct {
	compiler  *Compiler
	source    string
	offsets   []int // of each rune, and of the end
	sites     conf.FunctionsTable
	reads     []Read
	variables []string // declared by the enclosing lets
	loop      string   // the innermost predicate's function
	trying    bool
	nodes     int
	err       *SyntaxError
}

func newRewriter(c *Compiler, source string) *rewriter {
	offsets := make([]int, 0, len(source)+1)
	for at := range source {
		offsets = append(offsets, at)
	}
	return &rewriter{compiler: c, source: source, offsets: append(offsets, len(source)), sites: conf.FunctionsTable{}}
}

func (w *rewriter) value(node ast.Node) ast.Node { return w.rewrite(node, false) }

func (w *rewriter) values(nodes []ast.Node) []ast.Node {
	rewritten := make([]ast.Node, len(nodes))
	for i, node := range nodes {
		rewritten[i] = w.value(node)
	}
	return rewritten
}

// rewrite takes lenient where the node may find nothing: left of ?? and ?.
func (w *rewriter) rewrite(node ast.Node, lenient bool) ast.Node {
	if w.nodes++; w.nodes > maxNodes || w.err != nil {
		return w.refuse(node, "the expression is too large", "")
	}
	rewritten := w.dispatch(node, lenient)
	// The compiler dereferences operands of unknown type, which would turn *Object into Object.
	rewritten.SetType(reflect.TypeFor[bool]())
	return rewritten
}

func (w *rewriter) dispatch(node ast.Node, lenient bool) ast.Node {
	switch n := node.(type) {
	case *ast.NilNode:
		return constant(nil)
	case *ast.BoolNode:
		return constant(n.Value)
	case *ast.StringNode:
		return constant(n.Value)
	case *ast.IntegerNode, *ast.FloatNode:
		return w.number(n)
	case *ast.ArrayNode:
		return w.list(n)
	case *ast.MapNode:
		return w.object(n)
	case *ast.IdentifierNode, *ast.PointerNode, *ast.MemberNode, *ast.ChainNode:
		return w.chain(n, lenient)
	case *ast.SliceNode:
		return w.slice(n)
	case *ast.UnaryNode:
		return w.unary(n)
	case *ast.BinaryNode:
		return w.binary(n, lenient)
	case *ast.ConditionalNode:
		return &ast.ConditionalNode{Cond: w.condition(n.Cond), Exp1: w.value(n.Exp1), Exp2: w.value(n.Exp2)}
	case *ast.VariableDeclaratorNode:
		return w.let(n)
	case *ast.BuiltinNode, *ast.CallNode:
		return w.invocation(n, lenient)
	case *ast.SequenceNode:
		return w.refuse(n, "what stands before a semicolon would not be checked", "Join conditions with &&, or make each a check of its own.")
	}
	return w.refuse(node, "this kind of value is not supported", "")
}

// call returns a node that has the VM perform s.
func (w *rewriter) call(s site, args ...ast.Node) ast.Node {
	return w.native(func(r *run, args []any) (any, error) { return r.apply(&s, args) }, args...)
}

// native returns a node that calls op even after a failure.
func (w *rewriter) native(op operation, args ...ast.Node) ast.Node {
	name := strconv.Itoa(len(w.sites))
	w.sites[name] = &builtin.Function{Name: name, Func: func(args ...any) (any, error) { return op(args[0].(*run), args[1:]) }}
	call := &ast.CallNode{Callee: variable(name), Arguments: append([]ast.Node{variable("$env")}, args...)}
	call.SetType(reflect.TypeFor[bool]())
	return call
}

func (w *rewriter) refuse(node ast.Node, message, hint string) ast.Node {
	if w.err == nil {
		w.err = &SyntaxError{Message: message, Hint: hint, Offset: w.offset(node)}
	}
	return constant(nil)
}

func (w *rewriter) offset(node ast.Node) int {
	return w.offsets[min(node.Location().From, len(w.offsets)-1)]
}

func constant(v any) ast.Node { return &ast.ConstantNode{Value: v} }

func variable(name string) ast.Node { return &ast.IdentifierNode{Value: name} }

func constantOf(rewritten ast.Node) (any, bool) {
	if c, ok := rewritten.(*ast.ConstantNode); ok {
		return c.Value, true
	}
	return nil, false
}

// number takes the digits from the source, because the parser has rounded them.
func (w *rewriter) number(node ast.Node) ast.Node {
	text := w.source[w.offset(node):w.offsets[node.Location().To]]
	if integer, ok := node.(*ast.IntegerNode); ok && !isDecimalLiteral(text) {
		return constant(json.Number(strconv.Itoa(integer.Value)))
	}
	n, ok := parseNumber(strings.ReplaceAll(text, "_", ""))
	if !ok {
		return w.refuse(node, "invalid number", "")
	}
	return constant(n)
}

func (w *rewriter) list(n *ast.ArrayNode) ast.Node {
	items := w.values(n.Nodes)
	literal := make([]any, len(items))
	for i, item := range items {
		v, ok := constantOf(item)
		if !ok {
			return w.call(site{perform: func(r *run, args []any) (any, error) { return slices.Clone(args), r.spend(len(args)) }}, items...)
		}
		literal[i] = v
	}
	return constant(literal)
}

func (w *rewriter) object(n *ast.MapNode) ast.Node {
	var args []ast.Node
	written := map[string]bool{}
	for _, node := range n.Pairs {
		pair := node.(*ast.PairNode)
		if key, ok := pair.Key.(*ast.StringNode); ok {
			if written[key.Value] {
				return w.refuse(key, fmt.Sprintf("the key %s is repeated", quote(key.Value)), "")
			}
			written[key.Value] = true
		}
		args = append(args, w.value(pair.Key), w.value(pair.Value))
	}
	return w.call(site{perform: func(r *run, args []any) (any, error) { return objectOf(r, slices.Chunk(args, 2)) }}, args...)
}

func (w *rewriter) let(n *ast.VariableDeclaratorNode) ast.Node {
	if n.Name == "null" || strings.HasPrefix(n.Name, "$") {
		return w.refuse(n, quote(n.Name)+" cannot name a variable", "")
	}
	value := w.value(n.Value)
	w.variables = append(w.variables, n.Name)
	body := w.value(n.Expr)
	w.variables = w.variables[:len(w.variables)-1]
	return &ast.VariableDeclaratorNode{Name: n.Name, Value: value, Expr: body}
}

// condition rewrites a node whose value must be a boolean.
func (w *rewriter) condition(node ast.Node) ast.Node { return w.boolean(node, w.value(node)) }

func (w *rewriter) boolean(node, rewritten ast.Node) ast.Node {
	if isBooleanOperator(node) {
		return rewritten
	}
	if v, ok := constantOf(rewritten); ok && kindOf(v) != booleanKind {
		return w.refuse(node, "a condition must be a boolean, and this is "+kindOf(v).withArticle(), "To allow one of several values, write x in [a, b].")
	}
	return w.call(site{idle: false, perform: func(r *run, args []any) (any, error) {
		if kindOf(args[0]) != booleanKind {
			return nil, r.wrongType(node, args[0], "a condition", "a boolean", compareHint)
		}
		return args[0], nil
	}}, rewritten)
}

const compareHint = "Compare it with something, as in x != null or len(x) > 0."
