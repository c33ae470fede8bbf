package host

import (
	"encoding/json"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"skilltest/runtime/action/agent/transcript"
)

// recoverFromLog adds what Codex leaves out of its events and writes only to the
// session's log: skills loaded by $name, and calls that its sandbox refused.
func (c *codex) recoverFromLog() {
	home := os.DirFS(c.scratch("home", ".codex"))
	names, _ := fs.Glob(home, "sessions/*/*/*/*"+c.id+".jsonl")
	if c.id == "" || len(names) == 0 {
		return
	}
	data, _ := fs.ReadFile(home, names[0])
	log := readCodexLog(string(data[min(c.loggedSize, len(data)):]))
	c.loggedSize = len(data)
	if !c.ended && log.tokens.Exists() {
		c.Tokens = nil
		c.addTokens(log.tokens, "input_tokens", "output_tokens")
	}
	streamed := slices.Clone(c.Steps[c.promptAt+1:])
	c.Steps = c.Steps[:c.promptAt+1]
	for _, name := range log.skills {
		c.load(name)
	}
	refused, shown := log.refused(), 0
	for i, step := range streamed {
		for len(refused) > 0 && refused[0].after <= shown && (step.Kind == transcript.Tool || i == len(streamed)-1) {
			c.Add(refused[0].step)
			refused = refused[1:]
		}
		if c.Add(step); step.Kind == transcript.Tool {
			shown++
		}
	}
	if c.reached { // what follows was not refused, but cut off by our own signal
		return
	}
	for _, call := range refused {
		c.Add(call.step)
	}
}

type codexLog struct {
	skills []string
	calls  []*loggedCall
	shown  map[string]bool // the calls that the events told of
	tokens gjson.Result
}

type loggedCall struct {
	id       string
	step     transcript.Step
	after    int // how many calls the events showed before it
	answered bool
}

func readCodexLog(text string) *codexLog {
	log := &codexLog{shown: map[string]bool{}}
	byID := map[string]*loggedCall{}
	for line := range strings.Lines(text) {
		entry := gjson.Get(line, "payload")
		id := entry.Get("call_id").Str
		switch entry.Get("type").Str {
		case "message":
			if rest, found := strings.CutPrefix(entry.Get("content.0.text").Str, "<skill>\n<name>"); found && entry.Get("role").Str == "user" {
				name, _, _ := strings.Cut(rest, "<")
				log.skills = append(log.skills, name)
			}
		case "function_call", "custom_tool_call":
			if step, counts := loggedStep(entry); counts {
				byID[id] = &loggedCall{id: id, step: step, after: len(log.shown)}
				log.calls = append(log.calls, byID[id])
			}
		case "function_call_output", "custom_tool_call_output":
			if call := byID[id]; call != nil {
				call.step.Text = textOf(entry.Get("output"))
				// A script's own calls have other ids, so any that showed while it ran stand for it.
				call.answered = call.step.Native != "exec" || call.after == len(log.shown)
			}
		case "item_completed":
			if slices.Contains([]string{"CommandExecution", "FileChange", "McpToolCall"}, entry.Get("item.type").Str) {
				log.shown[entry.Get("item.id").Str] = true
			}
		case "token_count":
			log.tokens = entry.Get("info.total_token_usage")
		}
	}
	return log
}

func loggedStep(entry gjson.Result) (step transcript.Step, counts bool) {
	native, input := entry.Get("name").Str, entry.Get("input").Str
	step = transcript.Step{Kind: transcript.Tool, Native: native, Error: true}
	var fields object
	switch server, isMCP := strings.CutPrefix(entry.Get("namespace").Str, "mcp__"); {
	case isMCP:
		step.Name = transcript.MCPName(strings.TrimSuffix(server, "__"), native)
		_ = json.Unmarshal([]byte(entry.Get("arguments").Str), &fields)
	case native == "exec_command":
		step.Name, fields = transcript.Shell, object{"command": gjson.Get(entry.Get("arguments").Str, "cmd").Str}
	case native == "exec" && strings.Contains(input, "exec_command"):
		step.Name, fields = transcript.Shell, object{"command": input}
	case strings.Contains(input, "*** Update File") || strings.Contains(input, "*** Delete File"):
		step.Name, fields = transcript.Edit, object{"patch": input}
	case strings.Contains(input, "*** Add File"):
		step.Name, fields = transcript.Write, object{"patch": input}
	}
	step.Input = json.RawMessage(encode(fields))
	return step, step.Name != ""
}

func (l *codexLog) refused() []*loggedCall {
	return slices.DeleteFunc(l.calls, func(call *loggedCall) bool {
		stillRuns := strings.Contains(call.step.Text, "Process running with session ID")
		return !call.answered || stillRuns || l.shown[call.id]
	})
}
