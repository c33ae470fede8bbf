package dsl

import (
	"errors"
	"slices"
	"strings"

	"skilltest/matchers"
)

// Expression is compiled expr-lang, or a JSONPath in save_as.
type Expression struct {
	*matchers.Expr
	Name string // the key, in save_as
	Span Span
}

func (s *Spec) toExpressions(attribute *Attribute, value any, faults *Diagnostics) (any, error) {
	texts, ok := toList(value, scalarText)
	if _, isList := value.([]any); !ok || isList && attribute.Attr.Type == expression {
		return nil, wrongType(attribute.Attr.Type, value)
	}
	if len(texts) == 0 && attribute.Attr.Name == "assert" {
		return nil, errEmptyCheck()
	}
	compiled := make([]Expression, 0, len(texts))
	for i, text := range texts {
		at := attribute.span
		if attribute.elements != nil {
			at = attribute.Element(i)
		}
		if expr, err := s.Matchers.Expr(text); err != nil {
			faults.Add(compileFault(at, text, err))
		} else {
			compiled = append(compiled, Expression{Expr: expr, Span: at})
		}
	}
	return compiled, nil
}

func (s *Spec) toCaptures(attribute *Attribute, value any, faults *Diagnostics) (any, error) {
	object, isObject := value.(*matchers.Object)
	if !isObject {
		return nil, wrongType(sources, value).Advise(`Write save_as = { id = "$.id" }.`)
	}
	compiled := make([]Expression, 0, object.Len())
	for name, source := range object.All {
		at := attribute.span
		if index := len(compiled); index < len(attribute.entries) {
			at = attribute.entries[index].span
		}
		text, isText := scalarText(source)
		expr, err := s.Matchers.Source(text)
		if !isText {
			faults.Add(Fault(at, "save_as: %s is %s", name, typeName(source)).Advise(`Give a JSONPath such as "$.id", or an expression in quotes.`))
		} else if err != nil {
			faults.Add(compileFault(at, text, err))
		}
		if err != nil { // the name still counts as saved, so that its readers get no error of their own
			expr, _ = s.Matchers.Source("null")
		}
		compiled = append(compiled, Expression{expr, name, at})
	}
	return compiled, nil
}

func compileFault(at Span, source string, err error) *Diagnostic {
	if syntax, ok := errors.AsType[*matchers.SyntaxError](err); ok {
		at = at.within(source, syntax.Offset, 1)
	}
	fault := faultFrom(at, "", err)
	if fault.Hint == "" {
		fault.Hint = "docs/expressions.md describes expressions and JSONPath."
	}
	return fault
}

// within narrows a quoted string's span to a part of it, if no escape comes before that part.
func (s Span) within(source string, offset, size int) Span {
	if offset < 0 || offset > len(source) || !strings.HasPrefix(s.text(), `"`+source[:offset]) {
		return s
	}
	start := s.Start + 1 + int32(offset)
	return Span{s.File, start, min(start+int32(size), s.End)}
}

// Inspect checks the names that an expression reads, given the values of its action, and adds to e.Reads.
func (e *Evaluator) Inspect(scope *Scope, x Expression, values []string) {
	for _, read := range x.Reads() {
		if slices.Contains(values, read.Name) {
			continue
		}
		head := ref{root: read.Name, soft: read.Optional, span: x.Span.within(x.String(), read.Offset, len(read.Name))}
		if !read.Dynamic && read.Name != rootTmp {
			head.name = read.Member
			head.span = x.Span.within(x.String(), read.Offset, len(read.Name)+1+len(read.Member))
		}
		switch fault := head.malformed(); {
		case !slices.Contains(roots(), read.Name) || read.Name == rootSelf:
			visible := append(slices.Clone(values), rootVar, rootLocal, rootSaved, rootEach, rootSkill)
			e.Faults.Add(unknownInExpression(head, x, visible))
		case fault != nil:
			e.Faults.Add(fault)
		case read.Name == rootSkill && scope.skill == nil:
			e.Faults.Add(noSkill(head.span))
		default:
			e.note([]ref{head}, scope)
			e.checkBound(scope, head)
		}
	}
}

// InspectFigures is Inspect for an expression that sees nothing but these names.
func (e *Evaluator) InspectFigures(x Expression, figures []string) {
	for _, read := range x.Reads() {
		if !slices.Contains(figures, read.Name) {
			fault := unknownInExpression(ref{root: read.Name, span: x.Span.within(x.String(), read.Offset, len(read.Name))}, x, figures)
			if read.Name == rootVar || read.Name == rootLocal {
				fault.Advise("Interpolate it: ${%s.%s}.", read.Name, read.Member)
			}
			e.Faults.Add(fault)
		}
	}
}

func unknownInExpression(head ref, x Expression, visible []string) *Diagnostic {
	fault := Fault(head.span, "unknown name %q", head.root).Advise("This expression sees %s. Put text in single quotes.", joinNames(visible))
	if nearest := matchers.Nearest(head.root, visible); nearest != "" {
		fault.Advise("Did you mean %q?", nearest)
	}
	if strings.HasPrefix(x.String(), "$") {
		fault.Advise("A JSONPath reads json, and this case has no action.")
	}
	return fault
}

// checkBound reports now what reading a variable or local would only report during the run.
func (e *Evaluator) checkBound(scope *Scope, head ref) {
	if named := scope.binding(head.root, head.name); named != nil && named.fault != nil && !e.NamesOnly {
		e.Faults.Add(named.fault)
	}
}
