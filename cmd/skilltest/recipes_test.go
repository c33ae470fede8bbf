package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"go.yaml.in/yaml/v3"
)

// recipe returns the YAML block of docs/ci.md whose first line names that file.
func recipe(t *testing.T, file string) string {
	t.Helper()
	page, err := os.ReadFile("../../docs/ci.md")
	_, rest, found := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), "```yaml\n# "+file+"\n")
	if !found {
		t.Fatalf("docs/ci.md has no %s: %v", file, err)
	}
	block, _, _ := strings.Cut(rest, "```")
	return block
}

func TestGitHubRecipePassesActionlint(t *testing.T) {
	program, err := exec.LookPath("actionlint")
	requireTool(t, "actionlint", err == nil)
	lint := exec.Command(program, "-")
	lint.Stdin = strings.NewReader(recipe(t, ".github/workflows/skills.yml"))
	if output, err := lint.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestRecipesRun(t *testing.T) {
	scripts := map[string]string{}
	for name, file := range map[string]string{"github": ".github/workflows/skills.yml", "gitlab": ".gitlab-ci.yml", "kubernetes": "skills-job.yaml"} {
		var root yaml.Node
		if err := yaml.Unmarshal([]byte(recipe(t, file)), &root); err != nil {
			t.Fatal(err)
		}
		for i, script := range scriptsIn(&root) {
			scripts[fmt.Sprintf("%s-%d.sh", name, i+1)] = script
		}
	}
	runScripts(t, "recipes", func(env *testscript.Env) error {
		err := isolateGit(env)
		for name, script := range scripts {
			err = errors.Join(err, os.WriteFile(filepath.Join(env.WorkDir, name), []byte(script), 0o666))
		}
		return err
	}, scriptCommands{"replace": replaceCommand})
}

func scriptsIn(node *yaml.Node) (scripts []string) {
	if strings.Contains(node.Value, "skilltest ") {
		return []string{node.Value}
	}
	for _, child := range node.Content {
		scripts = append(scripts, scriptsIn(child)...)
	}
	return scripts
}
