package host

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
)

const geminiAuthExit = 41

func (g *gemini) decode(event gjson.Result) {
	switch id := event.Get("tool_id").Str; event.Get("type").Str {
	case "init":
		g.id, g.Model = event.Get("session_id").Str, event.Get("model").Str
	case "message":
		if event.Get("role").Str == "assistant" {
			g.noteReply()
			g.words.WriteString(event.Get("content").Str)
		}
	case "tool_use":
		g.noteReply()
		g.flushWords()
		native := event.Get("tool_name").Str
		g.call(id, native, g.toolName(native, "mcp_"), event.Get("parameters").Raw)
	case "tool_result":
		g.inReply = false
		output := cmp.Or(event.Get("output").Str, event.Get("error.message").Str)
		if event.Get("error.type").Str == "stop_execution" && strings.Contains(event.Raw, hookStopReason) {
			g.answer(id, "", false)
		} else {
			g.answer(id, output, event.Get("status").Str != "success")
		}
	case "error":
		if event.Get("severity").Str == "error" {
			g.problem = event.Get("message").Str
		}
	case "result":
		g.decodeResult(event)
	}
}

func (g *gemini) noteReply() {
	if !g.inReply {
		g.inReply = true
		g.Turns++
		g.patient = g.patient && !g.reached // the hook did not stop it
	}
}

func (g *gemini) flushWords() {
	if g.words.Len() > 0 {
		g.say(g.words.String())
		g.words.Reset()
	}
}

func (g *gemini) decodeResult(event gjson.Result) {
	g.flushWords()
	g.ended = true
	g.addTokens(event.Get("stats"), "total_tokens")
	if models := event.Get("stats.models|@keys").Array(); len(models) > 0 {
		g.Model = models[len(models)-1].Str
	}
	switch {
	case event.Get("error.type").Str == "FatalTurnLimitedError":
		g.OutOfTurns = true
	case event.Get("status").Str != "success":
		g.problem = cmp.Or(event.Get("error.message").Str, g.problem, "it reported an error")
	}
}

func (g *gemini) finish(exitCode int, stderr string) {
	g.flushWords()
	if exitCode == geminiAuthExit {
		g.fail(http.StatusUnauthorized, "%s", cmp.Or(g.problem, strings.TrimSpace(stderr)))
	}
	if len(g.job.Servers) > 0 && strings.Contains(stderr, "MCP issues detected") {
		g.fail(0, "it could not connect to one of the case's MCP servers")
	}
	if g.problem == "" {
		return
	}
	status := 0
	// The exit code is the API's status, cut to a byte. A wrong key is a 400.
	for _, known := range []int{http.StatusUnauthorized, http.StatusForbidden, http.StatusTooManyRequests} {
		if exitCode == known || exitCode == known%256 {
			status = known
		}
	}
	if strings.Contains(g.problem, "API key not valid") {
		status = http.StatusUnauthorized
	}
	g.fail(status, "%s", g.problem)
}
