package workspace

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
)

// ScanFixture lists a file, as ".", or a folder without its specs and recordings. A spec in the
// folder from names it. No link may take the path further than its own "../" do.
func ScanFixture(source, from string) (*Scan, error) {
	reach := from
	for !holds(reach, source) && reach != filepath.Dir(reach) {
		reach = filepath.Dir(reach)
	}
	realReach, _ := filepath.EvalSymlinks(reach)
	if real, err := filepath.EvalSymlinks(source); err == nil && holds(reach, source) && !holds(realReach, real) {
		return nil, fmt.Errorf("a link leads out of %s on the way to %s; name %s itself, if it is meant", reach, source, real)
	}
	return scan(source, false)
}

func holds(dir, name string) bool {
	inside, err := filepath.Rel(dir, name)
	return err == nil && filepath.IsLocal(inside)
}

// WithoutRepeats lists once a file that several entries name.
func (t Tree) WithoutRepeats() Tree {
	seen := make(map[File]bool, len(t))
	return slices.DeleteFunc(t, func(file File) bool {
		repeated := seen[file]
		seen[file] = true
		return repeated
	})
}

// WithShortcuts adds a link at the top to each of the paths, under its last name, where that can mean nothing else.
func (t Tree) WithShortcuts(paths []string) Tree {
	if len(paths) == 0 {
		return t
	}
	paths = slices.Compact(slices.Sorted(slices.Values(paths)))
	taken, uses := t.index(), map[string]int{}
	for _, name := range paths {
		uses[path.Base(name)]++
	}
	for _, name := range paths {
		if base := path.Base(name); uses[base] == 1 && taken[base].Path == "" {
			t = append(t, File{Path: base, Mode: fs.ModeSymlink, Content: name, isShortcut: true})
		}
	}
	return t
}
