package depend

import (
	"slices"
	"strings"

	"skilltest/cmd/skilltest/internal/audit/prose"
)

const (
	shellLanguages prose.Set = " bash sh shell zsh console shell-session terminal "
	// givens come with every shell, or are one platform's way to install or open something.
	givens prose.Set = " alias awk base64 basename bc bg break builtin cat cd chmod chown clear cmp column comm continue cp cut date declare df diff dirname disown do done du " +
		"echo egrep elif else esac eval exit export expr false fg fi file find fold for getopts grep head history hostname id if jobs kill less let ln local ls man mkdir mktemp more mv " +
		"md5sum nl nproc od sha256sum shasum paste popd printenv printf ps pushd pwd read readlink realpath return rm rmdir sed seq set shift shopt sleep sort source stat tail tee test then time touch tput tr trap " +
		"true ulimit umask uname uniq unset wait wc which where command type hash while whoami yes sh " +
		"apk apt apt-get brew choco dnf pacman scoop snap winget yum open start xdg-open pbcopy pbpaste "
	// wellKnown programs are recognised where nothing else marks text as a command.
	wellKnown prose.Set = " aws az bash bun bundle bunx cargo cmake composer curl deno docker dotnet ffmpeg ffprobe gcloud gh git go gradle helm java jq kubectl magick make mvn mysql " +
		"node npm npx pandoc pdftoppm pdftotext php pip pip3 pipx pnpm poetry psql pytest python python3 rg ruby soffice sqlite3 terraform tsx uv uvx wget yarn yq yt-dlp "
	// platformBound programs exist on one system, so a skill that uses them chooses by system.
	platformBound prose.Set  = " cmd codesign gtimeout launchctl osascript powershell pwsh security sips systemctl taskkill wl-copy xattr xclip xdotool xsel ydotool "
	runCues       prose.Cues = "run|execute|运行|执行"
)

// isProgram reports whether a command's first word could be a program worth listing.
func isProgram(word string) bool {
	if word == "" || word[0] < 'a' || word[0] > 'z' || givens.Has(word) || wrappers.Has(word) || strings.HasPrefix(word, "mcp__") {
		return false
	}
	return strings.Trim(word, "abcdefghijklmnopqrstuvwxyz0123456789_+-.") == "" && !strings.HasSuffix(word, ".") && !fileType().MatchString(word)
}

func startsWithProgram(text string) bool {
	word, rest, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(text), "$ "), " ")
	return rest != "" && (wellKnown.Has(word) || isProgram(word) && strings.HasPrefix(rest, "-") && !strings.HasPrefix(rest, "->") && !strings.HasPrefix(rest, "- "))
}

// shellBlock reads commands in Markdown. Only those in SKILL.md are sure to be run.
func (sc *scanner) shellBlock(b prose.Block) {
	text := withoutOutput(b.Text)
	facts := sc.readShell(text)
	firm := sc.main && len(facts.calls)+len(facts.reads)+len(facts.exports) > 0 && !hedgedBlock(b)
	lines := strings.Split(text, "\n")
	for _, call := range facts.calls {
		name, line := call.words[0], b.Line+call.line
		doubtful := b.Language == "" && call.line > 0 || strings.Contains(name, "_") && !sc.main || readsAsProse(call.words)
		if !isProgram(name) || facts.defined[name] || doubtful && !wellKnown.Has(name) {
			continue
		}
		required := firm && call.isFirm() && !hedgedByComment(lines, call.line)
		sc.add(Program, name, line, required)
		if required {
			sc.shown(name, b.Heading)
			sc.Uses = append(sc.Uses, Use{Program, name, strings.Join(call.words, " "), line})
		}
	}
	sc.excuseProbed(facts)
	sc.blockVariables(facts, b.Line, firm)
}

// isFirm leaves out one-time installation, and "a / b" as a way to write alternatives.
func (c shellCall) isFirm() bool {
	installs := slices.Contains(c.words[:min(len(c.words), 3)], "install")
	return !c.conditional && !installs && !platformBound.Has(c.words[0]) && !slices.Contains(c.words, "/")
}

