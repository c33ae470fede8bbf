package depend

import (
	"path"
	"strings"

	"skilltest/cmd/skilltest/internal/audit/prose"
)

// usualInterpreter names the program that runs a file, going by its extension.
func usualInterpreter(file string) string {
	switch path.Ext(file) {
	case ".py":
		return "python3"
	case ".js", ".mjs", ".cjs", ".ts", ".mts":
		return "node"
	case ".sh", ".bash":
		return "bash"
	case ".rb":
		return "ruby"
	}
	return ""
}

// Interpreter names the program that runs a script: its #! line's, else its extension's.
// It is "" for TypeScript without such a line, which has several.
func Interpreter(file, text string) string {
	first, _, _ := strings.Cut(text, "\n")
	if line, ok := strings.CutPrefix(first, "#!"); ok {
		for word := range strings.FieldsSeq(line) {
			if name := path.Base(word); name != "env" && name[0] != '-' {
				return name
			}
		}
	}
	if strings.HasSuffix(file, "ts") {
		return ""
	}
	return usualInterpreter(file)
}

// script reads one of the skill's programs. What it needs, the skill requires only if SKILL.md names it.
func (sc *scanner) script(text string) {
	firm := sc.mentions(sc.file) && !strings.HasPrefix(sc.file, "resources/") // which are mostly copied elsewhere
	interpreter := Interpreter(sc.file, text)
	if isProgram(interpreter) {
		// SKILL.md's own commands say which of several interpreters is really used.
		sc.add(Program, interpreter, 1, false)
	}
	if prose.Set(" sh bash zsh ").Has(interpreter) {
		sc.shellScript(text, firm)
	} else {
		sc.sourceCode(text, firm)
	}
	if strings.Contains(text, "mcp__") || strings.Contains(text, "@user_") {
		line := prose.Block{Code: true}
		for line.Line, line.Text = range (prose.Block{Text: text, Line: 1}).Lines() {
			sc.mcpTools(line, true)
			sc.handles(line)
		}
	}
}

func (sc *scanner) mentions(file string) bool {
	base := path.Base(file)
	return prose.HasWord(sc.skill.Body, base) || prose.HasWord(sc.skill.Body, "scripts."+strings.TrimSuffix(base, ".py"))
}

func (sc *scanner) shellScript(text string, firm bool) {
	facts := sc.readShell(text)
	defined := facts.defined
	sc.excuseProbed(facts)
	for name := range defined {
		sc.excused[identity{Program, name}] = true // a function that the user sources
	}
	for _, call := range facts.calls {
		name := call.words[0]
		if isProgram(name) && !defined[name] && (!defined[anything] || wellKnown.Has(name)) {
			sc.add(Program, name, 1+call.line, firm && call.isFirm())
		}
	}
	seen := map[string]bool{}
	for _, read := range facts.reads {
		// After `source`, an unset name may be the other file's.
		if isVariable(read.name) && !defined[read.name] && (!defined[anything] || isCredential(read.name)) {
			// The first read decides: after a test or a default, later ones are safe.
			first := !seen[read.name] || isCredential(read.name)
			sc.add(Variable, read.name, 1+read.line, firm && read.needed && first && !defined[anything] && !sc.isPassedIn(read.name))
			seen[read.name] = true
		}
	}
}

// isPassedIn reports whether SKILL.md has the agent set a variable for the script.
func (sc *scanner) isPassedIn(name string) bool {
	return sc.assigned[name] || !isCredential(name) && prose.HasWord(sc.skill.Body, name+"=")
}
