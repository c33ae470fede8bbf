package state

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

const maxLinks = 40

// WriteFile replaces the file at path with what write produces, or leaves it as
// it was. It creates folders, keeps permissions and writes through symbolic
// links. A device or a pipe cannot be replaced, so it is written to directly.
func WriteFile(path string, write func(io.Writer) error) error {
	if err := writeFile(path, write); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, withoutPath(err))
	}
	return nil
}

// WriteText is WriteFile for content that is already at hand.
func WriteText(path, text string) error {
	return WriteFile(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

func writeFile(path string, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		return writeInPlace(path, write)
	}
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			return replace(path, old, write)
		}
		// /dev/stdout leads here when output is redirected to a file, which is open and must stay.
		if dir, _ := filepath.Split(path); dir == "/proc/self/fd/" || dir == "/dev/fd/" {
			return writeInPlace(path, write)
		}
		path = beside(path, target)
	}
	return errors.New("too many levels of symbolic links")
}

// beside resolves name against path's folder without cleaning it, since ".."
// after a linked folder is not the folder before it.
func beside(path, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	dir, _ := filepath.Split(path)
	return dir + name
}

func writeInPlace(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	return fill(file, write)
}

func replace(path string, old fs.FileInfo, write func(io.Writer) error) error {
	if err := os.MkdirAll(beside(path, "."), 0o777); err != nil {
		return err
	}
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = old.Mode().Perm()
	}
	draft := beside(path, DraftPrefix+rand.Text())
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if old != nil {
		_ = file.Chmod(mode) // undoes the umask, where the file system has modes
	}
	if err = fill(file, write); err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft)
	}
	return err
}

// DraftPrefix starts the name of a file that WriteFile has not finished.
const DraftPrefix = ".skilltest-draft-"

func fill(file *os.File, write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(file, 32<<10)
	err := write(buffered)
	if err == nil {
		err = buffered.Flush()
	}
	return cmp.Or(err, file.Close())
}

// withoutPath drops the name of the draft, which means nothing to the user.
func withoutPath(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}
