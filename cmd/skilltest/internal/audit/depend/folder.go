package depend

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"skilltest/cmd/skilltest/internal/audit/prose"
	"skilltest/dsl/skill"
)

const (
	// ForeignFolders hold what tools have installed or built.
	ForeignFolders prose.Set = " node_modules vendor venv __pycache__ site-packages "
	// IdleFolders hold what the agent copies or never sees; what those files use, the skill does not.
	IdleFolders prose.Set = " test tests __tests__ testdata fixtures evals recordings assets templates template examples example samples dist "
	// humanFiles are written for people, not for the agent.
	humanFiles prose.Set = " readme license licence changelog contributing notice security code_of_conduct third_party_notices "
)

// listFiles leaves out hidden files and the folders of other skills.
func (sc *scanner) listFiles() {
	root := os.DirFS(sc.skill.Dir)
	_ = fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error { // the callback keeps every error
		switch {
		case err != nil:
			sc.Skipped = append(sc.Skipped, err)
		case name == ".":
		case entry.IsDir():
			if sc.isForeign(name) {
				return fs.SkipDir
			}
			sc.folders[name] = true
		case entry.Name()[0] != '.' && !skill.IsFile(name):
			sc.Files = append(sc.Files, name)
			sc.has[name], sc.lookalikes[strings.ToLower(entry.Name())] = true, name
		}
		return nil
	})
}

func (sc *scanner) isForeign(folder string) bool {
	base := path.Base(folder)
	return base[0] == '.' || ForeignFolders.Has(base) || exists(filepath.Join(sc.skill.Dir, folder, skill.FileName))
}

func exists(file string) bool {
	_, err := os.Stat(file)
	return err == nil
}

// IsMarkdown reports whether a file is Markdown meant for the agent.
func IsMarkdown(file string) bool {
	base := strings.ToLower(path.Base(file))
	stem, _, _ := strings.Cut(base, ".")
	return prose.Set(" .md .markdown .mdx ").Has(path.Ext(base)) && !humanFiles.Has(strings.TrimSuffix(stem, "_cn"))
}

// IsScript reports whether a file is one of the skill's own programs, and not a test or a sample.
func IsScript(file string) bool {
	return !isIdle(file) && (usualInterpreter(file) != "" || path.Ext(file) == "" && prose.Set(" scripts bin ").Has(path.Dir(file)))
}

func isIdle(file string) bool {
	for folder := range strings.SplitSeq(path.Dir(file), "/") {
		if IdleFolders.Has(folder) {
			return true
		}
	}
	base := path.Base(file)
	return strings.HasPrefix(base, "test_") || strings.Contains(base, "_test.") || prose.Cues(".test.|.spec.|.min.|.d.ts").In(base)
}

func (sc *scanner) supportingFile() {
	var scan func(text string)
	switch {
	case sc.file == "agents/openai.yaml":
		scan = sc.openAIManifest
	case IsMarkdown(sc.file) && !isIdle(sc.file):
		scan = func(text string) { sc.markdown(text, 1) }
	case IsScript(sc.file):
		scan = sc.script
	default:
		return
	}
	data, err := skill.ReadFile(filepath.Join(sc.skill.Dir, sc.file))
	if err != nil {
		sc.Skipped = append(sc.Skipped, err)
		return
	}
	sc.Texts[sc.file] = skill.UnifyLineEnds(skill.DecodeText(data))
	scan(sc.Texts[sc.file])
}