func (sc *scanner) excuseProbed(facts *shellFacts) {
	for _, name := range facts.probed {
		sc.excused[identity{Program, name}] = true
	}
}

// withoutOutput blanks the lines of a terminal transcript that follow no "$ " prompt.
func withoutOutput(text string) string {
	if !strings.Contains(text, "$ ") {
		return text
	}
	lines := strings.Split(text, "\n")
	prompts, continued := 0, false
	for i, line := range lines {
		command, prompted := strings.CutPrefix(strings.TrimSpace(line), "$ ")
		if lines[i] = ""; prompted || continued {
			lines[i] = command
			prompts++
		}
		continued = strings.HasSuffix(lines[i], `\`)
	}
	if prompts == 0 {
		return text
	}
	return strings.Join(lines, "\n")
}

// readsAsProse recognises a sentence or an assignment that found its way into a shell block.
func readsAsProse(words []string) bool {
	endsSentence := func(word string) bool {
		return len(word) > 2 && word[len(word)-1] == '.' && prose.IsWordByte(word[len(word)-2])
	}
	return len(words) > 1 && prose.Set(" = := the a an is are ").Has(words[1]) || slices.ContainsFunc(words, endsSentence)
}

// hedgedByComment looks at the comment on a command's line and the one that heads its paragraph.
func hedgedByComment(lines []string, at int) bool {
	const paragraph, width = 4, 300
	for i := min(at, len(lines)-1); i >= max(0, at-paragraph) && strings.TrimSpace(lines[i]) != ""; i-- {
		if code, comment, found := strings.Cut(lines[i][:min(len(lines[i]), width)], "# "); found && (i == at || strings.TrimSpace(code) == "") {
			return (choiceCues + "|" + conditionCues + "|wrong|bad|never|❌").In(comment)
		}
	}
	return false
}

// programMarks follow a name in backticks that is a program's.
func programMarks() []string {
	return []string{"CLI", "命令行", "command-line", "binary", "on PATH", "on your PATH", "to be installed", "must be installed"}
}

// inlineCommands finds "Run `tool --flag`" and "the `tool` CLI".
func (sc *scanner) inlineCommands(b prose.Block) {
	for start, end := range prose.CodeSpans(b.Text) {
		command := b.Text[start:end]
		name, arguments, _ := strings.Cut(command, " ")
		after := b.Text[end:]
		named := arguments == "" && slices.ContainsFunc(programMarks(), func(mark string) bool { return strings.HasPrefix(after, "` "+mark) })
		if arguments == "" && !named || !isProgram(name) || strings.HasPrefix(arguments, "= ") {
			continue
		}
		told := runCues.In(b.Text[max(0, start-len("execute `")):start])
		certain := named || wellKnown.Has(name) || strings.Contains(" "+arguments, " -")
		if !named && !wellKnown.Has(name) && !told {
			continue
		}
		before, _ := prose.Around(b.Text, start, end)
		required := sc.main && certain && (told || named && (needCues.In(before) || strings.HasPrefix(after, "` must"))) && !hedged(b, start, end) && !conditionCues.In(before) && !strings.HasPrefix(arguments, "install")
		sc.add(Program, name, b.Line, required)
		if required && told {
			sc.Uses = append(sc.Uses, Use{Program, name, command, b.Line})
		}
	}
}

// namedPrograms reads a compatibility field: "Requires git, docker and jq".
func (sc *scanner) namedPrograms(b prose.Block) {
	for _, sentence := range prose.Sentences(b.Text) {
		if !needCues.In(sentence) {
			continue
		}
		required := !(choiceCues + "|" + conditionCues).In(sentence)
		for word := range strings.FieldsFuncSeq(sentence, func(r rune) bool { return r > 0x7f || strings.ContainsRune(" ,;`()", r) }) {
			if word = strings.TrimSuffix(word, "."); wellKnown.Has(word) {
				sc.add(Program, word, b.Line, required)
			}
		}
	}
}
