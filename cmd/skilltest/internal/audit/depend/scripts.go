package depend

import (
	"path"
	"slices"
	"strings"

	"skilltest/cmd/skilltest/internal/audit/prose"
)

var (
	environmentRead = prose.Pattern(`(?:\benviron(\[|\.get\()|\bgetenv(\()|\b(?:process|Bun|Deno)\.env(\.get\(|\.|\[)|\bENV(\[|\.fetch\())\s*["']?([A-Z][A-Z0-9_]+)\b["']?\]?`)
	processStart    = prose.Pattern(`(?:subprocess\.\w+|os\.system|\bspawn(?:Sync)?|\bexec(?:File)?Sync|\bexecFile|\bexeca|shutil\.(which))\(\s*\[?\s*f?["'` + "`" + `]([\w.+-]+)["' ` + "`]")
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

// sourceCode reads Python, JavaScript and Ruby by pattern, a line at a time.
func (sc *scanner) sourceCode(text string, firm bool) {
	offset := 0
	for number, line := range (prose.Block{Text: text, Line: 1}).Lines() {
		previous, rest := text[max(0, offset-2000):offset], text[offset:]
		offset = min(len(text), offset+len(line)+1)
		if code := strings.TrimSpace(line); strings.HasPrefix(code, "#") || strings.HasPrefix(code, "//") || strings.HasPrefix(code, "* ") || strings.HasSuffix(code, `\n'`) || strings.HasSuffix(code, `\n"`) {
			continue
		}
		if containsAny(line, "environ", "getenv", ".env", "ENV") {
			sc.environmentReads(line, rest, number, firm && !isGuarded(previous, line))
		}
		if containsAny(line, "subprocess.", "os.system", "spawn", "exec", "shutil.which") {
			sc.processStarts(rest[:min(len(rest), len(line)+80)], len(line), number, firm && !isGuarded(previous, line))
		}
	}
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// environmentReads takes a variable as required if reading it unset raises, or if it is a credential with no stand-in.
func (sc *scanner) environmentReads(line, rest string, number int, firm bool) {
	for _, at := range environmentRead().FindAllStringSubmatchIndex(line, -1) {
		name := line[at[10]:at[11]]
		before, after := prose.Around(line, at[0], at[1])
		after = strings.TrimSpace(after)
		if !isVariable(name) || strings.HasPrefix(after, "=") && !strings.HasPrefix(after, "==") {
			continue
		}
		raises := at[2] >= 0 && line[at[2]] == '['
		replaced := strings.HasPrefix(after, ",") && !strings.HasPrefix(after, `, "")`) || prose.Cues("or|if|??|&&|bool|!!").In(before+" "+after) || strings.Contains(before+after, "||")
		sc.add(Variable, name, number, firm && !replaced && !sc.isPassedIn(name) && (raises || isCredential(name) || isCheckedFor(rest)))
	}
}

// isCheckedFor recognises a read that is followed at once by giving up.
func isCheckedFor(rest string) bool {
	lines := strings.SplitN(rest[:min(len(rest), 400)], "\n", 5)
	return prose.Cues("exit|raise|throw").In(strings.Join(lines[:min(len(lines), 4)], "\n"))
}

// isGuarded reports whether a line stands directly in a branch or a try block, going by indentation.
func isGuarded(previous, line string) bool {
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	for _, above := range slices.Backward(strings.Split(previous, "\n")) {
		if code := strings.TrimLeft(above, " \t}"); code != "" && indent(above) < indent(line) {
			start, _ := prose.Cues("if|elif|else|case|try|except|catch").Find(code)
			return start == 0 && !strings.Contains(code, "__main__")
		}
	}
	return false
}

// processStarts looks a little past the line, as a call's first argument is often on the next.
func (sc *scanner) processStarts(text string, lineLength, number int, firm bool) {
	for _, at := range processStart().FindAllStringSubmatchIndex(text, -1) {
		if name := text[at[4]:at[5]]; at[0] < lineLength && isProgram(name) {
			probe := at[2] >= 0
			// A helper's rare path may start anything; what the skill relies on is common, or is in SKILL.md.
			familiar := wellKnown.Has(name) || prose.HasWord(sc.skill.Body, name)
			sc.add(Program, name, number, firm && !probe && familiar && !platformBound.Has(name))
		}
	}
}
