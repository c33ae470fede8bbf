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
	"strings"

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

// stillFailing drops the @HOST of a matrix, so that the next run may use any hosts.
func stillFailing(before map[string]string, doc *result.Document) map[string]string {
	whole, suffixes := map[string]bool{}, map[string]string{}
	for _, g := range doc.Groups {
		if g.Host != "" {
			suffixes[g.ID] = "@" + g.Host
		}
		whole[strings.TrimSuffix(g.ID, suffixes[g.ID])] = !g.Partial
	}
	after, ran := map[string]string{}, map[string]bool{}
	for _, c := range doc.Cases {
		id, group := strings.TrimSuffix(c.ID, suffixes[c.Group]), strings.TrimSuffix(c.Group, suffixes[c.Group])
		_, failedBefore := before[id]
		if failedBefore {
			ran[id] = true
		}
		if wentWrong(c) || failedBefore && c.Status == result.Pending {
			after[id] = group
		}
	}
	for id, group := range before {
		if !ran[id] && !whole[group] { // a whole group lacks only what no longer exists
			after[id] = group
		}
	}
	return after
}

func wentWrong(c *result.Case) bool {
	return c.Status == result.Fail || c.Status == result.Error || c.CountsAs != "" || c.Details().BlockedBy != ""
}
