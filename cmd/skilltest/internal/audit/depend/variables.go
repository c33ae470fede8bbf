package depend

import (
	"maps"
	"strings"

	"skilltest/cmd/skilltest/internal/audit/prose"
)

const (
	// ambient variables are set by the system, the shell or the host.
	ambient prose.Set = " APPDATA ARGUMENTS CI COLUMNS COMSPEC DEBUG DISPLAY EDITOR EUID FUNCNAME HOME HOSTNAME IFS LANG LC_ALL LINENO LOCALAPPDATA LOGNAME NO_COLOR OLDPWD OPTARG OPTIND " +
		"OS OSTYPE PATH PIPESTATUS PPID PROGRAMFILES PWD RANDOM REPLY SECONDS SHELL TEMP TERM TMP TMPDIR UID USER USERNAME USERPROFILE CODEX_HOME " +
		"CLAUDE_PLUGIN_ROOT CLAUDE_PLUGIN_DATA CLAUDE_PROJECT_DIR CLAUDE_SESSION_ID CLAUDE_SKILL_DIR "
	credentialWords prose.Set  = " KEY APIKEY TOKEN SECRET PASSWORD PAT CREDENTIALS "
	settingWords    prose.Set  = " URL URI HOST ENDPOINT DSN WEBHOOK "
	setCues         prose.Cues = "set|export|设置|配置"
	variableCues    prose.Cues = "environment variable*|env var*|env variable*|环境变量"
)

var upperName = prose.Pattern(`\b[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+\b`)

func isUpperName(name string) bool {
	return len(name) > 1 && name[0] >= 'A' && name[0] <= 'Z' && strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == ""
}

func isVariable(name string) bool {
	prefix, _, _ := strings.Cut(name, "_")
	return isUpperName(name) && !ambient.Has(name) && !prose.Set(" BASH BASHPID XDG YOUR MY ").Has(prefix)
}

// endsIn reports whether a name of several words ends in one of these.
func endsIn(name string, words prose.Set) bool {
	at := strings.LastIndexByte(name, '_')
	return at > 0 && words.Has(name[at+1:])
}

// isCredential leaves out the tokens that an API hands out as ids.
func isCredential(name string) bool {
	return endsIn(name, credentialWords) && !prose.Cues("page token|file token|folder token|doc token|node token|base token|cache key|issue key|project key").In(strings.ReplaceAll(name, "_", " "))
}

// blockVariables reads commands in Markdown, where most $NAMES are blanks for
// the agent to fill in. Those named like a credential or an address are not.
func (sc *scanner) blockVariables(facts *shellFacts, firstLine int, firm bool) {
	// `export FOO_TOKEN=…` tells the user to set it; any other assignment makes the name the skill's own.
	for _, export := range facts.exports {
		if isVariable(export.name) && isCredential(export.name) {
			sc.add(Variable, export.name, firstLine+export.line, false)
			delete(facts.defined, export.name)
		}
	}
	maps.Copy(sc.assigned, facts.defined)
	for _, read := range facts.reads {
		if isVariable(read.name) && !sc.assigned[read.name] && (isCredential(read.name) || endsIn(read.name, settingWords)) {
			sc.add(Variable, read.name, firstLine+read.line, firm && read.needed && isCredential(read.name))
		}
	}
}

// proseVariables finds "Requires the FOO_TOKEN environment variable" and lists under such a line or heading.
func (sc *scanner) proseVariables(b prose.Block) {
	if !hasUpperJoint(b.Text) {
		return
	}
	for _, at := range upperName().FindAllStringIndex(b.Text, -1) {
		name := b.Text[at[0]:at[1]]
		before, after := prose.Around(b.Text, at[0], at[1])
		if !isVariable(name) || sc.settled(Variable, name) || fileType().MatchString(b.Text[at[0]:min(len(b.Text), at[1]+len(".md"))]) {
			continue
		}
		context := before + " " + after + " " + lastSentence(b.Lead) + " " + b.Heading
		if variableCues.In(context) || isCredential(name) && (strings.HasSuffix(before, "$") || (needCues+"|"+setCues).In(context)) {
			demanded := needCues.In(context) || isCredential(name) && tellsToSet(before, after)
			firm := sc.main && (demanded && !isRow(b.Text) || isRow(b.Text) && saysRequired(b.Text)) && !hedged(b, at[0], at[1]) && !(conditionCues + "|when|unset|default*|默认|未设置").In(before+" "+after)
			sc.add(Variable, name, b.Line, firm)
		}
	}
}

// tellsToSet recognises a sentence that is an order to set the variable, and names no purpose that might not be the user's.
func tellsToSet(before, after string) bool {
	start, end := (setCues + "|请设置|请配置|请先设置|请先配置|先设置|先配置").Find(strings.TrimLeft(before, "-*0123456789. "))
	return start == 0 && end > 0 && !prose.Cues("to|for|以|可").In(after)
}

func isRow(line string) bool { return strings.HasPrefix(line, "|") }

// saysRequired reports whether a table's row has a cell that marks it as required.
func saysRequired(row string) bool {
	for cell := range strings.SplitSeq(strings.ToLower(row), "|") {
		if prose.Set(" yes required 是 必填 必需 ✅ ✓ ").Has(strings.Trim(cell, " *")) {
			return true
		}
	}
	return false
}

// hasUpperJoint is a quick test for "X_Y", without which upperName cannot match.
func hasUpperJoint(text string) bool {
	for from := 1; from < len(text); {
		at := strings.IndexByte(text[from:], '_')
		if at < 0 {
			break
		}
		if left := text[from+at-1]; left >= 'A' && left <= 'Z' || left >= '0' && left <= '9' {
			return true
		}
		from += at + 1
	}
	return false
}
