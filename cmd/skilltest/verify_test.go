package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestVerify(t *testing.T) { runShopScripts(t, "verify") }

// Each of these real apps has a planted bug, which verify must find and, once it is mended, no longer report.

func TestVerifyGo(t *testing.T) {
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	requireTool(t, "the go command", err == nil)
	runAppScripts(t, "verify-go", "GOCACHE", strings.TrimSpace(string(cache)))
}

func TestVerifyPython(t *testing.T) {
	requireTool(t, "Debian's Flask, FastAPI, uvicorn and pytest", exec.Command("/usr/bin/python3", "-c", "import flask, fastapi, uvicorn, pytest").Run() == nil)
	runAppScripts(t, "verify-python", "PYTHONDONTWRITEBYTECODE", "1")
}

func TestVerifyNode(t *testing.T) {
	modules := filepath.Join(os.Getenv("SKILLTEST_TOOLS"), "verify", "node_modules")
	_, err := os.Stat(filepath.Join(modules, "express"))
	requireTool(t, "Express, Jest, Mocha and Vitest", err == nil)
	runAppScripts(t, "verify-node", "MODULES", modules)
}

func runAppScripts(t *testing.T, area, name, value string) {
	runScripts(t, area, func(env *testscript.Env) error {
		env.Setenv(name, value)
		env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
		env.Setenv("npm_config_update_notifier", "false")
		return nil
	}, shopCommands())
}
