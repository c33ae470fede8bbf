// Package watch notices saved files. It polls, which needs no descriptor per
// folder and also works on the network and container mounts that send no events.
package watch

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const interval = 150 * time.Millisecond

// Snapshot is the state of every file under some paths.
type Snapshot struct {
	roots  []string
	ignore func(path string) bool
	files  map[string]stamp
	// Links are the symbolic links that were met.
	Links []string
	took  time.Duration
}

type stamp struct {
	size, modified int64
	mode           fs.FileMode
}

// Take looks at files and folders, which need not exist, apart from what ignore names below them.
func Take(roots []string, ignore func(path string) bool) *Snapshot {
	s, start := &Snapshot{roots: roots, ignore: ignore, files: map[string]stamp{}}, time.Now()
	walked := map[string]bool{}
	for _, root := range slices.Sorted(slices.Values(roots)) {
		s.add(root, walked)
	}
	s.took = time.Since(start)
	return s
}

// add follows links, under the first name by which it reaches each folder.
func (s *Snapshot) add(path string, walked map[string]bool) {
	info, err := os.Stat(path)
	if err != nil {
		return
	}
	if !info.IsDir() {
		s.files[path] = stamp{info.Size(), info.ModTime().UnixNano(), info.Mode()}
		return
	}
	target, _ := filepath.EvalSymlinks(path)
	if walked[target] {
		return
	}
	walked[target] = true
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		if child := filepath.Join(path, entry.Name()); !s.ignore(child) {
			if entry.Type() == fs.ModeSymlink {
				s.Links = append(s.Links, child)
			}
			s.add(child, walked)
		}
	}
}

// Again takes a new snapshot of the same paths.
func (s *Snapshot) Again() *Snapshot { return Take(s.roots, s.ignore) }

// Has reports whether the file existed.
func (s *Snapshot) Has(path string) bool {
	_, found := s.files[path]
	return found
}

// Since lists the files that were added, changed or deleted after an earlier snapshot.
func (s *Snapshot) Since(earlier *Snapshot) []string {
	var paths []string
	for path, now := range s.files {
		if earlier.files[path] != now {
			paths = append(paths, path)
		}
	}
	for path := range earlier.files {
		if !s.Has(path) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

// Wait returns the files that changed, once they have stopped changing, and their new state. It gives up when ctx ends.
func (s *Snapshot) Wait(ctx context.Context) ([]string, *Snapshot) {
	const patience = 10 // polls, after which a file that never rests stops holding up the others
	previous, busy := s, 0
	for {
		select {
		case <-ctx.Done():
			return nil, s
		case <-time.After(max(interval, 10*previous.took)):
		}
		now := s.Again()
		if changed := now.Since(s); len(changed) > 0 {
			if busy++; busy > patience || len(now.Since(previous)) == 0 {
				return changed, now
			}
		}
		previous = now
	}
}
