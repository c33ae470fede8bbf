package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestPipelineExample(t *testing.T) { runExample(t, "pipeline", "pr-pipeline") }
func TestOrdersExample(t *testing.T)   { runExample(t, "orders", "orders") }

// runExample runs an area's scripts in a copy of an example.
func runExample(t *testing.T, area, example string) {
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	requireTool(t, "go on PATH", err == nil)
	runScripts(t, area, func(env *testscript.Env) error {
		env.Setenv("GOCACHE", strings.TrimSpace(string(cache)))
		return os.CopyFS(env.WorkDir, os.DirFS("../../examples/"+example))
	}, scriptCommands{"replace": replaceCommand})
}

// replaceCommand is `replace FILE OLD NEW`.
func replaceCommand(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s does not hold %s", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, args[1], args[2])), 0o666))
}
