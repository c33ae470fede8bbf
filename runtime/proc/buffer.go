package proc

import (
	"bytes"
	"errors"
	"strings"
	"sync"
)

// ErrOverflow is what a full Buffer returns, and so what Wait returns for the process that filled it.
var ErrOverflow = errors.New("the output is over its limit")

// Buffer keeps the first Limit bytes. A process that writes more to it is
// stopped. It is safe for concurrent use.
type Buffer struct {
	Limit      int
	mu         sync.Mutex
	text       strings.Builder
	overflowed bool
}

func (b *Buffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	fits := min(len(data), b.Limit-b.text.Len())
	b.text.Grow(fits) // doubles, where append would copy a large output many more times
	b.text.Write(data[:fits])
	if fits < len(data) {
		b.overflowed = true
		return fits, ErrOverflow
	}
	return fits, nil
}

// String returns what was kept, without copying it.
func (b *Buffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

// Overflowed reports whether anything was lost.
func (b *Buffer) Overflowed() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.overflowed
}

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
