package runtime

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync"

	"skilltest/dsl"
)

// scratch makes the tmp folders, each when it is first read.
type scratch struct {
	mu      sync.Mutex
	root    string
	folders map[any]string
}

func (s *scratch) folder(owner any) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.root == "" {
		root, err := os.MkdirTemp("", "skilltest-")
		if err != nil {
			return "", fmt.Errorf("cannot make the tmp folder: %w", err)
		}
		s.root, s.folders = root, map[any]string{}
	}
	if s.folders[owner] == "" {
		dir := filepath.Join(s.root, strconv.Itoa(len(s.folders)+1))
		if err := os.Mkdir(dir, 0o700); err != nil {
			return "", fmt.Errorf("cannot make the tmp folder: %w", err)
		}
		s.folders[owner] = dir
	}
	return s.folders[owner], nil
}

// release removes the folders, or returns where they are kept.
func (s *scratch) release(keep bool) string {
	if keep || s.root == "" {
		return s.root
	}
	if os.RemoveAll(s.root) != nil {
		// A command may have left folders that are read-only, as Go's module cache is.
		_ = filepath.WalkDir(s.root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() {
				_ = os.Chmod(path, 0o700)
			}
			return nil
		})
		_ = os.RemoveAll(s.root)
	}
	return ""
}

// Tmp implements dsl.Live.
func (c *caseRun) Tmp(site *dsl.Scope) (string, error) {
	suite := c.node.Suite
	if site != nil { // the folder of the suite in which that use block stands, if it is in one
		for suite != nil && suite.Scope != site {
			suite = suite.Parent
		}
		if suite != nil && suite.Parent != nil {
			suite = suite.Parent
		}
	}
	if suite == nil {
		return c.scratch.folder(c.node)
	}
	return c.scratch.folder(suite)
}
