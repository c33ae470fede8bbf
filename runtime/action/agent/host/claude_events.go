package host

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"skilltest/runtime/action/agent/transcript"
)

// ErrOverBudget is the error of a run that the program ended at Job.MaxCost.
var ErrOverBudget = errors.New("the run reached the cost limit")

func (c *claude) decode(event gjson.Result) {
	switch event.Get("type").Str + "/" + event.Get("subtype").Str {
	case "system/init":
		c.decodeInit(event)
	case "system/task_started":
		// A forked skill does its whole job before its call returns.
		if at, open := c.calls[event.Get("tool_use_id").Str]; open && c.Steps[at].Name == transcript.SkillTool {
			c.answer(event.Get("tool_use_id").Str, "", false)
			c.patient = c.patient && !c.reached
		}
	case "assistant/":
		c.decodeAssistant(event)
	case "user/":
		c.decodeUser(event)
	default:
		if event.Get("type").Str == "result" {
			c.decodeResult(event)
		}
	}
}

func (c *claude) decodeInit(event gjson.Result) {
	c.id = event.Get("session_id").Str
	c.Program = strings.TrimSpace(c.host.Kind.Name + " " + event.Get("claude_code_version").Str)
	found := event.Get("skills").Array()
	for _, installed := range c.job.Skills {
		isListed := slices.ContainsFunc(found, func(name gjson.Result) bool { return name.Str == installed.Folder })
		// The model sees more than is listed: skills that users cannot call, that wait for certain paths, or that have flaws.
		if !isListed && installed.Text("user-invocable") != "false" && installed.Frontmatter["paths"] == nil && anyFlaw(installed.Skill) == "" {
			c.fail(0, "it did not find the skill %s; skilltest audit may tell why", installed.Name)
		}
	}
	for _, server := range event.Get("mcp_servers").Array() {
		if status := server.Get("status").Str; status != "connected" && status != "pending" {
			c.fail(0, "it could not connect to the MCP server %s (%s)", server.Get("name").Str, status)
		}
	}
}

func (c *claude) decodeAssistant(event gjson.Result) {
	message := event.Get("message")
	if message.Get("model").Str == "<synthetic>" { // Claude Code's own words, such as an API error
		if event.Get("error").Str == "authentication_failed" {
			c.fail(http.StatusUnauthorized, "%s", textOf(message.Get("content")))
		}
		return
	}
	isMain := event.Get("parent_tool_use_id").Str == ""
	if id := message.Get("id").Str; isMain && id != c.lastMessage {
		c.lastMessage, c.Model = id, cmp.Or(message.Get("model").Str, c.Model)
		c.Turns++
		c.patient = c.patient && !c.reached // the hook did not stop it
	}
	for _, block := range message.Get("content").Array() {
		switch kind, name := block.Get("type").Str, block.Get("name").Str; {
		case kind == "tool_use":
			c.call(block.Get("id").Str, name, transcript.Neutral(name), block.Get("input").Raw)
		case kind == "text" && isMain:
			c.say(block.Get("text").Str)
		}
	}
}

func (c *claude) decodeUser(event gjson.Result) {
	content := event.Get("message.content")
	if _, rest, found := strings.Cut(content.Str, "<command-name>/"); found && event.Get("isReplay").Bool() {
		if name, _, _ := strings.Cut(rest, "<"); c.installed(name) != nil {
			c.load(name)
			c.patient = c.patient && !c.reached
		}
	}
	for _, block := range content.Get(`#(type=="tool_result")#`).Array() {
		c.answer(block.Get("tool_use_id").Str, textOf(block.Get("content")), block.Get("is_error").Bool())
	}
}

func (c *claude) decodeResult(event gjson.Result) {
	c.ended = true
	c.addTokens(event.Get("usage"), "input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens")
	c.CostUSD = nil // it is the whole conversation's
	c.addCost(event.Get("total_cost_usd"))
	switch reason := event.Get("terminal_reason").Str; {
	case reason == "max_turns":
		c.OutOfTurns = true
	case reason == "budget_exhausted":
		c.fault = ErrOverBudget
	case event.Get("is_error").Bool():
		message := cmp.Or(event.Get("result").Str, event.Get("errors.0").Str, event.Get("subtype").Str)
		c.fail(int(event.Get("api_error_status").Int()), "%s", message)
	case reason != "completed" && reason != "" && !c.reached:
		c.fail(0, "it ended before the agent did (%s)", reason)
	case c.Turns == c.turnsBefore && !c.reached:
		c.fail(0, "it ended without asking the model: %s", event.Get("result").Str)
	}
}
