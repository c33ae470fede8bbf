package host

import (
	"cmp"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"skilltest/runtime/action/agent/transcript"
)

// CommandKind names the kind of host that is any program of the user's.
const CommandKind = "command"

func commandKind() Kind {
	return Kind{Name: CommandKind, SkillsDir: ".agents/skills", open: openCommand}
}

type command struct {
	*session
	history []object
}

func openCommand(s *session) (driver, error) {
	s.env["SKILLTEST_SKILLS_DIR"] = filepath.Join(s.job.Workspace.Dir, s.host.Kind.SkillsDir)
	s.env["SKILLTEST_ACCESS"] = [...]string{Full: "full", ReadOnly: "read-only", NoTools: "none"}[s.job.Access]
	s.env["SKILLTEST_TRIAL"] = strconv.Itoa(s.job.Trial)
	s.env["SKILLTEST_MODEL"] = s.host.Model
	// Under a cost limit the run goes on to its usage event.
	s.patient = s.job.MaxCost > 0
	if len(s.job.Servers) == 0 {
		return &command{session: s}, nil
	}
	s.env["SKILLTEST_MCP_CONFIG"] = s.scratch("mcp.json")
	return &command{session: s}, writePrivate(s.scratch("mcp.json"), mcpConfig(s.job.Servers))
}

func (c *command) invoke(prompt string) (args []string, stdin string) {
	turn := len(c.history)
	c.env["SKILLTEST_TURN"] = strconv.Itoa(turn + 1)
	if turn > 0 {
		c.history[turn-1]["answer"] = c.Answers()[turn-1]
		c.env["SKILLTEST_HISTORY"] = c.scratch("history.json")
		if err := writePrivate(c.scratch("history.json"), encode(c.history)); err != nil {
			c.fault = err
		}
	}
	c.history = append(c.history, object{"prompt": prompt})
	return nil, prompt
}

func (c *command) decode(event gjson.Result) {
	kind, name := strings.ToLower(event.Get("type").Str), event.Get("name").Str
	switch {
	case kind == "", name == "" && (kind == "skill" || kind == "tool"):
		c.fail(0, "it printed an event with no type or name; --keep leaves the output to look at")
	case kind == "text" && !event.Get("text").Exists():
		c.fail(0, `it printed a text event with no "text"`)
	case kind == "skill":
		c.load(name)
	case kind == "tool":
		c.decodeTool(name, event)
	case kind == "text":
		c.say(event.Get("text").String())
	case kind == "usage":
		c.decodeUsage(event)
	case kind == "error":
		c.fail(int(event.Get("status").Int()), "%s", cmp.Or(event.Get("message").String(), "it reported an error"))
	case kind == "end":
		c.Turns++
	}
	// Only an event that a later version may add can follow the end.
	c.ended = kind == "end" || c.ended && kind != "tool" && kind != "text"
}

func (c *command) decodeTool(name string, event gjson.Result) {
	c.nextTurn()
	failure := event.Get("error") // true, or a message
	c.call("", name, transcript.Neutral(name), event.Get("input").Raw)
	c.answer("", cmp.Or(event.Get("output").String(), failure.Str), failure.Bool() || failure.Str != "" || failure.IsObject())
}

// decodeUsage refuses a figure that it cannot add, since the sum would then be too low.
func (c *command) decodeUsage(event gjson.Result) {
	for _, name := range []string{"input_tokens", "output_tokens", "cost_usd"} {
		if figure := event.Get(name); figure.Type != gjson.Null && !isAmount(figure) {
			c.fail(0, "it printed a usage event whose %s is not a number from 0 up", name)
		}
	}
	c.addTokens(event, "input_tokens", "output_tokens")
	c.addCost(event.Get("cost_usd"))
}

func (*command) finish(int, string) {}
