package workspace

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Limits on what is kept of one trial.
const (
	maxChangedBytes = 32 << 20
	maxChangedFiles = 5000
)

// HostScratch is a folder in the workspace for a host's temporary files. Changes passes over it.
const HostScratch = ".skilltest-tmp"

// ErrTooMuch is what Changes returns past its limits.
var ErrTooMuch = fmt.Errorf("the trial wrote more than %d MiB or %d files", maxChangedBytes>>20, maxChangedFiles)

// Change is one path that is not as it was when the workspace was made.
type Change struct {
	Path    string      `json:"path"`
	Text    string      `json:"text,omitempty"`
	Binary  []byte      `json:"binary,omitempty"`
	Link    string      `json:"link,omitempty"`
	Folder  bool        `json:"folder,omitempty"`
	Deleted bool        `json:"deleted,omitempty"`
	Mode    fs.FileMode `json:"mode,omitempty"` // a file's permissions
	// BySetup is set where the agent left the path as the case's setup made it.
	BySetup bool `json:"by_setup,omitempty"`
}

// Content returns a file's bytes.
func (c Change) Content() string { return c.Text + string(c.Binary) }

// Changes lists what differs from the starting tree: deletions first, then by path.
func (w *Workspace) Changes() ([]Change, error) {
	gone := w.start.index()
	var changes []Change
	var size int64
	err := filepath.WalkDir(w.Dir, func(source string, entry fs.DirEntry, err error) error {
		if err != nil || source == w.Dir {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		name := filepath.ToSlash(source[len(w.Dir)+1:])
		if name == HostScratch && entry.IsDir() {
			return fs.SkipDir
		}
		before, existed := gone[name]
		if existed && before.Mode.Type() == info.Mode().Type() {
			if delete(gone, name); w.isUntouched(before, info, source) {
				return nil
			}
		}
		if info.Mode().Type()&^(fs.ModeDir|fs.ModeSymlink) != 0 {
			return nil // a socket or a pipe
		}
		if size += info.Size(); size > maxChangedBytes || len(changes) >= maxChangedFiles {
			return ErrTooMuch
		}
		change, err := readChange(source, name, info)
		changes = append(changes, change)
		return err
	})
	if err != nil {
		return nil, err
	}
	var deleted []Change
	for name := range gone {
		deleted = append(deleted, Change{Path: name, Deleted: true})
	}
	slices.SortFunc(deleted, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	return withoutLitter(append(deleted, changes...)), nil
}

// withoutLitter drops what a sandbox leaves behind, which is all of .git unless git was used.
func withoutLitter(changes []Change) []Change {
	usedGit := slices.ContainsFunc(changes, func(c Change) bool {
		return slices.Contains([]string{".git/HEAD", ".git/index", ".git/config"}, c.Path) || strings.HasPrefix(c.Path, ".git/refs/")
	})
	return slices.DeleteFunc(changes, func(c Change) bool {
		return !usedGit && strings.HasPrefix(c.Path, ".git/") || strings.HasPrefix(c.Path, ".claude/.cc-writes")
	})
}

// index gives the files by path, with the folders above them.
func (t Tree) index() map[string]File {
	files := make(map[string]File, len(t))
	for _, file := range t {
		for name := file.Path; name != "." && files[name].Path == ""; name = path.Dir(name) {
			files[name], file = file, File{Path: path.Dir(name), Mode: fs.ModeDir}
		}
	}
	return files
}

func (w *Workspace) isUntouched(before File, now fs.FileInfo, source string) bool {
	if now.Mode()&fs.ModeSymlink != 0 {
		target, _ := os.Readlink(source)
		return filepath.ToSlash(target) == before.Content
	}
	placed := w.placed[before.Path]
	return now.IsDir() || now.ModTime().Equal(placed.ModTime()) && now.Size() == placed.Size() && now.Mode() == placed.Mode()
}

func readChange(source, name string, info fs.FileInfo) (change Change, err error) {
	change = Change{Path: name, Folder: info.IsDir()}
	switch {
	case info.Mode()&fs.ModeSymlink != 0:
		change.Link, err = os.Readlink(source)
	case info.Mode().IsRegular():
		change.Mode = info.Mode().Perm()
		if change.Binary, err = os.ReadFile(source); isText(change.Binary) {
			change.Text, change.Binary = string(change.Binary), nil
		}
	}
	return change, err
}

// MarkSetup sets BySetup on the changes that were already there after the setup.
func MarkSetup(changes, afterSetup []Change) {
	earlier := make(map[string]Change, len(afterSetup))
	for _, change := range afterSetup {
		earlier[change.Path] = change
	}
	for i, change := range changes {
		before, found := earlier[change.Path]
		changes[i].BySetup = found && before.Deleted == change.Deleted && before.Content() == change.Content()
	}
}

// Apply makes the changes again. They may come from a recording, so none can reach outside the workspace.
func (w *Workspace) Apply(changes []Change) error {
	root, err := os.OpenRoot(w.Dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, change := range changes {
		if err := apply(root, change); err != nil {
			return fmt.Errorf("cannot restore %s: %w", change.Path, err)
		}
	}
	return nil
}

func apply(root *os.Root, change Change) error {
	if change.Folder {
		return root.MkdirAll(change.Path, 0o755)
	}
	if err := root.RemoveAll(change.Path); err != nil || change.Deleted {
		return err
	}
	if err := root.MkdirAll(path.Dir(change.Path), 0o755); err != nil {
		return err
	}
	if change.Link != "" {
		return root.Symlink(change.Link, change.Path)
	}
	if err := root.WriteFile(change.Path, []byte(change.Content()), 0o600); err != nil {
		return err
	}
	return root.Chmod(change.Path, cmp.Or(change.Mode.Perm(), 0o644))
}
