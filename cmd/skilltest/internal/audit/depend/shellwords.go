package depend

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"skilltest/cmd/skilltest/internal/audit/prose"
)

// wrappers run the command that follows their own options.
const wrappers prose.Set = " sudo env nohup exec nice xargs timeout "

func (w *shellWalk) call(node *syntax.CallExpr, conditional bool) {
	words := make([]string, len(node.Args))
	for i, word := range node.Args {
		words[i] = word.Lit() // "" unless it is all literal
	}
	for len(words) > 0 && wrappers.Has(words[0]) {
		words = afterOptions(words[1:])
	}
	switch {
	case len(words) == 0:
	case prose.Set(" read getopts mapfile readarray ").Has(words[0]):
		for _, name := range words[1:] {
			w.defined[name] = true
		}
	case words[0] == "source" || words[0] == ".":
		w.defined[anything] = true
	case prose.Set(" command which type hash ").Has(words[0]):
		if sought := afterOptions(words[1:]); len(sought) > 0 {
			w.calls = append(w.calls, shellCall{sought[:1], w.line(node), conditional})
			if conditional {
				w.probed = append(w.probed, sought[0])
			}
		}
	default:
		w.calls = append(w.calls, shellCall{words, w.line(node), conditional})
	}
}

// anything stands for what a sourced file defines.
const anything = "*"

func afterOptions(words []string) []string {
	for i, word := range words {
		isValue := i > 0 && words[i-1] == "-u" // env's variable, or sudo's user
		if !isValue && word != "" && word[0] != '-' && !strings.Contains(word, "=") && (word[0] < '0' || word[0] > '9') && !isUpperName(word) {
			return words[i:]
		}
	}
	return nil
}

func (w *shellWalk) expansion(node *syntax.ParamExp, conditional bool) {
	if node.Param == nil {
		return
	}
	needed := !conditional
	if node.Exp != nil {
		switch strings.TrimPrefix(node.Exp.Op.String(), ":") {
		case "-", "+", "=":
			needed = false
		case "?":
			needed = true
		}
	}
	w.reads = append(w.reads, shellRead{node.Param.Value, w.line(node), needed})
}

func (w *shellWalk) declaration(node *syntax.DeclClause) {
	for _, assignment := range node.Args {
		if node.Variant.Value == "export" && assignment.Name != nil {
			w.exports = append(w.exports, shellRead{name: assignment.Name.Value, line: w.line(assignment)})
		}
	}
}

// isSelfAssignment recognises X=${X:-default}, which reads the environment rather than hiding it.
func isSelfAssignment(node *syntax.Assign) bool {
	if node.Value == nil || len(node.Value.Parts) == 0 {
		return false
	}
	first := node.Value.Parts[0]
	if quoted, ok := first.(*syntax.DblQuoted); ok && len(quoted.Parts) > 0 {
		first = quoted.Parts[0]
	}
	expansion, ok := first.(*syntax.ParamExp)
	return ok && expansion.Param != nil && expansion.Param.Value == node.Name.Value
}
