package workspace

import (
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"skilltest/dsl"
	"skilltest/dsl/skill"
	"skilltest/runtime/state"
)

var (
	// A skill may well ship other tools' HCL, so a spec is known by its blocks.
	specBlock = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^\s*(?:(?:case|suite|shared|use|host|mcp_?[sS]erver)\s+\S.*|(?:triggers|gate)\s*)\{`)
	})
	reportStart = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\{\s*"format": \d+,\s*"verdict": "|<testsuites name="skilltest"|<title>skilltest: |^## \S+ skilltest: `)
	})
	snapshotPath = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bsnapshot\s*=\s*"([^"$]+)"`) })
)

// SpecsIn returns the paths of the specs in one folder, and of the snapshots that they name.
func SpecsIn(dir string) []string {
	entries, _ := os.ReadDir(dir)
	s := &Scan{named: map[string]bool{}}
	var paths []string
	for name := range s.readSpecs(dir, entries) {
		paths = append(paths, filepath.Join(dir, name))
	}
	for snapshot := range s.named {
		paths = append(paths, snapshot)
	}
	return paths
}

// readSpecs returns the names of the entries that are specs, and notes their snapshots.
func (s *Scan) readSpecs(dir string, entries []fs.DirEntry) map[string]bool {
	specs := map[string]bool{}
	for _, entry := range entries {
		if entry.IsDir() || !dsl.IsSpec(entry.Name()) {
			continue
		}
		data, err := skill.ReadFile(filepath.Join(dir, entry.Name()))
		text := skill.DecodeText(data)
		if err == nil && entry.Name() != dsl.ConfigName && !specBlock().MatchString(text) {
			continue
		}
		specs[entry.Name()] = true
		for _, match := range snapshotPath().FindAllStringSubmatch(text, -1) {
			s.named[filepath.Join(dir, match[1])] = true
		}
	}
	return specs
}

func (s *Scan) dropSnapshots() {
	s.Tree = slices.DeleteFunc(s.Tree, func(file File) bool {
		if s.named[file.Source] {
			s.Withheld = append(s.Withheld, file.Source)
		}
		return s.named[file.Source]
	})
}

func (s *Scan) holdsAnswers(name string, besideSpec bool) bool {
	name = strings.ToLower(name)
	base := path.Base(name)
	switch {
	case strings.HasSuffix(base, state.RecordingSuffix), base == "evals.json":
		return true
	case besideSpec && slices.Contains([]string{"recordings", "golden", "snapshots"}, base):
		return true
	case !s.isSkill || name != base:
		return false
	}
	stem, extension, _ := strings.Cut(base, ".")
	isData := slices.Contains([]string{"", "json", "jsonl", "yaml", "yml", "csv", "tsv"}, extension)
	return isData && slices.Contains([]string{"tests", "evals", "cases", "recordings"}, stem)
}

// isReport knows skilltest's own reports, which people write into the skill that they work in.
// One holds expected answers, and would make the skill differ after every run.
func (s *Scan) isReport(source, name string, entry fs.DirEntry) bool {
	isOutput := slices.Contains([]string{".json", ".xml", ".html", ".md"}, path.Ext(name)) && !skill.IsFile(name)
	if !s.isSkill || !isOutput || !entry.Type().IsRegular() || isSkillContent(name) {
		return false
	}
	file, err := os.Open(source)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 1<<10))
	return reportStart().Match(start)
}

// isSkillContent reports whether a folder belongs to the skill even if a spec lies in it.
func isSkillContent(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return slices.Contains([]string{".", "scripts", "references", "assets"}, top)
}

// isLitter reports whether tools leave that name behind, so that it differs between checkouts.
func isLitter(name string) bool {
	return strings.HasPrefix(name, state.DraftPrefix) ||
		slices.Contains([]string{".git", ".DS_Store", "Thumbs.db", "__pycache__", ".pytest_cache", ".venv"}, name)
}
