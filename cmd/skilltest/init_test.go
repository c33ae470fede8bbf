package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"skilltest/dsl/skill"
)

func TestInit(t *testing.T) { runScripts(t, "init", nil, nil) }

func TestInitThenValidateOnTheCorpus(t *testing.T) {
	files, _ := filepath.Glob("../../../shared/corpus/skills/*/*/SKILL.md")
	if len(files) == 0 {
		t.Skip("needs the corpus at ../shared/corpus")
	}
	tree := t.TempDir()
	run := func(args ...string) {
		if out, err := exec.Command("skilltest", args...).CombinedOutput(); err != nil {
			t.Errorf("%v: %v\n%s", args, err, out)
		}
	}
	for i, file := range files {
		s, err := skill.Read(filepath.Dir(file))
		if err != nil {
			t.Fatal(err)
		}
		if !s.HasFrontmatter {
			continue
		}
		dir := filepath.Join(tree, strconv.Itoa(i), filepath.Base(s.Dir))
		if err := os.CopyFS(dir, os.DirFS(s.Dir)); err != nil {
			t.Fatal(err)
		}
		run("init", "--yes", dir)
		run("init", "--yes", "--format", "cases", dir)
	}
	run("validate", tree)
	run("fmt", "--check", tree)
}
