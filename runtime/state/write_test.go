package state_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"

	"skilltest/runtime/state"
)

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	succeed(t, err)
	return string(data)
}

func TestAFailedWriteLeavesTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "folder", "file")
	succeed(t, state.WriteText(path, "old"))
	err := state.WriteFile(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return syscall.ENOSPC
	})
	entries, _ := os.ReadDir(filepath.Dir(path))
	if !errors.Is(err, syscall.ENOSPC) || contentOf(t, path) != "old" || len(entries) != 1 {
		t.Errorf("error %v, files %v", err, entries)
	}
}

func TestWritersAtOnceNeverShowAMixedFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a file that is being read cannot be replaced")
	}
	path := filepath.Join(t.TempDir(), "file")
	var writers sync.WaitGroup
	for _, letter := range []string{"a", "b", "c", "d"} {
		writers.Go(func() {
			for range 10 {
				err := state.WriteText(path, strings.Repeat(letter, 100_000))
				if got, _ := os.ReadFile(path); err != nil || string(got) != strings.Repeat(string(got[:1]), 100_000) {
					t.Errorf("error %v, %d bytes", err, len(got))
				}
			}
		})
	}
	writers.Wait()
}

func TestWriteKeepsLinksModesAndDevices(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs /dev/full")
	}
	t.Chdir(t.TempDir())
	succeed(t, errors.Join(os.MkdirAll("a/b", 0o777), os.Symlink("a/b", "short"), os.Symlink("../real", "a/b/link"), os.Symlink("loop", "loop")))
	succeed(t, state.WriteText("short/link", "dangling at first"))
	succeed(t, os.Chmod("a/real", 0o660))
	succeed(t, state.WriteText("short/link", "new"))
	if info, _ := os.Stat("a/real"); contentOf(t, "a/real") != "new" || info.Mode() != 0o660 {
		t.Errorf("the target has mode %v and holds %q", info.Mode(), contentOf(t, "a/real"))
	}
	for path, want := range map[string]string{"loop": "symbolic links", "a": "directory", "/dev/full": "no space left"} {
		if err := state.WriteText(path, "x"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", path, err, want)
		}
	}
}
