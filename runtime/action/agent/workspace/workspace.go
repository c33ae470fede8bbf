package workspace

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
)

// coarsestTick is how finely the coarsest file system keeps times.
const coarsestTick = 2 * time.Second

// Workspace is a folder of its own for one trial.
type Workspace struct {
	// Root holds Dir, and whatever else the trial needs.
	Root string
	// Dir is where the agent works.
	Dir string

	start Tree
	// placed is each starting file as it was left, so that any write to one shows.
	placed map[string]fs.FileInfo
}

// Create makes a new workspace that holds the tree.
func Create(tree Tree) (*Workspace, error) {
	root, err := os.MkdirTemp("", "skilltest-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a workspace: %w", err)
	}
	if resolved, err := filepath.EvalSymlinks(root); err == nil {
		root = resolved // hosts report and compare real paths
	}
	w := &Workspace{Root: root, Dir: filepath.Join(root, "workspace"), start: tree, placed: map[string]fs.FileInfo{}}
	if err := w.fill(); err != nil {
		w.Remove()
		return nil, fmt.Errorf("cannot make a workspace: %w", err)
	}
	return w, nil
}

func (w *Workspace) fill() error {
	if err := os.Mkdir(w.Dir, 0o755); err != nil || len(w.start) == 0 {
		return err
	}
	root, err := os.OpenRoot(w.Dir)
	if err != nil {
		return err
	}
	defer root.Close()
	made, past, ofSize := ".", time.Now().Add(-time.Minute), map[int64]time.Duration{}
	for _, file := range w.start {
		if parent := path.Dir(file.Path); parent != made {
			if err := root.MkdirAll(parent, 0o755); err != nil {
				return err
			}
			made = parent
		}
		// No two files of one size share a time, or one could be moved over the other unseen.
		size := file.size + int64(len(file.Content))
		ofSize[size] -= coarsestTick
		switch err := w.place(root, file, past.Add(ofSize[size])); {
		case err == nil, file.isShortcut:
		case errors.Is(err, fs.ErrExist):
			return fmt.Errorf("two files would be at %s", file.Path)
		default:
			return err
		}
	}
	return nil
}

func (w *Workspace) place(root *os.Root, file File, stamp time.Time) error {
	var content io.Reader = strings.NewReader(file.Content)
	switch {
	case file.Mode.IsDir():
		return root.MkdirAll(file.Path, 0o755)
	case file.Mode&fs.ModeSymlink != 0:
		return root.Symlink(filepath.FromSlash(file.Content), file.Path)
	case file.Source != "":
		source, err := os.Open(file.Source)
		if err != nil {
			return err
		}
		defer source.Close()
		content = source
	}
	target, err := root.OpenFile(file.Path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, file.Mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, content)
	if err := errors.Join(err, target.Close(), root.Chtimes(file.Path, stamp, stamp)); err != nil {
		return err
	}
	w.placed[file.Path], err = os.Lstat(filepath.Join(w.Dir, file.Path))
	return err
}

// Remove deletes the workspace, even where the trial left folders that cannot be written.
func (w *Workspace) Remove() {
	if os.RemoveAll(w.Root) == nil {
		return
	}
	_ = filepath.WalkDir(w.Root, func(name string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(name, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(w.Root)
}
