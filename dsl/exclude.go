package dsl

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"skilltest/dsl/skill"
)

// planFolder is hidden, but holds an API suite in JSON.
const planFolder = ".plan"

// IsSpec reports whether discovery takes a file of that base name for a spec.
func IsSpec(name string) bool {
	return isSpecName(name) && !belongsToAnotherTool(strings.ToLower(name))
}

func isSpecName(path string) bool { return strings.EqualFold(filepath.Ext(path), ".hcl") }

func belongsToAnotherTool(name string) bool {
	return slices.Contains([]string{"terragrunt.hcl", "terragrunt.stack.hcl", "docker-bake.hcl", "docker-bake.override.hcl"}, name) ||
		slices.ContainsFunc([]string{".tftest.hcl", ".tfmock.hcl", ".tofutest.hcl", ".pkr.hcl", ".pkrvars.hcl", ".nomad.hcl"},
			func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

func (f *Found) enters(dir string) bool {
	name, parent := filepath.Base(dir), filepath.Base(filepath.Dir(dir))
	switch {
	case name == "node_modules" || name == "vendor" || name == "testdata" || parent == planFolder:
		return false
	case name == "worktrees" && slices.Contains(skill.HostFolders(), parent): // whole copies of the repository
		return false
	}
	return !strings.HasPrefix(name, ".") || name == planFolder || slices.Contains(skill.HostFolders(), name)
}

// excluded matches a glob against the whole path, or any run of its last parts.
func (f *Found) excluded(path string) bool {
	for _, pattern := range f.exclude {
		if strings.HasPrefix(pattern, "../") || filepath.IsAbs(pattern) {
			pattern = filepath.ToSlash(f.absolute(pattern))
			if doublestar.MatchUnvalidated(pattern, filepath.ToSlash(path)) {
				return true
			}
		} else if doublestar.MatchUnvalidated("**/"+pattern, f.excludable(path)) {
			return true
		}
	}
	return false
}

// excludable is the part of a path that a relative glob may match: not the folders above what the user gave.
func (f *Found) excludable(path string) string {
	shown := f.display(path)
	if filepath.IsAbs(shown) {
		shown, _ = filepath.Rel(filepath.Dir(f.topGiven(path)), path)
	}
	return filepath.ToSlash(shown)
}
