package state

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// historyLimit is the size at which a project's history starts a new file. One older file is kept.
const historyLimit = 8 << 20

func (p Project) historyPath() string { return filepath.Join(p.dir, "history.jsonl") }

func (p Project) olderHistoryPath() string { return filepath.Join(p.dir, "history.old.jsonl") }

// Log adds a run to the project's history.
func (p Project) Log(entry Entry) error {
	if full(p.historyPath()) {
		if err := p.locked(p.rotate); err != nil {
			return err
		}
	}
	return AppendLog(p.historyPath(), entry)
}

func (p Project) rotate() error {
	if !full(p.historyPath()) { // another run was first
		return nil
	}
	return os.Rename(p.historyPath(), p.olderHistoryPath())
}

func full(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() > historyLimit
}

// AppendLog adds one line to a history file. It is a single write, so runs that end together do not mix.
func AppendLog(path string, entry Entry) error {
	line, err := json.Marshal(entry)
	if err == nil {
		err = appendLine(path, line)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, withoutPath(err))
	}
	return nil
}

func appendLine(path string, line []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	if endsMidLine(file) {
		line = append([]byte{'\n'}, line...)
	}
	_, err = file.Write(append(line, '\n'))
	return cmp.Or(err, file.Close())
}

// endsMidLine finds what a full disk leaves behind.
func endsMidLine(file *os.File) bool {
	info, err := file.Stat()
	if err != nil || info.Size() == 0 {
		return false
	}
	var last [1]byte
	_, err = file.ReadAt(last[:], info.Size()-1)
	return err == nil && last[0] != '\n'
}

// History holds runs, oldest first.
type History struct {
	Entries    []Entry
	Unreadable int // lines that were damaged, foreign or of a newer format
}

// History reads the project's history, which may be empty.
func (p Project) History() (*History, error) {
	var history History
	for _, path := range []string{p.olderHistoryPath(), p.historyPath()} {
		if err := history.ReadFile(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return &history, nil
}

// ReadFile adds the runs of a history file.
func (h *History) ReadFile(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return h.read(file)
}

func (h *History) read(file io.Reader) error {
	lines := bufio.NewReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	for {
		line, err := lines.ReadBytes('\n')
		var entry Entry
		switch {
		case len(bytes.TrimSpace(line)) == 0:
		case json.Unmarshal(line, &entry) != nil || entry.Format != entryFormat || entry.Time.IsZero():
			h.Unreadable++
		default:
			h.Entries = append(h.Entries, entry)
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}
