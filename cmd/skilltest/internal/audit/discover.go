package audit

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"skilltest/cmd/skilltest/internal/audit/depend"
	"skilltest/dsl"
	"skilltest/dsl/skill"
)

// Tree is the skills at or below some paths.
type Tree struct {
	Roots []string // the paths, with names looked up
	Found *dsl.Found
	// Dirs are the skills' folders, absolute.
	Dirs  []string
	shown map[string]string
}

// Discover finds skills as run does. It fails if a path or name has none.
func Discover(targets, exclude []string) (*Tree, error) {
	t := &Tree{shown: map[string]string{}}
	for _, target := range targets {
		root, err := skill.Locate(target)
		if err != nil {
			return nil, err
		}
		t.Roots = append(t.Roots, root)
	}
	var faults dsl.Diagnostics
	if t.Found, faults = dsl.Discover(t.Roots, exclude); len(faults) > 0 {
		return nil, faults
	}
	for _, root := range t.Roots {
		if err := t.add(root, exclude); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// add takes the skills below a root, to be shown by paths that start as the user's did.
func (t *Tree) add(root string, exclude []string) error {
	absolute, err := filepath.Abs(root)
	if err != nil {
		return err
	}
	holdsSkill := false
	for _, dir := range t.Found.Skills {
		below, err := filepath.Rel(absolute, dir)
		if err != nil || !filepath.IsLocal(below) {
			continue
		}
		if holdsSkill = true; t.shown[dir] == "" && !t.isSample(absolute, below) {
			t.Dirs, t.shown[dir] = append(t.Dirs, dir), filepath.ToSlash(filepath.Join(root, below))
		}
	}
	if holdsSkill {
		return nil
	}
	// Its skills may have been found under another name, through a link.
	if alone, _ := dsl.Discover([]string{root}, exclude); len(alone.Skills) > 0 {
		return nil
	}
	return fmt.Errorf("%w in or below %s", skill.ErrNotFound, root)
}

// isSample reports whether a skill is among another's fixtures, templates or references.
func (t *Tree) isSample(dir, below string) bool {
	inSkill := false
	for folder := range strings.SplitSeq(below, string(filepath.Separator)) {
		_, isSkill := slices.BinarySearch(t.Found.Skills, dir)
		if inSkill = inSkill || isSkill; inSkill && (depend.IdleFolders.Has(folder) || folder == "references") {
			return true
		}
		dir = filepath.Join(dir, folder)
	}
	return false
}
