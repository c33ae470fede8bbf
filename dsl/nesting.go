package dsl

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// checkNesting keeps HCL's recursive parser from overflowing the stack. A rough
// count clears nearly every file; the rest pay for the lexer.
func (f *File) checkNesting(source []byte) *Diagnostic {
	if !mayNestDeeply(source) {
		return nil
	}
	tokens, _ := hclsyntax.LexConfig(source, "", hcl.InitialPos)
	var depth nesting
	for _, token := range tokens {
		if depth.step(symbolOf(token)) > maxNesting {
			return Fault(f.span(token.Range), "nested more than %d levels deep", maxNesting).
				Advise("Name the inner parts in locals, or read the data with file().")
		}
	}
	return nil
}

func mayNestDeeply(source []byte) bool {
	var depth nesting
	inQuotes := false
	for i, c := range source {
		switch {
		case c == '"' && (i == 0 || source[i-1] != '\\'):
			inQuotes = !inQuotes
		case c == '\n' || !inQuotes && c != '=':
			if inQuotes = false; depth.step(c) > maxNesting/2 { // in nested templates, half of the levels seem quoted
				return true
			}
		}
	}
	return false
}

func symbolOf(token hclsyntax.Token) byte {
	switch token.Type {
	case hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
		return '{'
	case hclsyntax.TokenTemplateSeqEnd:
		return '}'
	case hclsyntax.TokenQuotedLit, hclsyntax.TokenStringLit, hclsyntax.TokenComment, hclsyntax.TokenEqualOp:
		return 0
	}
	if len(token.Bytes) == 0 {
		return 0
	}
	return token.Bytes[0]
}

// nesting follows open brackets, and the operators of one expression, on which the parser also recurses.
type nesting struct{ braces, brackets, operators int }

func (n *nesting) step(c byte) int {
	switch c {
	case '{':
		n.braces++
	case '}':
		n.braces = max(0, n.braces-1)
	case '(', '[':
		n.brackets++
	case ')', ']':
		n.brackets = max(0, n.brackets-1)
	case '!', '-', '?', '+', '*', '&', '|':
		n.operators++
	case ',', '=':
		n.operators = 0
	case '\n':
		if n.brackets == 0 {
			n.operators = 0
		}
	}
	return max(n.braces+n.brackets, n.operators)
}
