package main

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"
)

func TestGate(t *testing.T) {
	runScripts(t, "gate", isolateGit, scriptCommands{"edit": editCommand, "affects": affectsCommand, "await": awaitCommand})
}

func isolateGit(env *testscript.Env) error {
	env.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(env.WorkDir, ".gitconfig"))
	env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	return nil
}

// editCommand is `edit FILE`: it adds an empty line, and creates the file if need be.
func editCommand(ts *testscript.TestScript, _ bool, args []string) {
	path := ts.MkAbs(args[0])
	ts.Check(os.MkdirAll(filepath.Dir(path), 0o777))
	old, _ := os.ReadFile(path)
	ts.Check(os.WriteFile(path, append(old, '\n'), 0o666))
}

// affectsCommand is `affects GROUP...`: --changed runs just these. It then undoes the changes.
func affectsCommand(ts *testscript.TestScript, _ bool, want []string) {
	_ = ts.Exec("skilltest", "run", "--changed", "HEAD", "--var-file", "vars.env", "--json") // the verdict is beside the point
	if !gjson.Get(ts.ReadFile("stdout"), "verdict").Exists() {
		ts.Fatalf("no run")
	}
	var got []string
	for _, name := range gjson.Get(ts.ReadFile("stdout"), "groups.#.name").Array() {
		got = append(got, name.Str)
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		ts.Fatalf("ran %q", got)
	}
	ts.Check(ts.Exec("git", "reset", "-q", "--hard"))
	ts.Check(ts.Exec("git", "clean", "-qfd"))
}

// awaitCommand is `await FILE TEXT N`: it waits until the file holds the text N times.
func awaitCommand(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		data, _ := os.ReadFile(ts.MkAbs(args[0]))
		if strconv.Itoa(strings.Count(string(data), args[1])) == args[2] {
			return
		}
		if time.Now().After(deadline) {
			ts.Fatalf("%s holds:\n%s", args[0], data)
		}
	}
}
