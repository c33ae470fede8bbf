package dsl

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// explain words a fault from HCL's evaluator as those of our own terms are.
func (n *native) explain(problem *hcl.Diagnostic) *Diagnostic {
	fault := n.span.File.hclFault(problem, n.span)
	if call, ok := hcl.DiagnosticExtra[hclsyntax.FunctionCallDiagExtra](problem); ok && call.FunctionCallError() != nil {
		fault = callFault(fault.Span, call.CalledFunctionName(), call.FunctionCallError())
	} else if path, ok := problem.Expression.(*hclsyntax.ScopeTraversalExpr); ok {
		if key, keys := missingKey(path.Traversal, problem.EvalContext); keys != nil {
			fault.Message = "there is no key " + quoted(key)
			fault.Suggest(key, keys)
		}
	}
	return fault
}

// missingKey finds the step at which a path fails, and the keys that it could have named.
func missingKey(path hcl.Traversal, context *hcl.EvalContext) (key string, keys []string) {
	for i := len(path) - 1; i > 0; i-- {
		value, problems := path[:i].TraverseAbs(context)
		if problems.HasErrors() {
			continue
		}
		if value.Type().IsObjectType() && !value.IsNull() {
			key, _ = scalarText(stepKey(path[i]))
			keys = slices.Sorted(maps.Keys(value.Type().AttributeTypes()))
		}
		break
	}
	return key, keys
}
