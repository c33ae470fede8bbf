package workspace

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"
)

func contents(dir string) map[string]string {
	found := map[string]string{}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, _ error) error {
		data, _ := os.ReadFile(filepath.Join(dir, name))
		info, _ := entry.Info()
		found[name] = info.Mode().String() + string(data)
		return nil
	})
	return found
}

func TestChangesRebuildTheWorkspace(t *testing.T) {
	start := Tree{{Path: "a", Mode: 0o644, Content: "1"}, {Path: "d/a", Mode: 0o755, Content: "2"}, {Path: "d/e/a", Mode: 0o644}, {Path: "b", Mode: 0o644, Content: "3"}}
	rapid.Check(t, func(t *rapid.T) {
		w, err := Create(start)
		if err != nil {
			t.Fatal(err)
		}
		defer w.Remove()
		for range rapid.IntRange(0, 8).Draw(t, "steps") {
			path := filepath.Join(w.Dir, rapid.SampledFrom([]string{"a", "b", "d", "d/a", "d/e", "d/e/a", "a/b"}).Draw(t, "path"))
			switch rapid.IntRange(0, 5).Draw(t, "step") { // one that cannot be done changes nothing
			case 0:
				_ = os.WriteFile(path, rapid.SliceOfN(rapid.Byte(), 0, 2).Draw(t, "data"), 0o644)
			case 1:
				_ = os.RemoveAll(path)
			case 2:
				_ = os.MkdirAll(path, 0o755)
			case 3:
				_ = os.Chmod(path, 0o755)
			case 4:
				if info, err := os.Stat(path); err == nil && !info.IsDir() {
					_ = os.Chmod(path, 0o666)
				}
			case 5:
				_ = os.Rename(filepath.Join(w.Dir, "b"), path)
			}
		}
		changes, err := w.Changes()
		view := Stored(start, changes)
		defer view.Close()
		rebuilt, rebuildErr := view.Workspace()
		if err := errors.Join(err, rebuildErr); err != nil {
			t.Fatal(err)
		}
		if got, want := contents(rebuilt.Dir), contents(w.Dir); !maps.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestChangesStayInside(t *testing.T) {
	outside := t.TempDir()
	for _, changes := range [][]Change{
		{{Path: filepath.Join(outside, "x"), Text: "x"}},
		{{Path: "../x", Text: "x"}},
		{{Path: "link", Link: outside}, {Path: "link/x", Text: "x"}},
	} {
		if _, err := Stored(nil, changes).Workspace(); err == nil || len(contents(outside)) != 1 {
			t.Errorf("%v was applied", changes)
		}
	}
}
