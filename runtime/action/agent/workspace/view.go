package workspace

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"skilltest/dsl/skill"
)

const (
	maxRead   = 64 << 20
	maxListed = 200
)

// View is the files that a trial left. For a reused trial it makes a workspace
// only when it has to: the files that the agent wrote are already at hand.
type View struct {
	workspace *Workspace
	start     Tree
	changes   []Change
}

// Live returns a view of a workspace that exists.
func Live(w *Workspace) *View { return &View{workspace: w} }

// Stored returns a view of a tree with changes made to it.
func Stored(start Tree, changes []Change) *View { return &View{start: start, changes: changes} }

// Workspace returns the workspace, which it rebuilds if need be.
func (v *View) Workspace() (*Workspace, error) {
	if v.workspace != nil {
		return v.workspace, nil
	}
	w, err := Create(v.start)
	if err != nil {
		return nil, err
	}
	if err := w.Apply(v.changes); err != nil {
		w.Remove()
		return nil, err
	}
	v.workspace = w
	return w, nil
}

// Close removes the workspace, if there is one.
func (v *View) Close() {
	if v.workspace != nil {
		v.workspace.Remove()
	}
}

func (v *View) written(name string) (Change, bool) {
	name = path.Clean(name)
	at := slices.IndexFunc(v.changes, func(c Change) bool {
		return c.Path == name && !c.Deleted && !c.Folder && c.Link == "" && filepath.IsLocal(name)
	})
	if at < 0 {
		return Change{}, false
	}
	return v.changes[at], true
}

func (v *View) root(name string) (*os.Root, error) {
	if !filepath.IsLocal(name) {
		return nil, fmt.Errorf("%s is outside the workspace", name)
	}
	w, err := v.Workspace()
	if err != nil {
		return nil, err
	}
	return os.OpenRoot(w.Dir)
}

// Exists reports whether the path is there.
func (v *View) Exists(name string) (bool, error) {
	if _, found := v.written(name); found {
		return true, nil
	}
	root, err := v.root(name)
	if err != nil {
		return false, err
	}
	defer root.Close()
	_, err = root.Stat(name)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return false, nil
	}
	return err == nil, err
}

// Read returns a file's text.
func (v *View) Read(name string) (string, error) {
	if change, found := v.written(name); found {
		return skill.DecodeText([]byte(change.Content())), nil
	}
	root, err := v.root(name)
	if err != nil {
		return "", err
	}
	defer root.Close()
	switch info, err := root.Stat(name); {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("%s is not a regular file", name)
	case info.Size() > maxRead:
		return "", fmt.Errorf("%s is over %d MiB; look at it with a check block", name, maxRead>>20)
	}
	data, err := root.ReadFile(name)
	return skill.DecodeText(data), err
}

// List gives some of the paths outside hidden folders.
func (v *View) List() (names []string) {
	w, err := v.Workspace()
	if err != nil {
		return nil
	}
	_ = fs.WalkDir(os.DirFS(w.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil, len(names) == maxListed:
			return io.EOF
		case !entry.IsDir():
			names = append(names, name)
		case name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		}
		return nil
	})
	return names
}
