package runtime

import (
	"slices"
	"sync"
)

// Session is what actions remember within a suite, such as cookies. It starts
// from what the suite's dependencies remembered when they ended.
type Session struct {
	mu      sync.Mutex
	entries []Entry // never changed in place, so a reader's copy is a snapshot
}

// Entry is one remembered value. Its key must be comparable.
type Entry struct{ Key, Value any }

// Entries returns a snapshot, oldest first.
func (s *Session) Entries() []Entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.entries
}

// Put remembers a value in place of any other with that key.
func (s *Session) Put(key, value any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	others := slices.DeleteFunc(slices.Clone(s.entries), func(e Entry) bool { return e.Key == key })
	s.entries = append(others, Entry{key, value})
}

// inherit adds the entries whose keys the session does not hold yet.
func (s *Session) inherit(entries []Entry) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, entry := range entries {
		if !slices.ContainsFunc(s.entries, func(e Entry) bool { return e.Key == entry.Key }) {
			s.entries = append(slices.Clip(s.entries), entry)
		}
	}
}
