package host

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"skilltest/runtime/action/agent/transcript"
)

var codexStatus = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`status:? (\d{3})\b`) })

func (c *codex) decode(event gjson.Result) {
	switch event.Get("type").Str {
	case "thread.started":
		c.id = event.Get("thread_id").Str
	case "item.started":
		c.startItem(event.Get("item"))
	case "item.completed":
		c.completeItem(event.Get("item"))
	case "turn.completed":
		c.ended, c.Tokens = true, nil // the count is the whole conversation's
		c.Turns++
		c.addTokens(event.Get("usage"), "input_tokens", "output_tokens")
	case "turn.failed": // an event of type error may only report a retry
		message, status := event.Get("error.message").Str, 0
		if match := codexStatus().FindStringSubmatch(message); match != nil {
			status, _ = strconv.Atoi(match[1])
		} else if strings.Contains(message, "usage limit") {
			status = 429
		}
		c.ended = true
		c.fail(status, "%s", message)
	}
}

func (c *codex) startItem(item gjson.Result) {
	native := item.Get("type").Str
	name := transcript.Neutral(native)
	var input string
	switch native {
	case "command_execution":
		input = item.Get("{command}").Raw
	case "file_change":
		if input = item.Get("{changes}").Raw; !item.Get(`changes.#(kind!="add")`).Exists() {
			name = transcript.Write
		}
	case "mcp_tool_call":
		name, input = transcript.MCPName(item.Get("server").Str, item.Get("tool").Str), item.Get("arguments").Raw
	case "web_search", "collab_tool_call":
		input = item.Get("{query,tool,prompt}").Raw
	default:
		return
	}
	// Codex does not mark its turns: one begins with a call made while no other is open.
	if len(c.calls) == 0 {
		c.nextTurn()
	}
	c.call(item.Get("id").Str, native, name, input)
}

func (c *codex) completeItem(item gjson.Result) {
	id := item.Get("id").Str
	if item.Get("type").Str == "agent_message" {
		c.say(item.Get("text").Str)
		return
	}
	if _, started := c.calls[id]; !started {
		c.startItem(item)
	}
	output := item.Get("aggregated_output").Str + textOf(item.Get("result.content")) + item.Get("error.message").Str
	status := item.Get("status").Str
	c.answer(id, output, status != "completed" && status != "")
}

func (c *codex) finish(_ int, stderr string) {
	clear(c.calls) // the next run numbers its items afresh
	for line := range strings.Lines(stderr) {
		if _, problem, found := strings.Cut(line, "failed to load skill "); found {
			c.fail(0, "it could not load the skill %s", strings.TrimSpace(strings.ReplaceAll(problem, c.job.Workspace.Dir+"/", "")))
		}
	}
	c.recoverFromLog()
}
