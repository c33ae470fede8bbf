package depend

import (
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skilltest/cmd/skilltest/internal/audit/prose"
)

const (
	// skillFolders are where the specification and custom put a skill's own files.
	skillFolders prose.Set = " scripts references reference assets templates "
	// projectFolders are as likely the user's as the skill's, even if it has one of the name.
	projectFolders prose.Set = " agents data doc docs evals examples output outputs src test tests "
	// makingCues show that a file is written by the agent, or may well be absent.
	makingCues prose.Cues = "create|creates|write|writes|save|saves|saved|output|outputs|generate|generates|generated|add|touch|mkdir|rm|delete*|remove*|rename*|move|" +
		"--output|--out|-o|> |project's|repo's|your|创建|写入|保存|输出|新建|新增|删除|存在"
	futureCues  prose.Cues = "future|planned|todo|coming soon|后续|未来|待补充|计划中"
	readingCues prose.Cues = "see|read|load|consult|refer*|follow|run|见|读|参考|参照|加载|运行|执行"
	// maxAncestors is how far above the skill a path may start, as from a plugin's or repository's root.
	maxAncestors = 5
)

var (
	linkTarget = prose.Pattern(`\]\((?:<([^<>]+)>|([^()\s]+))(?: "[^"]*")?\)`)
	// skillRoot is how authors spell the skill's own folder.
	skillRoot = prose.Pattern(`(?i)(?:^|[^\w/])(?:\$?\{\{?|\$|<)(?:base_?dir|(?:claude_|this[_-])?skill(?:[_-]?(?:dir|root|path|directory))?)(?:\}\}?|>)?"?$`)
	fileType  = prose.Pattern(`[^./]\.[A-Za-z][A-Za-z0-9]{0,7}$`)
)

// links checks the targets of Markdown links, which are relative to the file they are in.
func (sc *scanner) links(b prose.Block) {
	if !strings.Contains(b.Text, "](") {
		return
	}
	visible := []byte(b.Text)
	for start, end := range prose.CodeSpans(b.Text) {
		clear(visible[start:end])
	}
	for _, at := range linkTarget().FindAllSubmatchIndex(visible, -1) {
		target, _, _ := strings.Cut(b.Text[max(at[2], at[4]):max(at[3], at[5])], "#")
		if decoded, err := url.PathUnescape(target); err == nil {
			target = decoded
		}
		target = strings.TrimPrefix(target, "{baseDir}/")
		// References are often copied from a site, with links to pages and pictures that stayed there.
		if isFilePath(target) && (sc.main || IsMarkdown(target) && !strings.HasPrefix(target, "../../")) && !sc.present(target) {
			sc.missing(path.Join(path.Dir(sc.file), target), b.Line)
		}
	}
}

// paths checks mentions such as scripts/build.py.
func (sc *scanner) paths(b prose.Block) {
	for from := 0; ; {
		slash := strings.IndexByte(b.Text[from:], '/')
		if slash < 0 {
			return
		}
		start, end := pathAround(b.Text, from+slash)
		from = end
		if name, rooted, ok := sc.ownPath(b.Text, start, end); ok && !sc.present(name) && sc.meantToExist(b, start, end, name, rooted) {
			sc.missing(name, b.Line)
		}
	}
}

func pathAround(line string, slash int) (start, end int) {
	inPath := func(b byte) bool { return prose.IsWordByte(b) || b == '-' || b == '.' || b == '/' }
	for start = slash; start > 0 && inPath(line[start-1]); {
		start--
	}
	for end = slash; end < len(line) && inPath(line[end]); {
		end++
	}
	// A name in Chinese runs on to its extension; without one, the Chinese is the sentence going on.
	if rest := line[end:min(len(line), end+120)]; rest != "" && rest[0] >= 0x80 && !fileType().MatchString(line[slash:end]) {
		end += len(chineseName().FindString(rest))
	}
	return start, end
}

var chineseName = prose.Pattern(`^[\p{Han}\w/-]+\.[A-Za-z][A-Za-z0-9]*`)

