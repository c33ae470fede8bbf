package main

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"skilltest": main, "wire-server": serveWire, "pet-shop": servePetShop})
}

type scriptCommands = map[string]func(ts *testscript.TestScript, neg bool, args []string)

// runScripts runs testdata/AREA/*.txtar against the real command. Scripts get
// $REPO, a private SKILLTEST_HOME, and the commands `exits` and `json`.
func runScripts(t *testing.T, area string, setup func(*testscript.Env) error, extra scriptCommands) {
	t.Helper()
	repo, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	commands := scriptCommands{"exits": exitsCommand, "json": jsonCommand}
	maps.Copy(commands, extra)
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", area),
		Cmds:                commands,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", repo)
			env.Setenv("SKILLTEST_HOME", filepath.Join(env.WorkDir, ".state"))
			if setup == nil {
				return nil
			}
			return setup(env)
		},
	})
}

// exitsCommand is `exits CODE PROGRAM ARG...`.
func exitsCommand(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARG...")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// jsonCommand is `json FILE PATH WANT`: the value at a gjson path, as text. FILE may be stdout.
func jsonCommand(ts *testscript.TestScript, neg bool, args []string) {
	if len(args) != 3 {
		ts.Fatalf("usage: json FILE PATH WANT")
	}
	text := ts.ReadFile(args[0])
	if !gjson.Valid(text) {
		ts.Fatalf("%s is not one JSON document", args[0])
	}
	got := gjson.Get(text, args[1])
	if matches := got.Exists() && got.String() == args[2]; matches == neg {
		ts.Fatalf("%s is %s", args[1], got.Raw)
	}
}

// requireTool skips a test that needs more than Go, except in CI, where it fails.
func requireTool(t *testing.T, what string, present bool) {
	t.Helper()
	switch {
	case present:
	case os.Getenv("SKILLTEST_CI") != "":
		t.Fatalf("%s is missing", what)
	default:
		t.Skipf("needs %s; .ci/run installs it", what)
	}
}
