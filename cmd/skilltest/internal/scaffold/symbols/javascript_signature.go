package symbols

import (
	"cmp"
	"slices"
	"strings"

	esbuild "github.com/evanw/esbuild/skilltest"
)

// source reads back what the parser checks and then drops: types and comments.
// The tree gives the position of each parameter and body, and the text is known to be valid.
type source struct {
	text       string
	lineStarts []int
}

func newSource(text string) *source {
	s := &source{text: text}
	offset := 0
	for line := range strings.Lines(text) {
		s.lineStarts = append(s.lineStarts, offset)
		offset += len(line)
	}
	return s
}

func (s *source) line(offset int) int {
	line, _ := slices.BinarySearch(s.lineStarts, offset+1)
	return line
}

func (s *source) signature(f *function) ([]Argument, Text) {
	documented := readDoc(s.text[:f.declared])
	arguments := make([]Argument, len(f.args))
	for i, arg := range f.args {
		arguments[i] = s.argument(arg, f.body)
		if doc, has := documented.parameters[arguments[i].Name]; has && arguments[i].Type == "" {
			arguments[i].Type, arguments[i].Optional = doc.Type, arguments[i].Optional || doc.Optional
		}
		if f.hasRest && i == len(f.args)-1 {
			arguments[i].Passing, arguments[i].Optional = Rest, true
		}
	}
	return arguments, cmp.Or(s.returnType(f), documented.returns)
}

func (s *source) argument(arg esbuild.Arg, body int) Argument {
	start := int(arg.Binding.Loc.Start)
	argument := Argument{Optional: arg.DefaultOrNil.Data != nil, Inferred: literalType(arg.DefaultOrNil)}
	if start >= body {
		return argument
	}
	text := s.text[start:body]
	end := len(text) - len(strings.TrimLeftFunc(text, IsIdentifierPart))
	switch arg.Binding.Data.(type) {
	case *esbuild.BObject:
		end, argument.Inferred = skipToken(text, 0), "object"
	case *esbuild.BArray:
		end, argument.Inferred = skipToken(text, 0), "Array"
	}
	argument.Name = tidy(text[:end])
	rest, marked := strings.CutPrefix(skipSpace(text[end:]), "?")
	argument.Optional = argument.Optional || marked
	if written, typed := strings.CutPrefix(skipSpace(rest), ":"); typed {
		argument.Type = Text(tidy(written[:typeEnd(written)]))
	}
	return argument
}

func (s *source) returnType(f *function) Text {
	if f.start > f.body || f.open > f.body {
		return ""
	}
	var text string
	if f.open >= 0 {
		text = s.text[f.open:f.body]
	} else {
		text = skipSpace(strings.TrimPrefix(s.text[f.arrow:f.body], "async"))
		if strings.HasPrefix(text, "<") {
			text = skipSpace(strings.TrimPrefix(text[1+typeParametersEnd(text[1:]):], ">"))
		}
	}
	if !strings.HasPrefix(text, "(") {
		return ""
	}
	written, typed := strings.CutPrefix(tidy(text[skipToken(text, 0):]), ":")
	if !typed {
		return ""
	}
	return Text(strings.Trim(strings.TrimSuffix(written, "=>"), " |"))
}

func literalType(expression esbuild.Expr) string {
	switch expression.Data.(type) {
	case *esbuild.ENumber:
		return "number"
	case *esbuild.EString:
		return "string"
	case *esbuild.EBoolean:
		return "boolean"
	case *esbuild.EArray:
		return "Array"
	case *esbuild.EObject:
		return "object"
	}
	return ""
}

func hasHidingModifier(modifiers string) bool {
	words := strings.Fields(tidy(modifiers))
	return slices.Contains(words, "private") || slices.Contains(words, "protected")
}
