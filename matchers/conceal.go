package matchers

import (
	"slices"

	"github.com/expr-lang/expr/ast"
)

// Conceal hides the text that an expression cut or changed, as upper(token) and token[:8] do, if
// one of its operands holds a secret: a masker would not recognise that text later. hidden is the
// JSON text to show instead.
func (m *Mismatch) Conceal(holdsSecret func(Operand) bool, hidden string) {
	if len(m.altered) == 0 || !slices.ContainsFunc(m.Operands, holdsSecret) {
		return
	}
	for _, i := range m.altered {
		m.Operands[i].Value = hidden
	}
	m.Diff = ""
}

// altersText reports whether anything at or below node cuts or changes a string.
func altersText(node ast.Node) (alters bool) {
	walk(node, func(n ast.Node) {
		name, _ := calledName(n)
		_, isSlice := n.(*ast.SliceNode)
		alters = alters || isSlice || slices.Contains([]string{"lower", "upper", "trim", "trimPrefix", "trimSuffix",
			"split", "splitAfter", "replace", "capture", "fromBase64"}, name)
	})
	return alters
}

// mayBeAltered is false for the operands that are safe to show whatever the expression does:
// those that hold no text, and those that come straight from the environment.
func (e *Expr) mayBeAltered(node ast.Node, v any) bool {
	if k := kindOf(canonical(v)); k != stringKind && k != listKind && k != objectKind {
		return false
	}
	start, _ := unchain(node)
	_, isName := start.(*ast.IdentifierNode)
	at := byteOffset(e.source, start.Location().From)
	return !isName || !slices.ContainsFunc(e.reads, func(r Read) bool { return r.Offset == at })
}
