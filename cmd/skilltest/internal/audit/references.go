package audit

import (
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skilltest/cmd/skilltest/internal/audit/depend"
	"skilltest/cmd/skilltest/internal/audit/prose"
	"skilltest/dsl/skill"
)

// checkReferences finds reference files to which nothing leads: not SKILL.md, nor a file that it leads to.
func (a *Skill) checkReferences(s *skill.Skill, survey *depend.Survey) {
	if !slices.ContainsFunc(survey.Files, isReference) {
		return
	}
	unreached := slices.DeleteFunc(slices.Clone(survey.Files), func(file string) bool { return !isReference(file) && survey.Texts[file] == "" })
	for texts := append(pluginTexts(s.Dir), s.RawFrontmatter+s.Body); len(texts) > 0 && slices.ContainsFunc(unreached, isReference); {
		named := namesIn(texts)
		texts = nil
		unreached = slices.DeleteFunc(unreached, func(file string) bool {
			reached := named.leadTo(file)
			if reached {
				texts = append(texts, survey.Texts[file])
			}
			return reached
		})
	}
	for _, file := range unreached {
		if isReference(file) {
			a.noteIn(path.Join(a.Dir, file), Advice, "unread-reference", 1, "SKILL.md never tells the agent to read %s; say when to, or remove it", file)
		}
	}
}

// pluginTexts reads the agents and commands of the plugin that a skill is part of, which share its references.
func pluginTexts(dir string) []string {
	root := filepath.Dir(filepath.Dir(dir))
	if _, err := os.Stat(filepath.Join(root, ".claude-plugin")); err != nil {
		return nil
	}
	var texts []string
	for _, folder := range []string{"agents", "commands"} {
		entries, _ := os.ReadDir(filepath.Join(root, folder)) // most plugins have neither
		for _, entry := range entries {
			if data, err := skill.ReadFile(filepath.Join(root, folder, entry.Name())); err == nil {
				texts = append(texts, skill.DecodeText(data))
			}
		}
	}
	return texts
}

func isReference(file string) bool {
	folder, _, nested := strings.Cut(file, "/")
	return nested && prose.Set(" references reference ").Has(folder) &&
		(depend.IsMarkdown(file) || prose.Set(" .txt .json .yaml .yml .csv ").Has(path.Ext(file)))
}

// names holds the words of some texts that could name a file or a folder.
type names struct {
	words   map[string]bool
	folders map[string]bool // mentioned as a whole, or with a pattern: references/api/, references/<topic>.md
	texts   []string
}

func namesIn(texts []string) names {
	n := names{map[string]bool{}, map[string]bool{}, texts}
	for _, text := range texts {
		start := 0
		for i := range len(text) + 1 {
			if i < len(text) && isNameByte(text[i]) {
				continue
			}
			if word := strings.TrimRight(text[start:i], "."); word != "" {
				n.add(word, text[max(0, start-1):start], text[i:])
			}
			start = i + 1
		}
	}
	return n
}

func isNameByte(b byte) bool { return prose.IsWordByte(b) || b == '-' || b == '.' || b == '/' }

func (n names) add(word, before, after string) {
	folder, base := path.Split(word)
	switch {
	case folder != "" && (base == "" && (after == "" || after[0] < 0x80) || after != "" && strings.ContainsAny(after[:1], "<{[$") || strings.HasPrefix(after, "*.")):
		n.folders[path.Base(folder)] = true
	case folder != "", before == "`", strings.ContainsAny(base, ".-_"):
		n.words[base] = true
	}
}

func (n names) leadTo(file string) bool {
	base := path.Base(file)
	if n.words[base] || n.words[strings.TrimSuffix(base, path.Ext(base))] {
		return true
	}
	if slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool { return n.folders[folder] }) {
		return true
	}
	// A name with spaces or Chinese in it is no single word.
	odd := strings.ContainsFunc(base, func(r rune) bool { return r > 0x7f || !isNameByte(byte(r)) })
	return odd && slices.ContainsFunc(n.texts, func(text string) bool {
		return strings.Contains(text, base) || strings.Contains(text, url.PathEscape(base))
	})
}
