package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestReportScripts(t *testing.T) { runScripts(t, "report", nil, nil) }

const liveSpec = `
case "quick" {
  expect { assert = ["2 > 1"] }
}
case "等待 a name that is far too long to fit on one row of a narrow window" {
  exec { shell = "until [ -e go ]; do sleep 0.02; done" }
}
`

func TestLiveDisplayLeavesNothingBehind(t *testing.T) {
	_, err := exec.LookPath("tmux")
	requireTool(t, "tmux", err == nil)
	dir := t.TempDir()
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	tmux := func(args ...string) string {
		cmd := exec.Command("tmux", append([]string{"-u", "-f", os.DevNull, "-S", "socket"}, args...)...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "SKILLTEST_HOME="+filepath.Join(dir, ".state"))
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("tmux %s: %v\n%s", args[0], err, out)
		}
		return string(out)
	}
	await := func(pattern string) (screen string) {
		for range 1500 {
			if screen = tmux("capture-pane", "-p", "-J", "-S", "-"); regexp.MustCompile(pattern).MatchString(screen) {
				return screen
			}
			time.Sleep(20 * time.Millisecond)
		}
		t.Fatalf("the screen never matched %s:\n%s", pattern, screen)
		return ""
	}

	write("live.hcl", liveSpec)
	tmux("new-session", "-d", "-x", "50", "-y", "20", "skilltest run -v; cat")
	defer tmux("kill-server")
	await(`(?s)✓ quick.*━{10}─{10} 1/2  1 passed.*\ds  等待 a name[^\n]*…`)
	write("go", "")
	screen := await(`Verdict: GREEN  2 passed`)
	if strings.ContainsAny(screen, "━─") || strings.Count(screen, "✓") != 2 || !strings.HasPrefix(screen, "live.hcl") {
		t.Errorf("the live display damaged the screen:\n%s", screen)
	}
}
