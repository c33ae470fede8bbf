package depend

import (
	"fmt"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"skilltest/cmd/skilltest/internal/audit/prose"
)

// shellFacts is what a piece of shell does. Lines count from 0.
type shellFacts struct {
	calls   []shellCall
	reads   []shellRead
	defined map[string]bool // functions, and variables given a value
	exports []shellRead
	probed  []string // programs that it looks for, and goes on without
}

type shellCall struct {
	words       []string
	line        int
	conditional bool
}

type shellRead struct {
	name   string
	line   int
	needed bool
}

var anglePlaceholder = prose.Pattern(`<[\pL_][^<>\n]{0,60}>`)

// maxShellSize bounds the parser's recursion, which has no limit of its own.
const maxShellSize = 256 << 10

// readShell parses a script. Documentation is often not valid as a whole, so then each command is tried alone.
func (sc *scanner) readShell(text string) *shellFacts {
	facts := &shellFacts{defined: map[string]bool{}}
	if len(text) > maxShellSize {
		sc.Skipped = append(sc.Skipped, fmt.Errorf("%s has shell code larger than the limit of %d KiB", sc.file, maxShellSize>>10))
		return facts
	}
	if strings.Contains(text, "<") {
		text = anglePlaceholder().ReplaceAllString(text, "$$1")
	}
	if sc.parseShell(text, 0, facts) {
		return facts
	}
	start, first, offset := 0, 0, 0
	for number, line := range strings.SplitAfter(text, "\n") {
		if offset += len(line); !strings.HasSuffix(line, "\\\n") {
			// Indented lines of a broken block are as likely data as commands.
			if command := text[start:offset]; startsWithProgram(command) || strings.Contains(command, "=") {
				sc.parseShell(command, first, facts)
			}
			start, first = offset, number+1
		}
	}
	return facts
}

func (sc *scanner) parseShell(text string, firstLine int, facts *shellFacts) bool {
	file, err := sc.shell.Parse(strings.NewReader(text), "")
	if err == nil {
		(&shellWalk{facts, firstLine - 1}).walk(file, false)
	}
	return err == nil
}

type shellWalk struct {
	*shellFacts
	shift int
}

func (w *shellWalk) line(node syntax.Node) int { return int(node.Pos().Line()) + w.shift }

// walk records facts; conditional is set on branches that may never run.
func (w *shellWalk) walk(root syntax.Node, conditional bool) {
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.IfClause:
			return w.branch(node, node.Cond, node.Then, conditional)
		case *syntax.CaseItem:
			w.all(node.Stmts, true)
			return false
		case *syntax.BinaryCmd:
			return w.either(node, conditional)
		case *syntax.FuncDecl:
			if node.Name != nil {
				w.defined[node.Name.Value] = true
			}
		case *syntax.WordIter:
			w.defined[node.Name.Value] = true
		case *syntax.DeclClause:
			w.declaration(node)
		case *syntax.Assign:
			if node.Name != nil && !isSelfAssignment(node) {
				w.defined[node.Name.Value] = true
			}
		case *syntax.ParamExp:
			w.expansion(node, conditional)
		case *syntax.CallExpr:
			w.call(node, conditional)
		}
		return true
	})
}

func (w *shellWalk) all(statements []*syntax.Stmt, conditional bool) {
	for _, statement := range statements {
		w.walk(statement, conditional)
	}
}

// branch takes what a condition tests as needed if the script then gives up.
func (w *shellWalk) branch(node *syntax.IfClause, condition, then []*syntax.Stmt, conditional bool) bool {
	w.all(condition, conditional || len(then) == 0 || !givesUp(then[len(then)-1]))
	w.all(then, true)
	if node.Else != nil {
		w.walk(node.Else, true)
	}
	return false
}

func (w *shellWalk) either(node *syntax.BinaryCmd, conditional bool) bool {
	if node.Op == syntax.Pipe && node.X.End().Offset()+1 == node.Y.Pos().Offset() && !startsWithKnown(node.Y) {
		w.walk(node.X, conditional) // a usage line's a|b|c
		return false
	}
	if node.Op != syntax.OrStmt {
		return true
	}
	w.walk(node.X, conditional || !givesUp(node.Y))
	w.walk(node.Y, true)
	return false
}

func startsWithKnown(statement *syntax.Stmt) bool {
	call, ok := statement.Cmd.(*syntax.CallExpr)
	return ok && len(call.Args) > 0 && wellKnown.Has(call.Args[0].Lit())
}

func givesUp(statement *syntax.Stmt) bool {
	switch command := statement.Cmd.(type) {
	case *syntax.Block:
		return len(command.Stmts) > 0 && givesUp(command.Stmts[len(command.Stmts)-1])
	case *syntax.CallExpr:
		return len(command.Args) > 0 && prose.Set(" exit die fail fatal ").Has(command.Args[0].Lit()) && command.Args[len(command.Args)-1].Lit() != "0"
	}
	return false
}
