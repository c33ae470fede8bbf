package matchers

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
)

const (
	maxOperands    = 12
	conversionHint = "If the types are meant to differ, convert one side with int(), float() or string()."
)

// trace is what a run notes in order to explain itself. Its methods do nothing on nil.
type trace struct {
	seen    map[ast.Node]any // the latest value of each operand; a predicate stands for its #index
	culprit ast.Node         // the first false part of a && b
	unequal *inequality
}

type inequality struct {
	node        *ast.BinaryNode
	left, right any
}

func (t *trace) note(node ast.Node, v any) {
	if t != nil && node != nil {
		t.seen[node] = v
	}
}

// forget drops the operands at and below node.
func (t *trace) forget(node ast.Node) {
	if t != nil {
		walk(node, func(n ast.Node) { delete(t.seen, n) })
	}
}

// explain evaluates again, this time keeping operands. The verdict stays that of the first run.
func (e *Expr) explain(env Members, v any, err error) *Mismatch {
	r := newRun(e, env)
	r.trace = &trace{seen: map[ast.Node]any{}}
	if !isFatal(err) {
		_, _ = r.result()
	}
	m := &Mismatch{Err: err}
	switch {
	case err != nil:
		m.Message, m.Hint = wordsOf(err)
	case v == false:
		culprit := cmp.Or(r.trace.culprit, e.root)
		m.Message = e.text(culprit) + " is false"
		delete(r.trace.seen, culprit)
	default:
		m.Message, m.Hint = "the expression gives "+kindOf(v).withArticle()+", not a boolean", compareHint
	}
	e.addOperands(m, r.trace)
	if r.trace.unequal != nil {
		m.Diff = e.diff(r.trace.unequal)
	}
	return m
}

func wordsOf(err error) (message, hint string) {
	if p, ok := errors.AsType[*problem](err); ok {
		return p.words()
	}
	if refusal, ok := errors.AsType[*SyntaxError](err); ok {
		return refusal.Message, refusal.Hint
	}
	if clash, ok := errors.AsType[*typeClash](err); ok && clash.left != nullKind && clash.right != nullKind {
		hint = conversionHint
	}
	return err.Error(), hint
}

// addOperands lists them in written order, each before its own parts. It leaves none out of an
// expression that alters text, since Conceal must see where the text came from.
func (e *Expr) addOperands(m *Mismatch, t *trace) {
	if len(t.seen) == 0 {
		return
	}
	tokens, alters := tokensOf(e.source), altersText(e.root)
	spans := map[ast.Node]span{}
	for node := range t.seen {
		at := spanOf(node, tokens)
		if _, isPredicate := node.(*ast.PredicateNode); isPredicate {
			at.to++ // sorts it before a body of the same extent
		}
		spans[node] = at
	}
	for _, node := range slices.SortedFunc(maps.Keys(spans), func(a, b ast.Node) int {
		return cmp.Or(spans[a].from-spans[b].from, spans[b].to-spans[a].to)
	}) {
		if len(m.Operands) == maxOperands && !alters {
			return
		}
		operand := Operand{Source: spans[node].in(e.source), Value: abridged(t.seen[node])}
		if _, isPredicate := node.(*ast.PredicateNode); isPredicate {
			operand.Source = "#index"
		}
		if slices.Contains(m.Operands, operand) {
			continue
		}
		if alters && e.mayBeAltered(node, t.seen[node]) {
			m.altered = append(m.altered, len(m.Operands))
		}
		m.Operands = append(m.Operands, operand)
	}
}

// diff is for values too large to compare by eye. The side that is a literal is the expected one.
func (e *Expr) diff(u *inequality) string {
	actual, got, want := u.node.Left, u.left, u.right
	switch actual.(type) {
	case *ast.StringNode, *ast.ArrayNode, *ast.MapNode:
		actual, got, want = u.node.Right, want, got
	}
	var m *Mismatch
	switch k := kindOf(got); {
	case k != kindOf(want):
	case k == listKind || k == objectKind:
		m = Same(e.text(actual), want, got)
	case k == stringKind && strings.Contains(want.(string), "\n"):
		m = SameText(want.(string), got.(string))
	}
	if m == nil {
		return ""
	}
	return m.Diff
}
