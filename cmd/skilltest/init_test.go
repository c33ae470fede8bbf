package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"skilltest/dsl/skill"
)

func TestInit(t *testing.T) { runScripts(t, "init", nil, nil) }

func TestInitThenValidateOnTheCorpus(t *testing.T) {
	files, _ := filepath.Glob("../../../shared/corpus/skills/*/*/SKILL.md")
	if len(files) == 0 {
		t.Skip("needs the corpus at ../shared/corpus")
	}
	for _, format := range []string{"hcl", "cases"} {
		for _, file := range files {
			s, err := skill.Read(filepath.Dir(file))
			if err != nil {
				t.Fatal(err)
			}
			if !s.HasFrontmatter {
				continue
			}
			dir := filepath.Join(t.TempDir(), filepath.Base(s.Dir))
			if err := os.CopyFS(dir, os.DirFS(s.Dir)); err != nil {
				t.Fatal(err)
			}
			steps := [][]string{{"init", "--yes", "--format", format, dir}, {"validate", dir}, {"fmt", "--check", dir}}
			if format == "cases" {
				steps = steps[:2]
			}
			for _, args := range steps {
				if out, err := exec.Command("skilltest", args...).CombinedOutput(); err != nil {
					t.Errorf("%s: %s: %v\n%s", file, args[0], err, out)
				}
			}
		}
	}
}
