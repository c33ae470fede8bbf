package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// Scripts get `repeat FILE COUNT TEXT`, which appends that many lines.
func TestScaffold(t *testing.T) {
	runScripts(t, "scaffold", nil, scriptCommands{"repeat": func(ts *testscript.TestScript, _ bool, args []string) {
		count, err := strconv.Atoi(args[1])
		ts.Check(err)
		ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(ts.ReadFile(args[0])+strings.Repeat(args[2]+"\n", count)), 0o644))
	}})
}

// Scripts get $PYTHON, which has pytest, and $STDLIB, its standard library.
func TestScaffoldPytest(t *testing.T) {
	var python, library string
	for _, name := range []string{"python3", "/usr/bin/python3"} {
		const probe = "import os, pytest; print(os.path.dirname(os.__file__), end='')"
		if output, err := exec.Command(name, "-c", probe).Output(); err == nil {
			python, library = name, string(output)
		}
	}
	requireTool(t, "Python with pytest", python != "")
	runScripts(t, "scaffold-python", func(env *testscript.Env) error {
		env.Setenv("PYTHON", python)
		env.Setenv("STDLIB", library)
		env.Setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
		return nil
	}, nil)
}

// Scripts get a node_modules with Jest and its transforms, and $JEST, Jest's script.
func TestScaffoldJest(t *testing.T) {
	modules := filepath.Join(os.Getenv("SKILLTEST_TOOLS"), "jest", "node_modules")
	_, err := os.Stat(modules)
	requireTool(t, "Jest in $SKILLTEST_TOOLS", err == nil)
	runScripts(t, "scaffold-jest", func(env *testscript.Env) error {
		env.Setenv("JEST", filepath.Join(modules, "jest", "bin", "jest.js"))
		return os.Symlink(modules, filepath.Join(env.WorkDir, "node_modules"))
	}, nil)
}
