package depend

import (
	"slices"
	"strings"

	"skilltest/cmd/skilltest/internal/audit/prose"
)

var (
	environmentRead = prose.Pattern(`(?:\benviron(\[|\.get\()|\bgetenv(\()|\b(?:process|Bun|Deno)\.env(\.get\(|\.|\[)|\bENV(\[|\.fetch\())\s*["']?([A-Z][A-Z0-9_]+)\b["']?\]?`)
	destructuring   = prose.Pattern(`\{([^{}]*)\}\s*=\s*process\.env\s*(?:;|$)`)
	processStart    = prose.Pattern(`(?:subprocess\.\w+|os\.system|\bspawn(?:Sync)?|\bexec(?:File)?Sync|\bexecFile|\bexeca|shutil\.(which))\(\s*\[?\s*f?["'` + "`" + `]([\w.+-]+)["' ` + "`]")
)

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
			sc.destructuredReads(line, number, firm && !isGuarded(previous, line))
			sc.environmentReads(line, rest, number, firm && !isGuarded(previous, line))
		}
		if containsAny(line, "subprocess.", "os.system", "spawn", "exec", "shutil.which") {
			sc.processStarts(rest[:min(len(rest), len(line)+80)], len(line), number, firm && !isGuarded(previous, line), alwaysRuns(previous, line))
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

// destructuredReads reads `const { A_KEY, A_PORT = 1 } = process.env`.
func (sc *scanner) destructuredReads(line string, number int, firm bool) {
	if !strings.Contains(line, "} = process.env") {
		return
	}
	for _, match := range destructuring().FindAllStringSubmatch(line, -1) {
		for part := range strings.SplitSeq(match[1], ",") {
			part, _, hasDefault := strings.Cut(part, "=")
			name, _, _ := strings.Cut(part, ":")
			if name = strings.TrimSpace(name); isVariable(name) {
				sc.add(Variable, name, number, firm && !hasDefault && isCredential(name) && !sc.isPassedIn(name))
			}
		}
	}
}

// isCheckedFor recognises a read that is followed at once by giving up.
func isCheckedFor(rest string) bool {
	lines := strings.SplitN(rest[:min(len(rest), 400)], "\n", 5)
	return prose.Cues("exit|raise|throw").In(strings.Join(lines[:min(len(lines), 4)], "\n"))
}

// enclosing gives the line that opens the block in which a line stands, going by indentation, or "".
func enclosing(previous, line string) string {
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	for _, above := range slices.Backward(strings.Split(previous, "\n")) {
		if code := strings.TrimLeft(above, " \t}"); code != "" && indent(above) < indent(line) {
			return code
		}
	}
	return ""
}

// isGuarded reports whether a line stands directly in a branch or a try block.
func isGuarded(previous, line string) bool {
	opener := enclosing(previous, line)
	start, end := prose.Cues("if|elif|else|case|try|except|catch").Find(opener)
	return start == 0 && end > 0 && !strings.Contains(opener, "__main__")
}

// alwaysRuns reports whether a line stands at the top level, or directly in main.
func alwaysRuns(previous, line string) bool {
	return strings.TrimLeft(line, " \t") == line || containsAny(enclosing(previous, line), " main(", "__main__")
}

// processStarts looks a little past the line, as a call's first argument is often on the next.
func (sc *scanner) processStarts(text string, lineLength, number int, firm, onMainPath bool) {
	for _, at := range processStart().FindAllStringSubmatchIndex(text, -1) {
		if name := text[at[4]:at[5]]; at[0] < lineLength && isProgram(name) {
			probe := at[2] >= 0
			// A helper's rare path may start anything; what the skill relies on is common, or is in SKILL.md.
			familiar := onMainPath || wellKnown.Has(name) || prose.HasWord(sc.skill.Body, name)
			sc.add(Program, name, number, firm && !probe && familiar && !platformBound.Has(name))
		}
	}
}
