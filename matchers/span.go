package matchers

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser/lexer"
)

// span is a stretch of an expression, in runes.
type span struct{ from, to int }

func (s span) in(source string) string {
	text := source[byteOffset(source, s.from):byteOffset(source, s.to)]
	if text == "." { // the element, in .key
		return "#"
	}
	return text
}

// text returns a node as the user wrote it.
func (e *Expr) text(node ast.Node) string {
	if node == e.root {
		return strings.TrimSpace(e.source)
	}
	return spanOf(node, tokensOf(e.source)).in(e.source)
}

// spanOf finds a node's extent. expr places a node at one token only, so this takes the tokens of
// all its parts, and then the brackets that belong to them.
func spanOf(node ast.Node, tokens []lexer.Token) span {
	first, last := len(tokens)-1, 0
	walk(node, func(n ast.Node) {
		if _, misplaced := n.(*ast.ConditionalNode); misplaced {
			return
		}
		i, _ := slices.BinarySearchFunc(tokens, n.Location().From, func(t lexer.Token, at int) int { return t.From - at })
		first, last = min(first, i), max(last, i)
	})
	if next := tokens[min(last+1, len(tokens)-1)]; tokens[last].Is(lexer.Identifier) && next.Is(lexer.Bracket, "(") ||
		tokens[last].Is(lexer.Operator, "#") && next.Is(lexer.Identifier) {
		last++
	}
	depth, lowest := 0, 0
	for _, token := range tokens[first : last+1] {
		depth += nesting(token)
		lowest = min(lowest, depth)
	}
	for open := depth - lowest; open > 0 && last+1 < len(tokens); open += nesting(tokens[last]) {
		last++
	}
	for ; lowest < 0 && first > 0; lowest += nesting(tokens[first]) {
		first--
	}
	return span{tokens[first].From, tokens[last].To}
}

func nesting(token lexer.Token) int {
	switch {
	case token.Is(lexer.Bracket, "(", "[", "{"):
		return 1
	case token.Is(lexer.Bracket):
		return -1
	}
	return 0
}

type visitor func(ast.Node)

func (v visitor) Visit(node *ast.Node) { v(*node) }

func walk(node ast.Node, visit visitor) { ast.Walk(&node, visit) }
