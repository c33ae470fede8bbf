package host

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"skilltest/dsl/skill"
	"skilltest/runtime/action/agent/workspace"
	"skilltest/runtime/action/mcp"
)

// decodeAll feeds a program's output to its driver, in pieces of that size.
func decodeAll(kind, output string, size, exitCode int) (*session, error) {
	k, _ := KindNamed(kind)
	greeter := &skill.Skill{Name: "demo-greeter", File: "SKILL.md", RawFrontmatter: "name: demo-greeter\n"}
	s := newSession(&Host{Kind: k, Events: true}, &Job{
		Workspace: &workspace.Workspace{Root: "/nowhere"}, Servers: []mcp.Endpoint{{Name: "everything"}},
		Skills: []Skill{{Skill: greeter, Folder: greeter.Name}},
	})
	s.begin("prompt")
	d := map[string]driver{
		"claude-code": &claude{session: s}, "codex": &codex{session: s}, "gemini": &gemini{session: s},
		"opencode": &opencode{session: s}, CommandKind: &command{session: s},
	}[kind]
	out := &stream{session: s, driver: d}
	var err error
	for ; output != "" && err == nil; output = output[min(size, len(output)):] {
		_, err = out.Write([]byte(output[:min(size, len(output))]))
	}
	if err == nil {
		err = out.flush()
	}
	d.finish(exitCode, "")
	return s, err
}

func summary(s *session) string {
	if fault, ok := errors.AsType[*Fault](s.fault); ok {
		return fmt.Sprint("fault ", fault.Status)
	}
	if s.OutOfTurns {
		return "out of turns"
	}
	return fmt.Sprintf("%v %v %q %d ended=%v", s.Skills(), s.Tools(), s.Answer(), *s.Tokens, s.ended)
}

func TestCapturedOutput(t *testing.T) {
	const captures = "../../../../../shared/hosts/transcripts"
	if _, err := os.Stat(captures); err != nil {
		t.Skip("needs ../shared/hosts/transcripts")
	}
	const done = `"Done: wrote out.txt"`
	for _, c := range []struct {
		file     string
		exitCode int
		want     string
	}{
		{"claude/recommended", 0, `[demo-greeter] [skill shell write] ` + done + ` 680 ended=true`},
		{"claude/fork-skill", 0, `[forked] [skill shell] "ok" 340 ended=true`},
		{"claude/slash-replay", 0, `[demo-greeter] [] "Greeted" 170 ended=true`},
		{"claude/unknown-skill", 0, `[] [skill] "Could not" 340 ended=true`},
		{"claude/max-turns", 1, "out of turns"},
		{"claude/no-key", 1, "fault 401"},
		{"claude/429-retries-0", 1, "fault 429"},
		{"claude/500-retries-2", 1, "fault 500"},
		{"claude/sandbox-missing", 1, "fault 0"},
		{"codex/triggered", 0, `[demo-greeter] [shell shell write] ` + done + ` 480 ended=true`},
		{"codex/other-skill", 0, `[other-skill] [shell] "Used other" 240 ended=true`},
		{"codex/401-retries-0", 1, "fault 401"},
		{"codex/429", 1, "fault 429"},
		{"gemini/triggered", 0, `[demo-greeter] [skill shell write] ` + done + ` 480 ended=true`},
		{"gemini/mcp", 0, `[] [mcp__everything__echo] "echoed" 240 ended=true`},
		{"gemini/denied", 0, "fault 0"},
		{"gemini/401", 145, "fault 401"},
		{"gemini/max-turns", 53, "out of turns"},
		{"opencode/triggered", 0, `[demo-greeter] [skill shell write] ` + done + ` 480 ended=true`},
		{"opencode/denied", 0, "fault 0"},
		{"opencode/no-ripgrep", 0, "fault 0"},
		{"opencode/401", 1, "fault 401"},
	} {
		data, err := os.ReadFile(filepath.Join(captures, c.file+".jsonl"))
		if err != nil {
			t.Fatal(err)
		}
		kind := strings.Replace(filepath.Dir(c.file), "claude", "claude-code", 1)
		s, _ := decodeAll(kind, string(data), 100, c.exitCode)
		if got := summary(s); got != c.want {
			t.Errorf("%s: got %s, want %s", c.file, got, c.want)
		}
		lines := strings.SplitAfter(strings.TrimSpace(string(data)), "\n")
		if cut, _ := decodeAll(kind, strings.Join(lines[:len(lines)-1], ""), 100, 0); cut.ended {
			t.Errorf("%s: ended without its last line", c.file)
		}
	}
}

