package runtime

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"skilltest/dsl/skill"
)

const (
	largestFile = 64 << 20
	mostListed  = 200
)

// DirFiles gives the files below a folder. Neither a path nor a symbolic link can lead out of it.
func DirFiles(dir string) Files { return dirFiles(dir) }

type dirFiles string

func (d dirFiles) Exists(path string) (bool, error) {
	err := d.visit(path, func(*os.Root, string, fs.FileInfo) error { return nil })
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return false, nil
	}
	return err == nil, err
}

func (d dirFiles) Read(path string) (text string, err error) {
	err = d.visit(path, func(root *os.Root, name string, info fs.FileInfo) error {
		switch {
		case !info.Mode().IsRegular():
			return fmt.Errorf("%s is not a regular file", path)
		case info.Size() > largestFile:
			return fmt.Errorf("%s is larger than the limit of %d MiB", path, largestFile>>20)
		}
		data, err := root.ReadFile(name)
		text = skill.DecodeText(data)
		return err
	})
	return text, err
}

func (d dirFiles) visit(path string, use func(root *os.Root, name string, info fs.FileInfo) error) error {
	name := filepath.FromSlash(path)
	if relative, err := filepath.Rel(string(d), name); err == nil && filepath.IsAbs(name) {
		name = relative
	}
	if !filepath.IsLocal(name) {
		return fmt.Errorf("%q is not within %s", path, d)
	}
	root, err := os.OpenRoot(string(d))
	if err != nil {
		return err
	}
	defer root.Close()
	info, err := root.Stat(name)
	if err != nil {
		return err
	}
	return use(root, name, info)
}

// List goes level by level, so that one deep folder does not crowd out the rest.
func (d dirFiles) List() []string {
	var paths []string
	folders := []string{"."}
	for i := 0; i < min(len(folders), mostListed); i++ {
		entries, _ := os.ReadDir(filepath.Join(string(d), folders[i]))
		for _, entry := range entries {
			switch path := filepath.Join(folders[i], entry.Name()); {
			case len(paths) == mostListed:
				return paths
			case !entry.IsDir():
				paths = append(paths, filepath.ToSlash(path))
			case entry.Name() != ".git" && entry.Name() != "node_modules":
				folders = append(folders, path)
			}
		}
	}
	return paths
}

// withTmp also reaches what an action wrote to tmp.
type withTmp struct {
	Files
	scratch *scratch
}

func (w withTmp) Exists(path string) (bool, error) { return w.holder(path).Exists(path) }
func (w withTmp) Read(path string) (string, error) { return w.holder(path).Read(path) }

func (w withTmp) holder(path string) Files {
	w.scratch.mu.Lock()
	defer w.scratch.mu.Unlock()
	if root := w.scratch.root; root != "" && strings.HasPrefix(filepath.FromSlash(path), root+string(filepath.Separator)) {
		return dirFiles(root)
	}
	return w.Files
}
