package state

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"skilltest/runtime/result"
)

const failuresFormat = 1

// failures is what --failed reruns: each case that has not passed since it last went wrong.
type failures struct {
	Format int               `json:"format"`
	Groups map[string]string `json:"failed"` // by case ID
}

func (p Project) failuresPath() string { return filepath.Join(p.dir, "failed.json") }

// Failed returns the IDs of the cases that failed, errored or were blocked when they last ran.
func (p Project) Failed() (map[string]bool, error) {
	stored, err := p.readFailures()
	ids := make(map[string]bool, len(stored))
	for id := range stored {
		ids[id] = true
	}
	return ids, err
}

func (p Project) readFailures() (map[string]string, error) {
	data, err := os.ReadFile(p.failuresPath())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var stored failures
	if json.Unmarshal(data, &stored) != nil || stored.Format != failuresFormat {
		return nil, fmt.Errorf("%s is damaged or from another version; run once without --failed", p.failuresPath())
	}
	return stored.Groups, nil
}

// Remember updates the failures with a run's results, and keeps those of cases that it left out.
func (p Project) Remember(doc *result.Document) error {
	if _, err := os.Stat(p.failuresPath()); errors.Is(err, fs.ErrNotExist) && !slices.ContainsFunc(doc.Cases, wentWrong) {
		return nil
	}
	return p.locked(func() error { return p.updateFailures(doc) })
}

func (p Project) updateFailures(doc *result.Document) error {
	before, damaged := p.readFailures()
	switch after := stillFailing(before, doc); {
	case len(after) == 0:
		return os.RemoveAll(p.failuresPath())
	case damaged == nil && maps.Equal(before, after):
		return nil
	default:
		return WriteFile(p.failuresPath(), func(w io.Writer) error {
			return json.NewEncoder(w).Encode(failures{Format: failuresFormat, Groups: after})
		})
	}
}

func stillFailing(before map[string]string, doc *result.Document) map[string]string {
	whole := map[string]bool{}
	for _, g := range doc.Groups {
		whole[g.ID] = !g.Partial
	}
	after := map[string]string{}
	for id, group := range before {
		if !whole[group] { // else it is in doc, or no longer exists
			after[id] = group
		}
	}
	for _, c := range doc.Cases {
		_, failedBefore := before[c.ID]
		if wentWrong(c) || failedBefore && c.Status == result.Pending {
			after[c.ID] = c.Group
		} else {
			delete(after, c.ID)
		}
	}
	return after
}

func wentWrong(c *result.Case) bool {
	return c.Status == result.Fail || c.Status == result.Error || c.CountsAs != "" || c.Details().BlockedBy != ""
}
