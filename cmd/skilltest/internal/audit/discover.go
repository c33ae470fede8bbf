package audit

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"skilltest/cmd/skilltest/internal/audit/depend"
	"skilltest/dsl/skill"
)

// discover returns the skill folders at or below the targets, each once however many links lead to it.
func discover(targets []string) ([]string, error) {
	w := walker{holdsSkill: map[string]bool{}}
	for _, target := range targets {
		root, err := skill.Locate(target)
		if err != nil {
			return nil, err
		}
		found, err := w.follow(filepath.Clean(root), true)
		if err != nil {
			return nil, err
		}
		if !found {
			return nil, fmt.Errorf("%w in or below %s", skill.ErrNotFound, root)
		}
	}
	return w.dirs, nil
}

type walker struct {
	dirs       []string
	holdsSkill map[string]bool // by real path, for each folder visited
}

// follow walks a folder that may be reached through links.
func (w *walker) follow(dir string, deep bool) (found bool, err error) {
	resolved, err := filepath.Abs(dir)
	if err == nil {
		resolved, err = filepath.EvalSymlinks(resolved)
	}
	if err != nil {
		return false, err
	}
	if _, err := skill.Find(resolved); err != nil && !deep {
		return false, nil //nolint:nilerr // a link to anything but a skill leads nowhere
	}
	return w.walk(dir, resolved, false)
}

func (w *walker) walk(dir, resolved string, inSkill bool) (found bool, err error) {
	if found, visited := w.holdsSkill[resolved]; visited {
		return found, nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return false, err
	}
	found = slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return skill.IsFile(entry.Name()) && !entry.IsDir() })
	if w.holdsSkill[resolved] = found; found {
		w.dirs, inSkill = append(w.dirs, dir), true
	}
	for _, entry := range entries {
		name, below := entry.Name(), false
		switch {
		case !entered(name, inSkill):
		case entry.IsDir():
			below, err = w.walk(filepath.Join(dir, name), filepath.Join(resolved, name), inSkill)
		case entry.Type()&fs.ModeSymlink != 0:
			// Installers link single skills, and whole skills folders. A broken link is not a skill.
			below, _ = w.follow(filepath.Join(dir, name), name == "skills")
		}
		if err != nil {
			return false, err
		}
		found = found || below
	}
	w.holdsSkill[resolved] = found
	return found, nil
}

// entered leaves out others' files and, within a skill, the sample skills among its fixtures and templates.
func entered(name string, inSkill bool) bool {
	if name[0] == '.' {
		return slices.Contains(skill.HostFolders(), name) || slices.Contains([]string{".curated", ".experimental", ".system"}, name)
	}
	return !depend.ForeignFolders.Has(name) && name != "testdata" && (!inSkill || !depend.IdleFolders.Has(name) && name != "references")
}
