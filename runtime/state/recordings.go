package state

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

const (
	// RecordingSuffix ends the name of every recording.
	RecordingSuffix  = ".trial.json"
	keyLengthInName  = 12
	maxRecordingSize = 256 << 20
)

// Why a recording cannot be replayed.
var (
	ErrNotRecorded    = errors.New("no recording")
	ErrStaleRecording = errors.New("the recording is stale")
)

// Recording names one recorded trial. It is found by its key, so a case may be
// renamed; the name tells people what it is, and which file a new recording replaces.
type Recording struct {
	Dir  string // of one host's recordings
	Name string // has no dot
	Key  string // hexadecimal
}

func (r Recording) shortKey() string { return r.Key[:keyLengthInName] }

func (r Recording) fileName() string { return r.Name + "." + r.shortKey() + RecordingSuffix }

// Path returns the file that Store writes.
func (r Recording) Path() string { return filepath.Join(r.Dir, r.fileName()) }

type recordingFile struct {
	Format int    `json:"format"`
	Key    string `json:"key"`
	Label  string `json:"label"`
	Trial  any    `json:"trial"`
}

// Recordings reads and writes folders of recordings, and lists each once. The zero value is ready.
type Recordings struct{ folders sync.Map }

// listing holds a folder's file names.
type listing struct{ byName, byKey map[string][]string }

func (r *Recordings) list(dir string) listing {
	read, _ := r.folders.LoadOrStore(dir, sync.OnceValue(func() listing {
		found := listing{map[string][]string{}, map[string][]string{}}
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if stem, ok := strings.CutSuffix(entry.Name(), RecordingSuffix); ok {
				name, key, _ := strings.Cut(stem, ".")
				found.byName[name] = append(found.byName[name], entry.Name())
				found.byKey[key] = append(found.byKey[key], entry.Name())
			}
		}
		return found
	}))
	return read.(func() listing)()
}

// Any reports whether the folder holds a recording.
func (r *Recordings) Any(dir string) bool { return len(r.list(dir).byKey) > 0 }

// Has reports whether the folder holds a recording of that name, even a stale one.
func (r *Recordings) Has(dir, name string) bool { return len(r.list(dir).byName[name]) > 0 }

// Load reads a recording into trial, and returns its label.
func (r *Recordings) Load(at Recording, trial any) (label string, err error) {
	names := r.list(at.Dir).byKey[at.shortKey()]
	switch {
	case len(names) == 0 && r.Has(at.Dir, at.Name):
		return "", ErrStaleRecording
	case len(names) == 0:
		return "", ErrNotRecorded
	}
	path := filepath.Join(at.Dir, names[max(0, slices.Index(names, at.fileName()))])
	file := recordingFile{Trial: trial}
	if err := readRecording(path, &file); err != nil {
		return "", fmt.Errorf("cannot read the recording %s: %w", path, withoutPath(err))
	}
	if file.Key != at.Key {
		return "", ErrStaleRecording
	}
	return file.Label, nil
}

// refuseLinks looks at a recording, its host's folder and the folder of all recordings, which come with a checkout.
func refuseLinks(path string) error {
	for _, name := range []string{path, filepath.Dir(path), filepath.Dir(filepath.Dir(path))} {
		if info, err := os.Lstat(name); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return fmt.Errorf("%s is a link; name the folder itself in the host's recordings", name)
		}
	}
	return nil
}

func readRecording(path string, file *recordingFile) error {
	if err := refuseLinks(path); err != nil {
		return err
	}
	switch info, err := os.Lstat(path); {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("it is not a regular file")
	case info.Size() > maxRecordingSize:
		return fmt.Errorf("it is over %d MiB", maxRecordingSize>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), file); err != nil {
		return err
	}
	if file.Format != trialFormat {
		return fmt.Errorf("it has format %d, and this skilltest reads %d", file.Format, trialFormat)
	}
	return nil
}

// Store writes a recording, and removes the stale ones that it replaces.
func (r *Recordings) Store(at Recording, label string, trial any) error {
	older := r.list(at.Dir).byName[at.Name]
	path := at.Path()
	if err := refuseLinks(path); err != nil {
		return fmt.Errorf("cannot record: %w", err)
	}
	err := WriteFile(path, func(w io.Writer) error {
		encoder := trialEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(recordingFile{trialFormat, at.Key, label, trial})
	})
	for _, name := range older {
		if err == nil && name != at.fileName() {
			_ = os.Remove(filepath.Join(at.Dir, name))
		}
	}
	return err
}