func TestACommandThatPrintsInstructionsLoadsTheSkill(t *testing.T) {
	const step = "Write a greeting to out.txt."
	for command, want := range map[[2]string]bool{
		{"tail -n +5 .agents/skills/greeter/SKILL.md", step}:           true,
		{"cd .agents/skills && cat */*.md", "---\nname: greeter\n---"}: true,
		{"wc -l .agents/skills/greeter/SKILL.md", "5"}:                 false,
		{"cat notes.txt", step}:                                        false,
	} {
		greeter := &skill.Skill{Name: "greeter", File: "SKILL.md", RawFrontmatter: "name: greeter\n", Body: "# Greeter\n" + step}
		s := newSession(&Host{Kind: codexKind()}, &Job{Workspace: &workspace.Workspace{}, Skills: []Skill{{Skill: greeter, Folder: "greeter"}}})
		if s.noticePrintedSkills(command[0], command[1]); s.Loaded("greeter") != want {
			t.Errorf("%s: loaded is not %v", command[0], want)
		}
	}
}

const sampleEvents = "\uFEFF" + `{"type":"skill","name":"技能"}` + "\r\n\n" + `{"type":"later"}
{"type":"tool","name":"Bash","input":{"command":"ls"},"error":"no"}
{"type":"text","text":"héllo"}
{"type":"usage","input_tokens":2,"output_tokens":1}
{"type":"end"}`

func TestOutputMayBreakAnywhere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, err := decodeAll(CommandKind, sampleEvents, rapid.IntRange(1, len(sampleEvents)).Draw(t, "size"), 0)
		if got, want := summary(s), `[技能] [shell] "héllo" 3 ended=true`; err != nil || got != want || !s.Steps[2].Error {
			t.Fatalf("got %s, %v; want %s", got, err, want)
		}
	})
}

func TestUserLoginIsSharedAndNothingElse(t *testing.T) {
	for kind, files := range map[string][2]string{
		"codex":    {".codex/auth.json", ".codex/AGENTS.md"},
		"gemini":   {".gemini/oauth_creds.json", ".gemini/GEMINI.md"},
		"opencode": {".local/share/opencode/auth.json", ".config/opencode/AGENTS.md"},
	} {
		home, root := t.TempDir(), t.TempDir()
		for _, name := range []string{"CODEX_HOME", "GEMINI_CLI_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "OPENCODE_CONFIG"} {
			t.Setenv(name, "")
		}
		t.Setenv(homeVariable(), home)
		k, _ := KindNamed(kind)
		err := errors.Join(writePrivate(filepath.Join(home, files[0]), "old"), writePrivate(filepath.Join(home, files[1]), "mine"))
		_, openErr := k.open(newSession(&Host{Kind: k}, &Job{Workspace: &workspace.Workspace{Root: root}}))
		if err := errors.Join(err, openErr, os.WriteFile(filepath.Join(root, "home", files[0]), []byte("renewed"), 0o600)); err != nil {
			t.Fatal(err)
		}
		if login, _ := os.ReadFile(filepath.Join(home, files[0])); string(login) != "renewed" {
			t.Errorf("%s: a renewed login did not reach the user", kind)
		}
		if _, err := os.Stat(filepath.Join(root, "home", files[1])); err == nil {
			t.Errorf("%s: the user's memory came along", kind)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(sampleEvents)
	f.Add(`{"type":"assistant","message":{"id":"1","content":[{"type":"tool_use","id":"a","name":"Skill","input":{}}]}}` + "\n" +
		`{"type":"system","subtype":"task_started","tool_use_id":"a"}` + "\n" + `{"type":"result","total_cost_usd":1e999}`)
	f.Add(`{"type":"item.completed","item":{"type":"file_change","changes":[{"kind":"add"}]}}`)
	f.Add(`{"type":"tool_use","tool_name":"mcp_everything_x","parameters":1,"part":{"tool":"skill","state":{"input":[]}}}`)
	f.Add(`{"payload":{"type":"function_call","name":"exec_command","call_id":"1","arguments":"{"}}`)
	f.Fuzz(func(t *testing.T, output string) {
		readCodexLog(output).refused()
		for _, kind := range []string{CommandKind, "claude-code", "codex", "gemini", "opencode"} {
			s, _ := decodeAll(kind, output, 64, 0)
			if _, err := json.Marshal(s.Transcript); err != nil || s.Full() == "" || s.Brief(strings.TrimSpace) == "" {
				t.Fatalf("%s: the transcript cannot be stored or shown: %v", kind, err)
			}
		}
	})
}
