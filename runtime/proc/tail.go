package proc

import (
	"bytes"
	"sync"
)

// Tail keeps the last Limit bytes, as of a log. It is safe for concurrent use.
type Tail struct {
	Limit int
	mu    sync.Mutex
	data  []byte
}

func (t *Tail) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = append(t.data, data...)
	if keep := t.Limit + 1; len(t.data) > 2*keep { // the extra byte shows that there was a cut
		t.data = t.data[:copy(t.data, t.data[len(t.data)-keep:])]
	}
	return len(data), nil
}

// String returns what was kept, from the start of a line or else of a word,
// because the end of a secret that was cut could not be masked.
func (t *Tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.data) <= t.Limit {
		return string(t.data)
	}
	kept := t.data[len(t.data)-t.Limit-1:]
	if _, lines, _ := bytes.Cut(kept, []byte("\n")); len(lines) > 0 {
		return string(lines)
	}
	_, words, _ := bytes.Cut(kept, []byte(" "))
	return string(words)
}
