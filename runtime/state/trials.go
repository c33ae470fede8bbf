package state

import (
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"
)

const (
	trialFormat = 1
	// TrialLifetime is how long a trial is reused. Models change under the same name.
	TrialLifetime = 7 * 24 * time.Hour
	sweepEvery    = 24 * time.Hour
	sweepMarker   = "swept"
)

// TrialCache keeps finished trials and verdicts by key. The zero value is ready.
type TrialCache struct{ sweep sync.Once }

type cacheEntry struct {
	Format int       `json:"format"`
	Key    string    `json:"key"`
	Saved  time.Time `json:"saved"`
	Value  any       `json:"value"`
}

// Dir returns the cache's folder, which may not exist yet.
func (*TrialCache) Dir() (string, error) {
	home, err := Home()
	return filepath.Join(home, "trials"), err
}

// Path returns the file of an entry, or "" where there is no cache.
func (c *TrialCache) Path(key string) string {
	dir, err := c.Dir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, key+".json")
}

// Load reads an entry into value. One that is old, damaged or of another format is a miss.
func (c *TrialCache) Load(key string, value any) bool {
	path := c.Path(key)
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || time.Since(info.ModTime()) > TrialLifetime {
		return false
	}
	data, err := os.ReadFile(path)
	entry := cacheEntry{Value: value}
	if err != nil || json.Unmarshal(data, &entry) != nil {
		return false
	}
	return entry.Format == trialFormat && entry.Key == key && entry.Value != nil && time.Since(entry.Saved).Abs() < TrialLifetime
}

// Store writes an entry.
func (c *TrialCache) Store(key string, value any) error {
	dir, err := c.Dir()
	if err != nil {
		return err
	}
	c.sweep.Do(func() { sweep(dir) })
	return WriteFile(c.Path(key), func(w io.Writer) error {
		return trialEncoder(w).Encode(cacheEntry{trialFormat, key, time.Now(), value})
	})
}

func trialEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

// sweep removes expired entries, once a day. Whatever it cannot remove is still never used.
func sweep(dir string) {
	marker := filepath.Join(dir, sweepMarker)
	if info, err := os.Stat(marker); err == nil && time.Since(info.ModTime()) < sweepEvery {
		return
	}
	_ = os.MkdirAll(dir, 0o700) // transcripts are private
	entries, _ := fs.ReadDir(os.DirFS(dir), ".")
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > TrialLifetime {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
	_ = os.WriteFile(marker, nil, 0o600)
}
