package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// Scripts find testdata/mcp/server on PATH, as server.
func TestMCP(t *testing.T) {
	bin := t.TempDir() + string(filepath.Separator)
	if output, err := exec.Command("go", "build", "-o", bin, "./testdata/mcp/server").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	runScripts(t, "mcp", func(env *testscript.Env) error {
		env.Setenv("PATH", bin+string(os.PathListSeparator)+env.Getenv("PATH"))
		return nil
	}, nil)
}

func TestMCPReferenceServer(t *testing.T) {
	_, err := exec.LookPath("mcp-server-everything")
	requireTool(t, "mcp-server-everything", err == nil)
	runScripts(t, "mcp-everything", nil, nil)
}
