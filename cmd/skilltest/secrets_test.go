package main

import (
	"encoding/base64"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestSecrets(t *testing.T) { runShellScripts(t, "secrets") }

// hiddenCommand is `hidden MARKER FOLDER...`. Planted secrets hold a marker of
// letters, which escaping leaves alone; no output or file may hold it, even as base64.
func hiddenCommand(ts *testscript.TestScript, _ bool, args []string) {
	texts := map[string]string{"stdout": ts.ReadFile("stdout"), "stderr": ts.ReadFile("stderr")}
	for _, folder := range args[1:] {
		ts.Check(filepath.WalkDir(ts.MkAbs(folder), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := os.ReadFile(path)
			texts[path] = string(data)
			return err
		}))
	}
	forms := []string{args[0]}
	for offset := range 3 {
		encoded := base64.RawStdEncoding.EncodeToString(append(make([]byte, offset), args[0]...))
		forms = append(forms, encoded[offset+1:len(encoded)-1])
	}
	for name, text := range texts {
		for _, form := range forms {
			if at := strings.Index(text, form); at >= 0 {
				ts.Fatalf("%s shows a secret: %s", name, text[max(0, at-80):min(len(text), at+80)])
			}
		}
	}
}
