package dsl

import (
	"encoding/base64"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"
)

// resolve makes a path absolute from the file's folder.
func (f *File) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	joined := filepath.Join(f.Dir, path)
	if !Within(f.Dir, joined) { // out of a linked folder, .. leads where it does for a command
		if _, err := os.Lstat(joined); err != nil {
			if dir, err := filepath.EvalSymlinks(f.Dir); err == nil {
				return filepath.Join(dir, path)
			}
		}
	}
	return joined
}

// input resolves a path, and notes it for --changed. What a shared suite reads for one skill does not concern the others.
func (c callSite) input(written string) string {
	path, skillDir := c.file.resolve(written), ""
	if c.skill != nil && c.skill.Skill != nil && (c.file.Scope == nil || c.skill != c.file.Scope.skill) {
		skillDir = c.skill.Dir
	}
	c.file.noteInput(skillDir, path)
	return path
}

func absolutePath(c callSite, path string) (any, error) { return c.input(path), nil }

// readFile gives what the file held before the run, unless only the run can tell its path.
func readFile(c callSite, written string) (any, error) {
	path := c.input(written)
	if text, ok := c.spec.data.Load(path); ok {
		return text, nil
	}
	text, err := readText(path)
	if err != nil {
		return nil, unreadable(written, path, err)
	}
	if c.Live == nil {
		c.spec.data.Store(path, text)
	}
	return text, nil
}

func readFileBase64(c callSite, written string) (any, error) {
	path := c.input(written)
	data, err := readBytes(path)
	if err != nil {
		return nil, unreadable(written, path, err)
	}
	return base64.StdEncoding.EncodeToString(data), nil
}

func unreadable(written, path string, err error) *Diagnostic {
	fault := Fault(Span{}, "cannot read %s: %v", written, err).Advise("Paths are relative to the file in which they are written.")
	if errors.Is(err, fs.ErrNotExist) {
		fault.Suggest(filepath.Base(path), siblingNames(path))
	}
	return fault
}

func siblingNames(path string) []string {
	entries, _ := os.ReadDir(filepath.Dir(path))
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names
}

func fileExists(c callSite, path string) (any, error) {
	info, err := os.Stat(c.input(path))
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil && !info.IsDir(), err
}

func fileSet(c callSite, args []any) (any, error) {
	texts, err := textArguments(args)
	if err != nil {
		return nil, err
	}
	base, pattern := doublestar.SplitPattern(filepath.ToSlash(texts[1]))
	root := c.input(filepath.Join(texts[0], base))
	matches, err := doublestar.Glob(os.DirFS(root), pattern, doublestar.WithFilesOnly(), doublestar.WithNoFollow())
	slices.Sort(matches)
	found := make(set, len(matches))
	for i, match := range matches {
		found[i] = filepath.ToSlash(filepath.Join(base, match))
	}
	return found, err
}
