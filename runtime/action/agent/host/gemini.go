package host

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"skilltest/runtime/action/agent/workspace"
)

func geminiKind() Kind {
	return Kind{
		Name: "gemini", Program: "gemini", SkillsDir: ".gemini/skills", open: openGemini, NoCost: true,
		sandbox:     sandboxNeeds{programs: []string{"bwrap"}},
		mayPassOver: missingField,
		login: []string{
			"GEMINI_API_KEY", "GEMINI_MODEL", "GOOGLE_API_KEY", "GOOGLE_GEMINI_BASE_URL", "GOOGLE_VERTEX_BASE_URL",
			"GOOGLE_GENAI_*", "GOOGLE_CLOUD_*", "GOOGLE_APPLICATION_CREDENTIALS",
		},
	}
}

type gemini struct {
	*session
	words   strings.Builder // of the reply that is streaming
	inReply bool
	problem string
}

func openGemini(s *session) (driver, error) {
	g := &gemini{session: s}
	// Its sandbox lets commands write nowhere but in the workspace.
	if err := s.isolate(filepath.Join(s.job.Workspace.Dir, workspace.HostScratch)); err != nil {
		return nil, err
	}
	s.fixed["GEMINI_CLI_HOME"], s.env["GEMINI_CLI_NO_RELAUNCH"] = s.scratch("home"), "true"
	users, own := filepath.Join(userDir(s.host.Env, "GEMINI_CLI_HOME"), ".gemini"), s.scratch("home", ".gemini")
	var err error
	for _, name := range []string{"oauth_creds.json", "google_accounts.json", ".env"} {
		_, failure := shareLogin(users, own, name)
		err = errors.Join(err, failure)
	}
	settings := g.settings(userSetting(filepath.Join(users, "settings.json"), "security.auth"))
	return g, errors.Join(err, writePrivate(filepath.Join(own, "settings.json"), encode(settings)))
}

func (g *gemini) settings(auth gjson.Result) object {
	security := object{
		"toolSandboxing": g.host.Sandbox && g.job.Access == Full,
		// Redaction goes by name and takes no exceptions, so it would hide a case's own tokens.
		"environmentVariableRedaction": object{"enabled": len(g.job.Env) == 0},
	}
	if g.env["GEMINI_API_KEY"] != "" {
		security["auth"] = object{"selectedType": "gemini-api-key"}
	} else if auth.IsObject() && json.Valid([]byte(auth.Raw)) {
		security["auth"] = json.RawMessage(auth.Raw)
	}
	reading := []string{"activate_skill", "read_file", "list_directory", "glob", "grep_search"}
	tools := [...][]string{Full: append(reading, "run_shell_command", "write_file", "replace"), ReadOnly: reading, NoTools: {}}
	allowed := tools[g.job.Access]
	for _, server := range g.job.Servers {
		allowed = append(allowed, "mcp_"+server.Name+"_*")
	}
	bundled := slices.DeleteFunc([]string{"antigravity-support", "skill-creator"}, func(name string) bool { return g.installed(name) != nil })
	settings := object{
		"security": security, "mcpServers": g.servers(),
		"general":      object{"enableAutoUpdate": false, "enableAutoUpdateNotification": false, "maxAttempts": 2},
		"privacy":      object{"usageStatisticsEnabled": false},
		"advanced":     object{"ignoreLocalEnv": true},
		"experimental": object{"enableAgents": false},
		"skills":       object{"disabled": bundled},
		"tools":        object{"core": allowed},
	}
	if g.job.MaxTurns > 0 {
		settings["model"] = object{"maxSessionTurns": g.job.MaxTurns}
	}
	if g.job.StopAt != "" {
		settings["hooks"], g.patient = object{"AfterTool": g.stopHook("activate_skill", "name")}, true
	}
	return settings
}

func (g *gemini) servers() object {
	entries := object{}
	for _, server := range g.job.Servers {
		if server.URL != "" {
			entries[server.Name] = object{"httpUrl": server.URL, "headers": orEmpty(server.Headers), "trust": true}
			continue
		}
		argv := serverCommand(server)
		entries[server.Name] = object{"command": argv[0], "args": argv[1:], "env": orEmpty(server.Env), "trust": true}
	}
	return entries
}

func (g *gemini) invoke(prompt string) (args []string, stdin string) {
	g.inReply = false
	// Any other mode asks about ordinary commands, and nobody is there to answer. This one opens the network.
	args = []string{"--output-format", "stream-json", "--skip-trust", "--approval-mode", "yolo"}
	if g.host.Model != "" {
		args = append(args, "--model", g.host.Model)
	}
	if g.id != "" {
		args = append(args, "--resume", g.id)
	}
	return args, prompt
}
