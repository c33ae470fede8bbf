package matchers

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/parser/lexer"
)

const maxSourceBytes = 256 << 10

func parse(source string) (ast.Node, error) {
	if len(source) > maxSourceBytes {
		return nil, &SyntaxError{Message: fmt.Sprintf("the expression is over the limit of %d KiB", maxSourceBytes>>10), Offset: -1}
	}
	if strings.TrimSpace(source) == "" {
		return nil, &SyntaxError{Message: "the expression is empty", Offset: -1}
	}
	tree, err := parser.Parse(source)
	if err != nil && strings.Contains(err.Error(), "out of range") {
		tree, err = parser.Parse(withoutHugeNumbers(source))
	}
	if cause, ok := errors.AsType[*file.Error](err); ok {
		return nil, describeSyntax(source, cause)
	}
	return tree.Node, err
}

// withoutHugeNumbers blanks the numbers that the parser cannot hold. Every token keeps its place,
// and digits are taken from the real source later.
func withoutHugeNumbers(source string) string {
	runes := []rune(source)
	for _, token := range tokensOf(source) {
		digits := strings.ReplaceAll(token.Value, "_", "")
		_, asInteger := strconv.ParseInt(digits, 10, 64)
		_, asFloat := strconv.ParseFloat(digits, 64)
		if token.Kind == lexer.Number && errors.Is(errors.Join(asInteger, asFloat), strconv.ErrRange) {
			copy(runes[token.From:token.To], []rune(strings.Repeat("0", token.To-token.From)))
		}
	}
	return string(runes)
}

func tokensOf(source string) []lexer.Token {
	tokens, _ := lexer.Lex(file.NewSource(source)) // the parser reports what is wrong
	return tokens
}

func isDecimalLiteral(text string) bool { return !strings.ContainsAny(text, "xXoObB") }

// parseNumber reads a number as people write it: with a plus, leading zeros or a bare point too.
func parseNumber(text string) (json.Number, bool) {
	sign, rest := "", strings.TrimPrefix(text, "+")
	if digits, negative := strings.CutPrefix(text, "-"); negative {
		sign, rest = "-", digits
	}
	exponent := ""
	if e := strings.IndexAny(rest, "eE"); e >= 0 {
		rest, exponent = rest[:e], rest[e:]
	}
	whole, fraction, _ := strings.Cut(rest, ".")
	if whole+fraction == "" || strings.Trim(whole+fraction, "0123456789") != "" {
		return "", false
	}
	if whole = strings.TrimLeft(whole, "0"); whole == "" {
		whole = "0"
	}
	if fraction != "" {
		whole += "." + fraction
	}
	v, _ := ParseJSON(sign + whole + exponent)
	n, ok := v.(json.Number)
	return n, ok
}

func describeSyntax(source string, cause *file.Error) *SyntaxError {
	at := byteOffset(source, cause.From)
	refusal := &SyntaxError{Message: strings.TrimPrefix(cause.Message, "compilation failed: "), Offset: at}
	if strings.HasSuffix(cause.Message, "token EOF") || strings.Contains(cause.Message, "end of expression") {
		refusal.Message, refusal.Offset = "the expression ends too early", len(source)
		return refusal
	}
	if _, token, ok := strings.Cut(cause.Message, "("); ok && strings.HasPrefix(cause.Message, "unexpected token") {
		refusal.Message = "unexpected " + strings.TrimSuffix(token, ")")
	}
	switch rest := source[at:]; {
	case strings.Contains(cause.Message, "escape"):
		refusal.Message, refusal.Hint = "this string has an unknown escape", backtickHint
	case strings.HasPrefix(source, "$"):
		refusal.Hint = jsonpathHint
	case strings.HasPrefix(rest, "=~"):
		refusal.Hint = "Write text matches `pattern`."
	case strings.HasPrefix(rest, "=>"):
		refusal.Hint = "In a predicate the element is #, as in all(json.items, #.qty > 0)."
	case strings.HasPrefix(rest, "="):
		refusal.Hint = "Compare with == or !=."
	case strings.HasPrefix(rest, "*") || strings.HasPrefix(rest, "?"):
		refusal.Hint = jsonpathHint
	case strings.HasPrefix(rest, "#") || strings.HasPrefix(rest, "."):
		refusal.Hint = "# and .key stand only in a predicate, as in all(json.items, .qty > 0). A position goes in brackets: items[0]."
	default:
		word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, unicode.IsLetter))]
		refusal.Hint = foreignFunctionHint(word)
	}
	return refusal
}

const jsonpathHint = "A JSONPath goes in a call, as in jsonpath(json, '$.items[*].id')."

// byteOffset converts one of expr's positions, which count runes.
func byteOffset(source string, runes int) int {
	for at := range source {
		if runes <= 0 {
			return at
		}
		runes--
	}
	return len(source)
}

// calledName returns the name and arguments if node calls a function.
func calledName(node ast.Node) (string, []ast.Node) {
	switch n := node.(type) {
	case *ast.BuiltinNode:
		return n.Name, n.Arguments
	case *ast.CallNode:
		if callee, ok := n.Callee.(*ast.IdentifierNode); ok {
			return callee.Value, n.Arguments
		}
	}
	return "", nil
}
