package dsl

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"skilltest/dsl/skill"
)

// folder is what one folder holds that concerns the specs at and below it.
type folder struct{ isRepository, isSkill, hasConfig bool }

func describeFolder(entries []fs.DirEntry) *folder {
	described := &folder{}
	for _, entry := range entries {
		name := entry.Name()
		described.isRepository = described.isRepository || name == ".git"
		described.hasConfig = described.hasConfig || name == ConfigName
		described.isSkill = described.isSkill || skill.IsFile(name) && !entry.IsDir()
	}
	return described
}

// folder describes a folder above the walk by asking for the few names that matter, since it may be huge.
func (f *Found) folder(dir string) *folder {
	if f.folders[dir] == nil {
		has := func(name string) bool {
			_, err := os.Lstat(filepath.Join(dir, name))
			return err == nil
		}
		f.folders[dir] = &folder{has(".git"), has("SKILL.md") || has("skill.md"), has(ConfigName)}
	}
	return f.folders[dir]
}

// nearest returns the first folder from dir up to top, or to the file system's root, that passes the test.
func (f *Found) nearest(dir, top string, test func(*folder) bool) string {
	for {
		if test(f.folder(dir)) {
			return dir
		}
		parent := filepath.Dir(dir)
		if dir == top || parent == dir {
			return ""
		}
		dir = parent
	}
}

func (f *Found) repository(dir string) string {
	return f.nearest(dir, "", func(d *folder) bool { return d.isRepository })
}

// SkillDir returns the nearest folder at or above dir that has a SKILL.md, or "".
func (f *Found) SkillDir(dir string) string {
	return f.nearest(dir, f.repository(dir), func(d *folder) bool { return d.isSkill })
}

// top is the highest folder whose skilltest.hcl a spec in dir sees.
func (f *Found) top(dir string) string {
	if root := f.repository(dir); root != "" {
		return root
	}
	top := f.topGiven(dir)
	if Within(f.workingDir, top) {
		return f.workingDir
	}
	return top
}

// topGiven returns the highest of the given folders that holds path, or else path.
func (f *Found) topGiven(path string) string {
	for _, given := range f.given {
		if Within(given, path) {
			path = given
		}
	}
	return path
}

// configFor returns the nearest skilltest.hcl at or above dir, or "".
func (f *Found) configFor(dir string) string {
	if home := f.nearest(dir, f.top(dir), func(d *folder) bool { return d.hasConfig }); home != "" {
		return filepath.Join(home, ConfigName)
	}
	return ""
}

// parentConfig returns the skilltest.hcl that a file sees first, or "".
func (f *Found) parentConfig(path string) string {
	dir := filepath.Dir(path)
	if filepath.Base(path) != ConfigName {
		return f.configFor(dir)
	}
	if dir == f.top(dir) || dir == filepath.Dir(dir) {
		return ""
	}
	return f.configFor(filepath.Dir(dir))
}

// Root is the folder that IDs are relative to: the repository's or, outside
// one, the lowest that holds the paths given, their skill and their skilltest.hcl.
func (f *Found) Root() string {
	if f.base != "" {
		return f.base
	}
	for _, given := range f.given {
		anchors := []string{given, f.repository(given)}
		if anchors[1] == "" {
			anchors[1] = f.SkillDir(given)
			for config := f.configFor(given); config != ""; config = f.parentConfig(config) {
				anchors = append(anchors, filepath.Dir(config))
			}
		}
		for _, anchor := range slices.DeleteFunc(anchors, func(dir string) bool { return dir == "" }) {
			if f.base == "" {
				f.base = anchor
			}
			for !Within(f.base, anchor) && f.base != filepath.Dir(f.base) {
				f.base = filepath.Dir(f.base)
			}
		}
	}
	return f.base
}

func (f *Found) id(path string) string {
	if relative, err := filepath.Rel(f.Root(), path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// display gives a path as one would type it in the working directory.
func (f *Found) display(path string) string {
	relative, err := filepath.Rel(f.workingDir, path)
	if err != nil || strings.HasPrefix(relative, "..") && len(relative) >= len(path) {
		return path
	}
	return filepath.ToSlash(relative)
}

// walked reports whether everything below dir was looked at.
func (f *Found) walked(dir string) bool {
	real, err := filepath.EvalSymlinks(dir)
	return err == nil && f.visited[real]
}

// Within reports whether a clean path is dir or lies below it.
func Within(dir, path string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(dir[len(dir)-1]))
}
