package dsl

import (
	"encoding/json"
	"os"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"skilltest/matchers"
)

const variablePrefix = "SKILLTEST_VAR_"

type typeConstraint struct {
	wanted   cty.Type
	defaults *typeexpr.Defaults
}

func (c *typeConstraint) apply(value any) (any, error) {
	walk := flattening{keepSets: true}
	flat, err := walk.flatten(value)
	if err != nil || walk.hasUnknown || c.wanted == cty.DynamicPseudoType {
		return value, err
	}
	if _, isText := flat.(string); isText && c.wanted == cty.String {
		return value, nil // which keeps its saved parts apart
	}
	if number, isNumber := flat.(json.Number); isNumber && c.wanted == cty.String && !walk.hasSaved {
		return string(number), nil
	}
	originals := &spellings{}
	given, err := toCty(flat, originals)
	if err != nil {
		return nil, err
	}
	if c.defaults != nil {
		given = c.defaults.Apply(given)
	}
	if given, err = convert.Convert(given, c.wanted); err != nil {
		return nil, Fault(Span{}, "%v", err).Advise("Its type is %s.", typeexpr.TypeString(c.wanted))
	}
	if value, err = fromCty(given, originals); walk.hasSaved {
		value = &saved{value: value}
	}
	return value, err
}

// newVariable makes the binding for a variable block, with its default or, lacking one, a term that fails.
func (s *Spec) newVariable(scope *Scope, block *Block) *binding {
	e := s.NewEvaluator(nil)
	made := &binding{name: name{rootVar, block.Label}, at: block.Span, scope: scope, sensitive: e.Settings(scope, block).Bool("sensitive")}
	s.report(e.Faults...)
	if written := block.Attribute("type"); written != nil {
		made.constraint, _ = written.fixed.(*typeConstraint)
	}
	if written := block.Attribute("default"); written != nil {
		made.formula = written.formula
		if value, isConstant := written.term.(constant); isConstant {
			s.observe(block.Label, value.value, made.sensitive) // it shows in source lines even when overridden
		}
	}
	return made
}

// failing is a term that always gives one fault.
type failing struct{ fault *Diagnostic }

func (f failing) eval(*frame) (any, error) { return nil, f.fault }

// bindVariables gives a file's variables the strongest value that each has.
func (s *Spec) bindVariables(scope *Scope, body *Block) {
	for _, block := range body.Blocks {
		if block.Kind() != "variable" {
			continue
		}
		made := s.newVariable(scope, block)
		s.declared[block.Label] = true
		if given, ok := s.givenValue(block.Label); ok {
			value, err := given.typedLike(made)
			made.formula = formula{term: constant{value}, span: block.Span}
			if err != nil {
				s.observe(block.Label, given.value, made.sensitive)
				s.report(faultFrom(block.Span, "var."+block.Label+" from "+given.from+": ", err))
				made.term = invalid{}
			}
		} else if made.term == nil {
			made.noted = true // it is required only of runs that read it
			made.term = failing{Fault(block.Span, "variable %q has no value", block.Label).
				Advise("Give it a default, or pass --var %[1]s=…, --var-file FILE or %[2]s%[1]s.", block.Label, variablePrefix)}
		}
		s.bind(scope, made)
	}
}

func (s *Spec) givenValue(label string) (givenValue, bool) {
	for i := len(s.given) - 1; i >= 0; i-- {
		if s.given[i].names(label) {
			return s.given[i], true
		}
	}
	for _, key := range []string{variablePrefix + label, variablePrefix + strings.ToUpper(label)} {
		if text, isSet := os.LookupEnv(key); isSet {
			return givenValue{value: text, untyped: true, from: key}, true
		}
	}
	return givenValue{}, false
}

// typedLike reads text from the command line or the environment as the variable's type or, without one, its default's.
func (g givenValue) typedLike(variable *binding) (any, error) {
	value := g.value
	if text, _ := value.(string); g.untyped {
		example, _ := variable.term.(constant)
		switch constraint := variable.constraint; {
		case constraint == nil || constraint.wanted == cty.DynamicPseudoType:
			value = literalLike(text, example.value)
		case constraint.wanted == cty.Bool:
			value = literalLike(text, true)
		case constraint.wanted == cty.Number:
			value = literalLike(text, json.Number("0"))
		case !constraint.wanted.IsPrimitiveType():
			if structured, ok := parseLiteral(text); ok {
				value = structured
			}
		}
	}
	if variable.constraint == nil {
		return value, nil
	}
	return variable.constraint.apply(value)
}

func literalLike(text string, example any) any {
	switch example.(type) {
	case nil, string:
		return text
	case bool:
		if value, ok := toBool(text); ok {
			return value
		}
	}
	if value, ok := parseLiteral(text); ok && typeName(value) == typeName(example) {
		return value
	}
	return text
}

func parseLiteral(text string) (any, bool) {
	if value, err := matchers.ParseJSON(text); err == nil {
		return matchers.Detach(value), true
	}
	expr, problems := hclsyntax.ParseExpression([]byte(text), "", hcl.InitialPos)
	if problems.HasErrors() {
		return nil, false
	}
	literal, problems := expr.Value(nil)
	value, err := fromCty(literal, &spellings{})
	return value, err == nil && !problems.HasErrors()
}
