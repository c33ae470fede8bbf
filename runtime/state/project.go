package state

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// Project is the state that belongs to one tree of specs: its last failures and its history.
type Project struct{ dir string }

// ProjectAt returns the state of the project whose case IDs are relative to root, an absolute path.
func ProjectAt(root string) (Project, error) {
	home, err := Home()
	if err != nil {
		return Project{}, err
	}
	sum := sha256.Sum256([]byte(root))
	return Project{filepath.Join(home, "projects", hex.EncodeToString(sum[:12]))}, nil
}

// locked keeps other runs from changing the project's state meanwhile.
func (p Project) locked(change func() error) error {
	if err := os.MkdirAll(p.dir, 0o777); err != nil {
		return err
	}
	unlock, err := lockedfile.MutexAt(filepath.Join(p.dir, "lock")).Lock()
	if err != nil {
		return err
	}
	defer unlock()
	return change()
}
