package dsl

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// dataFunction works on JSON values, so that data keeps its order, digits and bytes.
type dataFunction struct {
	minArgs, maxArgs int
	impure           bool
	run              func(c callSite, args []any) (any, error)
}

// callSite is where a function is called from.
type callSite struct {
	*frame
	file *File
}

type call struct {
	name     string
	function dataFunction
	args     []term
	span     Span
}

// lowerCall returns nil for a call that HCL evaluates.
func (l *lowering) lowerCall(expr *hclsyntax.FunctionCallExpr, at Span) term {
	if expr.ExpandFinal {
		return nil
	}
	if expr.Name == "try" && len(expr.Args) > 0 {
		defer func(outer bool) { l.inTry = outer }(l.inTry)
		l.inTry = true
		return &attempt{l.lowerAll(expr.Args)}
	}
	found, ok := dataFunctions()[expr.Name]
	if !ok {
		return nil
	}
	l.noteCall(expr)
	if err := found.checkCount(len(expr.Args)); err != nil {
		return l.refuse(Fault(at, "%s() %v", expr.Name, err).Advise("Functions take the same arguments as in Terraform."))
	}
	return &call{expr.Name, found, l.lowerAll(expr.Args), at}
}

func (l *lowering) noteCall(expr *hclsyntax.FunctionCallExpr) {
	found, isData := dataFunctions()[expr.Name]
	l.impure = l.impure || found.impure
	if _, isStandard := standardFunctions()[expr.Name]; !isData && !isStandard {
		l.faults.Add(Fault(l.file.span(expr.NameRange), "unknown function %q", expr.Name).
			Advise("docs/reference.md lists the functions.").Suggest(expr.Name, FunctionNames()))
	}
}

func (d dataFunction) checkCount(count int) error {
	switch {
	case count >= d.minArgs && count <= d.maxArgs:
		return nil
	case d.minArgs == d.maxArgs:
		return fmt.Errorf("takes %d argument(s), not %d", d.minArgs, count)
	}
	return fmt.Errorf("takes %d to %d arguments, not %d", d.minArgs, d.maxArgs, count)
}

func (c *call) eval(f *frame) (any, error) {
	written, err := evalAll(f, c.args)
	if err != nil {
		return nil, err
	}
	var walk flattening
	args, err := walk.flatten(written)
	if walk.hasUnknown {
		return unknown{}, nil
	}
	var value any
	if err == nil {
		value, err = c.function.run(callSite{f, c.span.File}, args.([]any))
	}
	switch {
	case err != nil:
		return nil, callFault(c.span, c.name, err)
	case walk.hasSaved && !entersURLItself(c.name):
		return &saved{value: value}, nil
	}
	return value, nil
}

func callFault(at Span, name string, err error) *Diagnostic {
	if _, panicked := errors.AsType[function.PanicError](err); panicked { // its text is a stack trace
		err = errors.New("an argument is out of range")
	}
	fault := faultFrom(at, name+"(): ", err)
	fault.Hint = cmp.Or(fault.Hint, "Functions take the same arguments as in Terraform.")
	return fault
}

// entersURLItself reports whether a function says how its value enters a URL.
func entersURLItself(function string) bool { return function == "raw" || function == "urlencode" }

// function gives HCL the function of that name.
func (r *nativeRun) function(name string, file *File) function.Function {
	if name == meterName {
		return r.meter()
	}
	found, isData := dataFunctions()[name]
	if !isData {
		return standardFunctions()[name]
	}
	return function.New(&function.Spec{
		VarParam: &function.Parameter{Name: "value", Type: cty.DynamicPseudoType, AllowNull: true, AllowDynamicType: true},
		Type:     function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			if err := found.checkCount(len(args)); err != nil {
				return cty.NilVal, err
			}
			written, err := fromCty(cty.TupleVal(args), r.originals)
			if err != nil {
				return cty.NilVal, err
			}
			var walk flattening
			if written, _ = walk.plain(written); walk.hasUnknown {
				return cty.DynamicVal, nil
			}
			value, err := found.run(callSite{r.frame, file}, written.([]any))
			if err != nil {
				return cty.NilVal, err
			}
			return toCty(value, r.originals)
		},
	})
}

// meterName cannot be written in a spec. Lowering wraps each for loop's collection in it.
const meterName = "for loop"

// meter passes a collection through and counts its elements, which bounds nested loops.
func (r *nativeRun) meter() function.Function {
	return function.New(&function.Spec{
		Params: []function.Parameter{{Name: "collection", Type: cty.DynamicPseudoType, AllowNull: true, AllowDynamicType: true, AllowMarked: true}},
		Type:   function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			if !args[0].IsNull() && args[0].CanIterateElements() {
				r.steps += args[0].LengthInt()
			}
			if r.steps > maxSteps {
				return cty.EmptyTupleVal, nil
			}
			return args[0], nil
		},
	})
}
