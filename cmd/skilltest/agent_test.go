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

// TestAgent runs agent cases on command hosts. Scripts get $HOST, a host that takes its
// prompt for a shell script, and `runs N`: how often it has run since that was last asked.
func TestAgent(t *testing.T) {
	_, err := exec.LookPath("sh")
	requireTool(t, "sh", err == nil)
	runScripts(t, "agent", func(env *testscript.Env) error {
		env.Setenv("HOST", filepath.Join(env.Getenv("REPO"), "cmd/skilltest/testdata/agent/host.sh"))
		return nil
	}, scriptCommands{"runs": runsCommand})
}

func runsCommand(ts *testscript.TestScript, _ bool, args []string) {
	log := filepath.Join(ts.Getenv("WORK"), "runs.log")
	data, _ := os.ReadFile(log)
	_ = os.Remove(log)
	if got := strconv.Itoa(strings.Count(string(data), "\n")); got != args[0] {
		ts.Fatalf("the host ran %s times, want %s", got, args[0])
	}
}
