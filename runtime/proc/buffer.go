package proc

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"unsafe"
)

// ErrOverflow is what a full Buffer returns, and so what Wait returns for the process that filled it.
var ErrOverflow = errors.New("the output is over its limit")

// heldInMemory is how much of an output of unknown size waits in memory.
const heldInMemory = 1 << 20

// Buffer gathers up to Limit bytes. A process that writes more to it is stopped. A large
// output waits in a temporary file until it has ended, so that many endless ones at once
// take little memory. It is safe for concurrent use.
type Buffer struct {
	Limit int

	mu         sync.Mutex
	file       *os.File
	filed      int    // bytes in the file
	latest     []byte // what came after those
	noDisk     bool
	overflowed bool
}

func (b *Buffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	fits := min(len(data), b.Limit-b.filed-len(b.latest))
	if len(b.latest)+fits > heldInMemory && !b.noDisk {
		b.noDisk = b.moveToFile() != nil // a full disk then costs memory, and no case
	}
	b.latest = append(b.latest, data[:fits]...)
	if fits < len(data) {
		b.overflowed = true
		return fits, ErrOverflow
	}
	return fits, nil
}

func (b *Buffer) moveToFile() (err error) {
	if b.file == nil {
		if b.file, err = os.CreateTemp("", "skilltest-output-"); err != nil {
			return err
		}
		_ = os.Remove(b.file.Name()) // at once where the system allows it, so that a kill leaves nothing
	}
	if _, err := b.file.Write(b.latest); err != nil {
		return err
	}
	b.filed, b.latest = b.filed+len(b.latest), b.latest[:0]
	return nil
}

// Take empties the buffer and returns its content, or after an overflow only the start.
func (b *Buffer) Take() (string, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	file, filed, data := b.file, b.filed, b.latest
	b.file, b.filed, b.latest = nil, 0, nil
	if file != nil {
		defer os.Remove(file.Name())
		defer file.Close()
		if b.overflowed && filed > 0 {
			filed, data = min(filed, heldInMemory), nil
		}
		whole := make([]byte, filed, filed+len(data))
		if _, err := file.ReadAt(whole, 0); err != nil {
			return "", fmt.Errorf("cannot read back a large output: %w", err)
		}
		data = append(whole, data...)
	}
	return unsafe.String(unsafe.SliceData(data), len(data)), nil
}
