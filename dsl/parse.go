package dsl

import (
	"cmp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"skilltest/dsl/skill"
)

// read loads the file's text. Line ends are made uniform, so that a heredoc means the same in every checkout.
func (f *File) read() *Diagnostic {
	text, err := readText(f.Path, maxSpecBytes)
	if err != nil {
		return f.unreadable(err)
	}
	f.text = skill.UnifyLineEnds(text)
	return nil
}

func (f *File) unreadable(err error) *Diagnostic {
	return Fault(Span{File: f}, "cannot read this file: %v", err).Advise("Fix it, or leave it out with --exclude.")
}

// parse returns the file's syntax tree, or nil and its syntax errors.
func (f *File) parse() (*hclsyntax.Body, Diagnostics) {
	source := []byte(f.text)
	if fault := f.checkNesting(source); fault != nil {
		return nil, Diagnostics{fault}
	}
	parsed, problems := hclsyntax.ParseConfig(source, "", hcl.InitialPos)
	if !problems.HasErrors() {
		return parsed.Body.(*hclsyntax.Body), nil
	}
	var faults Diagnostics
	lastLine := 0
	for _, problem := range problems {
		// Further errors on one line are nearly always echoes of the first.
		if problem.Subject != nil && problem.Subject.Start.Line != lastLine {
			lastLine = problem.Subject.Start.Line
			faults.Add(f.syntaxFault(problem))
		}
	}
	return nil, faults
}

func (f *File) syntaxFault(problem *hcl.Diagnostic) *Diagnostic {
	fault := f.hclFault(problem, Span{File: f})
	line := fault.Span.Locate().Source
	switch {
	case problem.Summary == "Invalid single-argument block definition", problem.Summary == "Argument definition required":
		fault.Message = "a one-line block holds one attribute"
		fault.Hint = "Put each attribute and nested block on a line of its own, with no commas between them."
	case problem.Summary == "Attribute redefined":
		fault.Message = "repeated attribute " + quoted(fault.Span.text())
		fault.Hint = "Each attribute may be set once in a block."
	case problem.Summary == "Invalid escape sequence":
		fault.Hint = `Inside quotes a backslash is written twice, as in "\\d+".`
	case strings.ContainsAny(line, "“”‘’：，＝（）｛｝\u00a0\u3000") && strings.HasPrefix(problem.Summary, "Invalid"):
		fault.Hint = "This line has typographic or full-width punctuation or spaces. Outside strings, use the ASCII forms."
	case strings.Contains(line, "${") && strings.Contains(problem.Summary+problem.Detail, "interpolation"):
		fault.Hint = "${…} is HCL's interpolation. To pass it on to a shell or a template, write $${…}."
	case strings.Contains(line, "%{") && strings.Contains(problem.Summary, "template"):
		fault.Hint = "%{…} is HCL's template directive. To keep it as text, write %%{…}."
	}
	return fault
}

func (f *File) hclFault(problem *hcl.Diagnostic, fallback Span) *Diagnostic {
	at := fallback
	if problem.Subject != nil {
		at = f.span(*problem.Subject)
	}
	summary := cmp.Or(problem.Summary, "Invalid")
	return &Diagnostic{Span: at, Message: strings.ToLower(summary[:1]) + summary[1:], Hint: problem.Detail}
}

// checkNesting keeps HCL's recursive parser from overflowing the stack. Counting
// bytes clears nearly every file; the rest pay for the lexer, which knows strings.
func (f *File) checkNesting(source []byte) *Diagnostic {
	var rough nesting
	suspect := false
	for _, c := range source {
		suspect = suspect || rough.step(c) > maxNesting
	}
	if !suspect {
		return nil
	}
	tokens, _ := hclsyntax.LexConfig(source, "", hcl.InitialPos)
	var exact nesting
	for _, token := range tokens {
		c := byte(0)
		switch token.Type {
		case hclsyntax.TokenQuotedLit, hclsyntax.TokenStringLit, hclsyntax.TokenComment, hclsyntax.TokenIdent, hclsyntax.TokenEOF:
		case hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
			c = '{'
		case hclsyntax.TokenTemplateSeqEnd:
			c = '}'
		default:
			if len(token.Bytes) > 0 {
				c = token.Bytes[0]
			}
		}
		if exact.step(c) > maxNesting {
			return Fault(f.span(token.Range), "nested more than %d levels deep", maxNesting).
				Advise("Name the inner parts in locals, or read the data with file().")
		}
	}
	return nil
}

// nesting follows open brackets, and the operators in a row that the parser also recurses on.
type nesting struct{ brackets, operators int }

func (n *nesting) step(c byte) int {
	switch c {
	case '(', '[', '{':
		n.brackets++
	case ')', ']', '}':
		n.brackets = max(0, n.brackets-1)
	case '!', '-', '?', '+', '*':
		n.operators++
	case ',', '\n':
		n.operators = 0
	}
	return max(n.brackets, n.operators)
}

func quoted(name string) string { return `"` + name + `"` }
