package main

import (
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"skilltest/cmd/skilltest/internal/scripted"
)

// agentProgram is a real host, as .ci/install/agents.sh installs it.
type agentProgram struct {
	kind, program, model string
	// refusals is a number of rate-limit replies that outlasts the program's own retries, where it ever gives up.
	refusals int
}

func agentPrograms() []agentProgram {
	return []agentProgram{
		{"claude-code", "claude", "sonnet", 3},
		{"codex", "codex", "gpt-5.5", 1},
		{"gemini", "gemini", "gemini-2.5-pro", 2},
		{"opencode", "opencode", "scripted/model", 1},
	}
}

// TestHosts drives each real program against the scripted model.
func TestHosts(t *testing.T) {
	if ranOffline(t) {
		return
	}
	for _, host := range agentPrograms() {
		t.Run(host.kind, func(t *testing.T) { runScripts(t, "hosts", host.setup(t), modelCommands()) })
	}
}

// TestClaudeCode holds what needs a real program, but only one: request counts and the examples.
func TestClaudeCode(t *testing.T) {
	if !ranOffline(t) {
		runScripts(t, "claude", agentPrograms()[0].setup(t), modelCommands())
	}
}

// TestCodex holds what only Codex does.
func TestCodex(t *testing.T) {
	if !ranOffline(t) {
		runScripts(t, "codex", agentPrograms()[1].setup(t), modelCommands())
	}
}

// ranOffline runs the test again in a network namespace that has only loopback, where the system allows one.
func ranOffline(t *testing.T) bool {
	const marker = "SKILLTEST_TEST_OFFLINE"
	offline := []string{"--net", "sh", "-c", `ip link set lo up && exec "$@"`, "sh"}
	if os.Getenv(marker) != "" || os.Getenv("SKILLTEST_TOOLS") == "" || exec.Command("unshare", append(offline, "true")...).Run() != nil {
		return false
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	_, subtests, _ := strings.Cut(flag.Lookup("test.run").Value.String(), "/")
	again := exec.Command("unshare", append(offline, self, "-test.run=^"+t.Name()+"$/"+subtests, fmt.Sprint("-test.v=", testing.Verbose()))...)
	again.Env = append(os.Environ(), marker+"=1")
	output, err := again.CombinedOutput()
	if t.Logf("%s", output); err != nil {
		t.Fatal(err)
	}
	return true
}

// setup gives scripts a fresh copy of the program, a dummy key and a home of their own.
func (p agentProgram) setup(t *testing.T) func(*testscript.Env) error {
	tools := os.Getenv("SKILLTEST_TOOLS")
	bin := filepath.Join(tools, "agents", "node_modules", ".bin")
	_, err := os.Stat(filepath.Join(bin, p.program))
	requireTool(t, p.program+" in $SKILLTEST_TOOLS", tools != "" && err == nil)
	goCache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	return func(env *testscript.Env) error {
		for name, value := range map[string]string{
			"PATH": strings.Join([]string{bin, filepath.Join(tools, "bin"), env.Getenv("PATH")}, string(os.PathListSeparator)),
			"HOME": filepath.Join(env.WorkDir, ".home"), "HOST": p.kind, "MODEL": p.model, "REFUSALS": strconv.Itoa(p.refusals),
			"ANTHROPIC_API_KEY": "dummy-model-key", "OPENAI_API_KEY": "dummy-model-key", "GEMINI_API_KEY": "dummy-model-key",
			"GOCACHE": strings.TrimSpace(string(goCache)), "SKILLTEST_TEST_RECORD": os.Getenv("SKILLTEST_TEST_RECORD"),
		} {
			env.Setenv(name, value)
		}
		// Hosts put sockets in TMPDIR, so its path must be short. A sandbox may replace all of /tmp, but not OUTSIDE.
		for name, parent := range map[string]string{"TMPDIR": "", "OUTSIDE": "/var/tmp"} {
			dir, err := os.MkdirTemp(parent, "st")
			if err != nil {
				return err
			}
			env.Defer(func() { os.RemoveAll(dir) })
			env.Setenv(name, dir)
		}
		env.Values[modelKey{}] = new(*scripted.Server)
		return os.MkdirAll(env.Getenv("HOME"), 0o755)
	}
}

type modelKey struct{}

func modelCommands() scriptCommands {
	return scriptCommands{"model": modelCommand, "requests": requestsCommand}
}

// modelCommand is `model FILE`. It serves that script, and points every host at it.
func modelCommand(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	for _, name := range []string{"WORK", "OUTSIDE", "REFUSALS"} {
		text = strings.ReplaceAll(text, "{{"+name+"}}", ts.Getenv(name))
	}
	script, err := scripted.Parse(text)
	ts.Check(err)
	model := scripted.NewServer(script)
	*ts.Value(modelKey{}).(**scripted.Server) = model
	server := httptest.NewServer(model)
	ts.Defer(server.Close)
	// Whatever else a program asks for, such as updates, goes to a proxy that refuses it.
	refuser := httptest.NewServer(http.NotFoundHandler())
	ts.Defer(refuser.Close)
	config := filepath.Join(ts.Getenv("HOME"), "opencode.json")
	ts.Check(os.WriteFile(config, fmt.Appendf(nil, `{"provider": {"scripted": {"npm": "@ai-sdk/openai-compatible",
		"options": {"baseURL": "%s/v1", "apiKey": "dummy-model-key"}, "models": {"model": {"cost": {"input": 3, "output": 15}}}}}}`, server.URL), 0o644))
	for name, value := range map[string]string{
		"ANTHROPIC_BASE_URL": server.URL, "OPENAI_BASE_URL": server.URL + "/v1", "GOOGLE_GEMINI_BASE_URL": server.URL,
		"OPENCODE_CONFIG": config, "HTTPS_PROXY": refuser.URL, "NO_PROXY": "127.0.0.1,localhost",
	} {
		ts.Setenv(name, value)
	}
}

// requestsCommand is `requests [LEAST [MOST]]`. It counts the model's requests since it was
// last used, and writes them to requests.txt.
func requestsCommand(ts *testscript.TestScript, _ bool, args []string) {
	requests := (*ts.Value(modelKey{}).(**scripted.Server)).TakeRequests()
	ts.Check(os.WriteFile(filepath.Join(ts.Getenv("WORK"), "requests.txt"), []byte(strings.Join(requests, "\n")), 0o644))
	ts.Logf("%d requests", len(requests))
	if len(args) == 0 {
		return
	}
	least, _ := strconv.Atoi(args[0])
	most, _ := strconv.Atoi(args[len(args)-1])
	if len(requests) < least || len(requests) > most {
		ts.Fatalf("the model had %d requests, want %s", len(requests), strings.Join(args, " to "))
	}
}
