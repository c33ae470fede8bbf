package dsl

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"skilltest/matchers"
)

// formula is an HCL expression, ready to evaluate.
//
// cty rewrites strings to NFC and 1.10 to 1.1, so the nodes that only carry a
// value (objects, lists, templates, references, conditionals) become terms over
// JSON values. Everything that computes stays with HCL, as a native term.
type formula struct {
	term   term
	refs   []ref
	span   Span
	impure bool // calls uuid() or timestamp()
}

// lowering builds one formula.
type lowering struct {
	*decoder
	formula
	attr  *Attr
	inTry bool
}

func (d *decoder) lowerAttribute(attr *Attr, written *hclsyntax.Attribute) *Attribute {
	attribute := &Attribute{Attr: attr, Span: d.file.span(written.SrcRange)}
	if attr.Type == constraint {
		attribute.fixed = d.lowerConstraint(written.Expr)
		return attribute
	}
	l := lowering{decoder: d, attr: attr, formula: formula{span: d.file.span(written.Expr.Range())}}
	switch expr := written.Expr.(type) {
	case *hclsyntax.ObjectConsExpr:
		l.term, attribute.entries = l.lowerObject(expr)
	case *hclsyntax.TupleConsExpr:
		attribute.elements = make([]Span, len(expr.Exprs))
		for i, element := range expr.Exprs {
			attribute.elements[i] = d.file.span(element.Range())
		}
		l.term = l.lower(expr)
	default:
		l.term = l.lower(expr)
	}
	attribute.formula = l.formula
	if _, isConstant := l.term.(constant); isConstant && !attr.keyed {
		attribute.entries = nil
	}
	d.fix(attribute)
	return attribute
}

// fix converts a constant once, here, where files are decoded in parallel.
func (d *decoder) fix(attribute *Attribute) {
	if given, isConstant := attribute.term.(constant); isConstant && given.value != nil {
		attribute.fixed = d.spec.convert(attribute, given.value, &d.faults)
	}
}

func (d *decoder) lowerConstraint(expr hclsyntax.Expression) any {
	wanted, defaults, problems := typeexpr.TypeConstraintWithDefaults(expr)
	if problems.HasErrors() {
		d.faults.Add(d.file.hclFault(problems[0], d.file.span(expr.Range())))
		return nil
	}
	return &typeConstraint{wanted, defaults}
}

func (l *lowering) refuse(fault *Diagnostic) term {
	l.faults.Add(fault)
	return invalid{}
}

func (l *lowering) lower(expr hclsyntax.Expression) term {
	at := l.file.span(expr.Range())
	switch expr := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return l.lowerLiteral(expr.Val, at)
	case *hclsyntax.UnaryOpExpr:
		if literal, ok := expr.Val.(*hclsyntax.LiteralValueExpr); ok && expr.Op == hclsyntax.OpNegate && literal.Val.Type() == cty.Number {
			return l.lowerLiteral(literal.Val.Negate(), at)
		}
	case *hclsyntax.ParenthesesExpr:
		return l.lower(expr.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return l.lower(expr.Wrapped)
	case *hclsyntax.TemplateExpr:
		if expr.IsStringLiteral() {
			return l.lower(expr.Parts[0])
		}
		return folded(&template{l.lowerAll(expr.Parts), at})
	case *hclsyntax.TupleConsExpr:
		return folded(&list{l.lowerAll(expr.Exprs)})
	case *hclsyntax.ObjectConsExpr:
		object, _ := l.lowerObject(expr)
		return object
	case *hclsyntax.ScopeTraversalExpr:
		return l.lowerReference(expr.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		return steps(l.lower(expr.Source), expr.Traversal, at)
	case *hclsyntax.IndexExpr:
		return &member{l.lower(expr.Collection), l.lower(expr.Key), at}
	case *hclsyntax.ConditionalExpr:
		return &conditional{l.lower(expr.Condition), l.lower(expr.TrueResult), l.lower(expr.FalseResult), at}
	case *hclsyntax.FunctionCallExpr:
		if call := l.lowerCall(expr, at); call != nil {
			return call
		}
	}
	return l.lowerNative(expr, at)
}

func (l *lowering) lowerAll(exprs []hclsyntax.Expression) []term {
	terms := make([]term, len(exprs))
	for i, expr := range exprs {
		terms[i] = l.lower(expr)
	}
	return terms
}

// lowerObject also returns the entries one by one, if every key is written out.
func (l *lowering) lowerObject(expr *hclsyntax.ObjectConsExpr) (term, []entry) {
	made := &object{keys: make([]term, len(expr.Items)), values: make([]term, len(expr.Items)), span: l.file.span(expr.Range())}
	entries := make([]entry, 0, len(expr.Items))
	for i, item := range expr.Items {
		made.keys[i] = l.lowerKey(item.KeyExpr.(*hclsyntax.ObjectConsKeyExpr))
		firstRef, impure := len(l.refs), l.impure
		l.impure = false
		made.values[i] = l.lower(item.ValueExpr)
		if key, isConstant := made.keys[i].(constant); isConstant {
			name, _ := scalarText(key.value)
			value := formula{made.values[i], l.refs[firstRef:len(l.refs):len(l.refs)], l.file.span(item.ValueExpr.Range()), l.impure}
			entries = append(entries, entry{name, l.file.span(item.KeyExpr.Range()), value})
		}
		l.impure = l.impure || impure
	}
	seen := matchers.NewObject(len(entries))
	for _, item := range entries {
		if earlier, repeated := seen.Get(item.key); repeated {
			return l.refuse(repeatedKey(item.keySpan, item.key).See(*earlier.(*Span))), nil
		}
		seen.Set(item.key, &item.keySpan)
	}
	if len(entries) < len(expr.Items) {
		entries = nil
	}
	return folded(made), entries
}

func repeatedKey(at Span, key string) *Diagnostic {
	return Fault(at, "repeated key %q", key).Advise("Each key may stand once in an object.")
}

func (l *lowering) lowerKey(key *hclsyntax.ObjectConsKeyExpr) term {
	if !key.ForceNonLiteral {
		if name := hcl.ExprAsKeyword(key.Wrapped); name != "" {
			return constant{name}
		}
		if _, isPath := key.Wrapped.(*hclsyntax.ScopeTraversalExpr); isPath {
			return l.refuse(Fault(l.file.span(key.Range()), "ambiguous key").
				Advise("Put it in parentheses to use its value, or in quotes to use it as written."))
		}
	}
	return l.lower(key.Wrapped)
}

// folded evaluates a term now if all of its parts are constants.
func folded(whole interface {
	term
	parts() []term
}) term {
	for _, part := range whole.parts() {
		if _, isConstant := part.(constant); !isConstant {
			return whole
		}
	}
	value, err := whole.eval(&frame{})
	if err != nil {
		return whole
	}
	return constant{value}
}
