package dsl

import (
	"errors"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"skilltest/matchers"
)

// native is an expression that HCL evaluates itself.
type native struct {
	expr  hclsyntax.Expression
	refs  []ref
	calls []string
	span  Span
}

func (l *lowering) lowerNative(expr hclsyntax.Expression, at Span) term {
	made, faultsBefore := &native{expr: expr, span: at}, len(l.faults)
	var guarded, verbatim []hcl.Range
	var loops []*hclsyntax.ForExpr
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
		switch node := node.(type) {
		case *hclsyntax.FunctionCallExpr:
			l.noteCall(node)
			made.calls = append(made.calls, node.Name)
			if node.Name == "try" || node.Name == "can" {
				guarded = append(guarded, node.Range())
			} else if entersURLItself(node.Name) {
				verbatim = append(verbatim, node.Range())
			}
		case *hclsyntax.LiteralValueExpr:
			l.lowerLiteral(node.Val, l.file.span(node.Range()))
		case *hclsyntax.ObjectConsExpr:
			l.checkKeys(node)
		case *hclsyntax.ForExpr:
			loops = append(loops, node)
		}
		return nil
	})
	for _, path := range hclsyntax.Variables(expr) {
		soft := l.inTry || slices.ContainsFunc(guarded, path.SourceRange().Overlaps)
		if head, ok := l.noteReference(path, soft); ok {
			if head.verbatim = slices.ContainsFunc(verbatim, path.SourceRange().Overlaps); head.verbatim {
				made.refs = slices.Insert(made.refs, 0, head) // a name that is also read plainly ends up encoded
			} else {
				made.refs = append(made.refs, head)
			}
		}
	}
	if len(l.faults) > faultsBefore {
		return invalid{}
	}
	for _, loop := range loops {
		loop.CollExpr = &hclsyntax.FunctionCallExpr{Name: meterName, Args: []hclsyntax.Expression{loop.CollExpr},
			NameRange: loop.CollExpr.Range(), CloseParenRange: loop.CollExpr.Range()}
		made.calls = append(made.calls, meterName)
	}
	return made
}

// checkKeys refuses {a = 1, a = 2}, of which HCL would silently keep the last.
func (l *lowering) checkKeys(expr *hclsyntax.ObjectConsExpr) {
	seen := map[string]bool{}
	for _, item := range expr.Items {
		if key, problems := item.KeyExpr.Value(nil); !problems.HasErrors() && key.Type() == cty.String && !key.IsNull() {
			if seen[key.AsString()] {
				l.faults.Add(repeatedKey(l.file.span(item.KeyExpr.Range()), key.AsString()))
			}
			seen[key.AsString()] = true
		}
	}
}

// nativeRun is one evaluation of a native term.
type nativeRun struct {
	*frame
	originals *spellings
	readSaved bool
	// escapeUnless is set to percent-encode saved strings, apart from one that starts this text.
	escapeUnless *string
}

func (n *native) eval(f *frame) (any, error) {
	run := nativeRun{frame: f, originals: &spellings{}}
	value, err := run.evaluate(n)
	if err != nil || !run.readSaved || value == (unknown{}) {
		return value, err
	}
	var walk flattening
	if _, isSet := value.(set); !isSet {
		value, _ = walk.plain(value)
	}
	made := &saved{value: value}
	if text, isText := value.(string); isText && f.inURL && n.buildsText() {
		run.escapeUnless = &text
		escaped, _ := run.evaluate(n) // where escaping changes the meaning, the plain value stands
		made.asURL, _ = escaped.(string)
	}
	return made, nil
}

// buildsText tells format("/a/%s", saved.id) from lower(saved.url), which only adjusts a saved value.
func (n *native) buildsText() bool {
	call, isCall := n.expr.(*hclsyntax.FunctionCallExpr)
	if !isCall || len(call.Args) == 0 {
		return true
	}
	first, isReference := call.Args[0].(*hclsyntax.ScopeTraversalExpr)
	return !isReference || first.Traversal.RootName() != rootSaved
}

func (r *nativeRun) evaluate(n *native) (any, error) {
	variables, err := r.variables(n.refs)
	if err != nil {
		return nil, faultFrom(n.span, "", err)
	}
	context := &hcl.EvalContext{Variables: variables, Functions: make(map[string]function.Function, len(n.calls))}
	for _, name := range n.calls {
		if _, bound := context.Functions[name]; !bound {
			context.Functions[name] = r.function(name, n.span.File)
		}
	}
	computed, problems := n.expr.Value(context)
	if r.steps > maxSteps {
		return nil, Fault(n.span, "its loops take more than %d steps", maxSteps).Advise("That is the limit for one attribute. Look for a loop inside a loop.")
	}
	if problems.HasErrors() {
		fault := n.explain(problems[0])
		fault.LacksSavedKey = r.readSaved && problems[0].Summary == "Invalid index"
		return nil, fault
	}
	value, err := fromCty(computed, r.originals)
	if err != nil {
		return nil, faultFrom(n.span, "", err)
	}
	return value, nil
}

// variables converts only what the expression names.
func (r *nativeRun) variables(refs []ref) (map[string]cty.Value, error) {
	variables, parts := map[string]cty.Value{}, map[string]map[string]cty.Value{}
	for _, head := range refs {
		if parts[head.root] == nil {
			parts[head.root] = map[string]cty.Value{}
		}
		value, err := r.variable(head)
		switch {
		case err != nil && head.soft && errors.Unwrap(err) == nil: // left out, for try() to pass over
		case err != nil:
			return nil, err
		case head.name == "":
			variables[head.root] = value
		default:
			parts[head.root][head.name] = value
		}
	}
	for root, named := range parts {
		if _, whole := variables[root]; !whole {
			variables[root] = cty.ObjectVal(named)
		}
	}
	return variables, nil
}

const largeMap = 32

func (r *nativeRun) variable(head ref) (cty.Value, error) {
	if named := r.scope.binding(head.root, head.name); named != nil && named.settled(r.frame) {
		return named.forHCL.of(named.value, r.originals)
	}
	value, err := r.resolve(head)
	if err != nil {
		return cty.NilVal, err
	}
	walk := flattening{keepSets: true}
	if value, err = walk.flatten(value); err != nil {
		return cty.NilVal, err
	}
	staysData := walk.hasSaved && !head.verbatim
	if r.readSaved = r.readSaved || staysData; staysData && r.escapeUnless != nil {
		return toCty(escapeStrings(value, *r.escapeUnless), r.originals)
	}
	// Each instance of a for_each may read one key of the map that another saved.
	if object, isMap := value.(*matchers.Object); isMap && head.root == rootSaved && object.Len() > largeMap {
		shared, _ := r.spec.largeMaps.LoadOrStore(object, &conversion{})
		return shared.(*conversion).of(object, r.originals)
	}
	return toCty(value, r.originals)
}
