package host

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"
)

const opencodeSettings = "OPENCODE_CONFIG_CONTENT"

func opencodeKind() Kind {
	return Kind{
		Name: "opencode", Program: "opencode", SkillsDir: ".agents/skills", open: openOpencode,
		sandbox:     sandboxNeeds{none: true},
		mayPassOver: anyFlaw,
		userChoices: func(login map[string]string) string { return encode(opencodeModels(login)) },
		login: []string{
			"OPENCODE_API_KEY", "OPENCODE_CONFIG", "ANTHROPIC_API_KEY", "OPENAI_API_KEY", "OPENROUTER_API_KEY",
			"GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY",
		},
	}
}

type opencode struct {
	*session
	lastError string // of a call
}

func openOpencode(s *session) (driver, error) {
	o := &opencode{session: s}
	if err := s.isolate(s.scratch("tmp")); err != nil {
		return nil, err
	}
	config := opencodeModels(s.host.Login())
	if given := s.host.Env[opencodeSettings]; given != "" {
		if err := json.Unmarshal(pretty.Spec([]byte(given)), &config); err != nil || config == nil {
			return nil, errors.New(opencodeSettings + " is not a JSON object")
		}
	}
	maps.Copy(config, object{"autoupdate": false, "share": "disabled", "snapshot": false, "permission": o.permissions(), "mcp": o.servers()})
	delete(s.env, "OPENCODE_CONFIG")
	s.fixed[opencodeSettings] = encode(config)
	s.env["OPENCODE_DISABLE_AUTOUPDATE"], s.env["OPENCODE_DISABLE_LSP_DOWNLOAD"] = "1", "1"
	users := filepath.Join(userDir(s.host.Env, "XDG_DATA_HOME", ".local", "share"), "opencode")
	_, err := shareLogin(users, s.scratch("home", ".local", "share", "opencode"), "auth.json")
	return o, err
}

// opencodeModels gives the only settings of the user's that are kept: those that reach a model.
func opencodeModels(env map[string]string) object {
	dir := filepath.Join(userDir(env, "XDG_CONFIG_HOME", ".config"), "opencode")
	kept := object{}
	for _, file := range []string{filepath.Join(dir, "opencode.json"), filepath.Join(dir, "opencode.jsonc"), env["OPENCODE_CONFIG"]} {
		for _, key := range []string{"provider", "model"} {
			if value := userSetting(file, key); json.Valid([]byte(value.Raw)) {
				kept[key] = json.RawMessage(value.Raw)
			}
		}
	}
	return kept
}

// permissions denies and never asks, since a question would end the run. The last rule that matches wins.
func (o *opencode) permissions() object {
	rules := object{"*": "deny"}
	reading := []string{"read", "glob", "grep", "list"}
	for _, tool := range [...][]string{Full: append(reading, "bash", "edit", "todowrite"), ReadOnly: reading, NoTools: nil}[o.job.Access] {
		rules[tool] = "allow"
	}
	if o.job.Access != NoTools {
		rules["skill"] = object{"*": "allow", "customize-opencode": "deny"} // it comes with the program
	}
	for _, server := range o.job.Servers {
		rules[server.Name+"_*"] = "allow"
	}
	return rules
}

func (o *opencode) servers() object {
	entries := object{}
	for _, server := range o.job.Servers {
		if server.URL != "" {
			entries[server.Name] = object{"type": "remote", "url": server.URL, "headers": orEmpty(server.Headers), "oauth": false}
		} else {
			entries[server.Name] = object{"type": "local", "command": serverCommand(server), "environment": orEmpty(server.Env)}
		}
	}
	return entries
}

func (o *opencode) invoke(prompt string) (args []string, stdin string) {
	args = []string{"run", "--format", "json", "--pure", "--print-logs", "--log-level", "WARN"}
	args = append(args, "--title", "skilltest") // or it asks the model for one
	if o.host.Model != "" {
		args = append(args, "--model", o.host.Model)
	}
	if o.id != "" {
		args = append(args, "--session", o.id)
	}
	return args, prompt
}

func (o *opencode) decode(event gjson.Result) {
	o.id = cmp.Or(o.id, event.Get("sessionID").Str)
	switch part := event.Get("part"); event.Get("type").Str {
	case "step_start":
		o.ended, o.lastError = false, ""
		o.patient = o.nextTurn()
	case "text":
		o.say(part.Get("text").Str)
	case "tool_use":
		native, state := part.Get("tool").Str, part.Get("state")
		o.lastError = state.Get("error").Str
		o.call("", native, o.toolName(native, ""), state.Get("input").Raw)
		o.answer("", state.Get("output").Str+o.lastError, state.Get("status").Str != "completed" || state.Get("metadata.exit").Int() != 0)
	case "step_finish":
		// There is no closing event: the run is done when the model stops by itself.
		o.ended, o.patient = part.Get("reason").Str == "stop", false
		o.addTokens(part.Get("tokens"), "input", "output", "reasoning", "cache.read", "cache.write")
		if cost := part.Get("cost"); cost.Num > 0 { // it is 0 where opencode knows no price
			o.addCost(cost)
		}
	case "error":
		failure := event.Get("error")
		status := int(failure.Get("data.statusCode").Int())
		if failure.Get("name").Str == "ProviderAuthError" {
			status = http.StatusUnauthorized
		}
		o.fail(status, "%s", cmp.Or(failure.Get("data.message").Str, failure.Get("name").Str))
	}
}

func (o *opencode) finish(exitCode int, stderr string) {
	for _, server := range o.job.Servers {
		if strings.Contains(stderr, `message="server unavailable" key=`+server.Name+" ") {
			o.fail(0, "it could not connect to the MCP server %s", server.Name)
		}
	}
	if exitCode == 0 && !o.ended && !o.isOver() && o.lastError != "" {
		o.fail(0, "a denied call stopped the run: %s", o.lastError)
	}
}