// ownPath returns a mention's path from the skill's folder, and whether the text says that it starts there.
func (sc *scanner) ownPath(line string, start, end int) (name string, rooted, ok bool) {
	name = strings.TrimRight(line[start:end], ".")
	if head, tail, _ := strings.Cut(name, "/"); start > 0 && strings.ContainsAny(line[start-1:start], `}>$"`) {
		if rooted = skillRoot().MatchString(line[max(0, start-40) : start+len(head)]); rooted {
			name = tail
		}
	}
	if tail, found := strings.CutPrefix(name, "SKILL_DIR/"); found {
		name, rooted = tail, true
	}
	name = strings.TrimPrefix(name, "./")
	folder, _, _ := strings.Cut(name, "/")
	cutShort := end < len(line) && strings.ContainsAny(line[end:end+1], "<{[$") || start > 0 && !rooted && strings.ContainsAny(line[start-1:start], "}>:$")
	return name, rooted, (rooted || skillFolders.Has(folder) || sc.folders[folder] && IsMarkdown(name) && !projectFolders.Has(folder)) && !cutShort && isFilePath(name)
}

func isFilePath(name string) bool {
	if name == "" || strings.ContainsAny(name, ":*<>{}[]$?\\\x00") || strings.ContainsAny(name[:1], "/~") || strings.Contains(name, "...") || !fileType().MatchString(name) {
		return false
	}
	return !prose.Cues("path/to|foo|bar|xxx|xx|yyyy|name.|example.|filename|file.|www.|.com").In(name)
}

// meantToExist tells the skill's own files from examples, outputs, and files of the user's project or of another skill.
func (sc *scanner) meantToExist(b prose.Block, start, end int, name string, rooted bool) bool {
	if strings.HasSuffix(b.Text[:start], "](") || sc.settled(File, name) {
		return false
	}
	before, after := prose.Around(b.Text, start, end)
	if b.Code && strings.Contains(before, "#") || sc.inSibling(name, before+" "+after) || prose.Cues("` skill|` 技能").In(before+after) {
		return false
	}
	if !b.Code && (exampleCues.In(before) || Denied(before) || (exampleCues + "|" + futureCues).In(lastSentence(b.Lead)) || optionalCues.In(before+" "+after)) {
		return false
	}
	if makingCues.In(lastWords(before)) {
		return false
	}
	// A project has scripts, assets and templates of its own, which references are full of.
	ofSkill := strings.HasPrefix(name, "references/")
	if !sc.main {
		return rooted || !b.Code && readingCues.In(lastWords(before)) && (ofSkill || sc.hasFolder(name))
	}
	// A deep path such as scripts/ci/run.py is the project's, if the skill has no trace of its folder.
	return rooted || ofSkill || strings.HasPrefix(name, "assets/") || strings.Count(name, "/") == 1 || sc.hasFolder(name)
}

// lastWords is the few words that govern what comes next.
func lastWords(text string) string {
	text = text[max(0, len(text)-40):]
	words := strings.Fields(text[max(0, strings.LastIndexAny(text, "&|;,，；")):])
	return strings.Join(words[max(0, len(words)-4):], " ") + " "
}

func (sc *scanner) hasFolder(name string) bool {
	return exists(filepath.Join(sc.skill.Dir, path.Dir(name)))
}

func (sc *scanner) inSibling(name, sentence string) bool {
	for word := range strings.FieldsFuncSeq(sentence, func(r rune) bool { return r > 0x7f || r != '-' && !prose.IsWordByte(byte(r)) }) {
		if len(word) > 2 && exists(filepath.Join(sc.skill.Dir, "..", word, name)) {
			return true
		}
	}
	return false
}

// present looks beside the file being read, in the skill, and in the folders above it.
func (sc *scanner) present(name string) bool {
	if sc.has[path.Clean(name)] || sc.has[path.Join(path.Dir(sc.file), name)] {
		return true
	}
	// The kernel resolves "..", so that a linked skill finds its real neighbours.
	if (!sc.main || strings.HasPrefix(name, "..")) && exists(sc.skill.Dir+"/"+path.Dir(sc.file)+"/"+name) {
		return true
	}
	return slices.ContainsFunc(sc.roots(), func(root string) bool { return exists(filepath.Join(root, name)) })
}

// rootsOf lists the skill's folder and the roots of the plugin and repository that it is in.
func rootsOf(dir string) []string {
	roots := []string{dir}
	for range maxAncestors {
		if exists(filepath.Join(dir, ".git")) {
			return append(roots, dir)
		}
		if exists(filepath.Join(dir, ".claude-plugin")) {
			roots = append(roots, dir)
		}
		dir = filepath.Dir(dir)
	}
	return roots
}

func (sc *scanner) missing(name string, line int) {
	d := sc.add(File, name, line, true)
	d.State, d.Reason = Missing, "no such file"
	if twin, found := sc.lookalikes[strings.ToLower(path.Base(name))]; found {
		d.Reason += "; did you mean " + twin + "?"
	}
}
