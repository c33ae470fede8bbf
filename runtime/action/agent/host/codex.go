package host

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func codexKind() Kind {
	return Kind{
		Name: "codex", Program: "codex", SkillsDir: ".agents/skills", open: openCodex,
		NoCost: true, Unseen: []string{"read", "search"},
		sandbox:     sandboxNeeds{programs: []string{"bwrap"}, always: true},
		mayPassOver: wrongFileName,
		userChoices: givenCodexConfig,
		login:       []string{"CODEX_API_KEY", "OPENAI_API_KEY", "OPENAI_BASE_URL", "OPENAI_ORGANIZATION", "OPENAI_PROJECT"},
	}
}

type codex struct {
	*session
	overrides  []string // arguments
	promptAt   int      // the step of the present prompt
	loggedSize int      // of the session's log before the present prompt
}

func openCodex(s *session) (driver, error) {
	c := &codex{session: s}
	if err := s.isolate(s.scratch("tmp")); err != nil {
		return nil, err
	}
	// Only an empty home keeps the user's skills and AGENTS.md out; --ignore-user-config does not.
	home := s.scratch("home", ".codex")
	s.fixed["CODEX_HOME"] = home
	hasLogin, err := shareLogin(userDir(s.host.Env, "CODEX_HOME", ".codex"), home, "auth.json")
	if err != nil {
		return nil, err
	}
	if key := cmp.Or(s.env["CODEX_API_KEY"], s.env["OPENAI_API_KEY"]); key != "" && (!hasLogin || s.env["OPENAI_BASE_URL"] != "") {
		s.env["CODEX_API_KEY"] = key
	}
	config, file := c.config(), givenCodexConfig(s.host.Env)
	if file == "" {
		file = strings.Join(tomlPairs(config), "\n") + "\n"
	} else {
		for _, key := range slices.Sorted(maps.Keys(config)) {
			c.overrides = append(c.overrides, "--config", key+"="+tomlValue(config[key]))
		}
	}
	return c, writePrivate(filepath.Join(home, "config.toml"), file)
}

// givenCodexConfig reads the settings in a folder that the host's env names. The user's own are never used.
func givenCodexConfig(env map[string]string) string {
	dir := givenDir(env, "CODEX_HOME", ".codex")
	if dir == "" {
		return ""
	}
	data, _ := os.ReadFile(filepath.Join(dir, "config.toml"))
	return string(data)
}

func (c *codex) config() object {
	features := object{"unbounded_connection_retries": false, "apps": false, "plugins": false}
	config := object{
		"approval_policy": "never", "check_for_update_on_startup": false, "web_search": "disabled",
		"analytics": object{"enabled": false}, "skills": object{"bundled": object{"enabled": false}},
		"features": features, "mcp_servers": c.servers(),
		"shell_environment_policy": object{"exclude": append([]string{}, c.loginSecrets()...)},
	}
	if c.job.Access == NoTools {
		maps.Copy(features, object{"shell_tool": false, "view_image": false, "multi_agent": false, "image_generation": false})
	}
	if c.host.Sandbox || c.job.Access == NoTools {
		config["default_permissions"], config["permissions"] = "trial", object{"trial": c.permissions()}
	} else {
		config["sandbox_mode"] = "danger-full-access"
	}
	if c.host.Model != "" {
		config["model"] = c.host.Model
	}
	if url := c.env["OPENAI_BASE_URL"]; url != "" {
		provider := object{"name": "gateway", "base_url": url, "wire_api": "responses", "request_max_retries": 2, "stream_max_retries": 1}
		if c.env["CODEX_API_KEY"] != "" {
			provider["env_key"] = "CODEX_API_KEY"
		}
		config["model_provider"], config["model_providers"] = "gateway", object{"gateway": provider}
	}
	return config
}

func (c *codex) permissions() object {
	files := object{":root": "read"}
	if c.job.Access == Full {
		files[c.job.Workspace.Dir], files[c.scratch("tmp")] = "write", "write"
	}
	for _, path := range c.hidden(filepath.Join(userDir(c.host.Env, "CODEX_HOME", ".codex"), "auth.json")) {
		files[path] = "deny"
	}
	return object{"filesystem": files, "network": object{"enabled": c.job.Access == Full && len(c.job.Network) > 0}}
}

func (c *codex) servers() object {
	entries := object{}
	for _, server := range c.job.Servers {
		entry := object{"required": true, "default_tools_approval_mode": "approve"}
		if server.URL != "" {
			entry["url"], entry["http_headers"] = server.URL, server.Headers
		} else {
			argv := serverCommand(server)
			entry["command"], entry["args"], entry["env"] = argv[0], argv[1:], server.Env
		}
		entries[server.Name] = entry
	}
	return entries
}

func (c *codex) invoke(prompt string) (args []string, stdin string) {
	c.promptAt = len(c.Steps) - 1
	args = append([]string{"exec", "--json", "--skip-git-repo-check", "--ignore-rules"}, c.overrides...)
	if c.id != "" {
		args = append(args, "resume", c.id)
	}
	return append(args, "-"), prompt
}

func tomlPairs[V any](table map[string]V) (pairs []string) {
	for _, key := range slices.Sorted(maps.Keys(table)) {
		pairs = append(pairs, encode(key)+" = "+tomlValue(table[key]))
	}
	return pairs
}

// tomlValue spells strings, numbers, booleans and their lists as JSON does, which TOML shares.
func tomlValue(value any) string {
	switch table := value.(type) {
	case object:
		return "{" + strings.Join(tomlPairs(table), ", ") + "}"
	case map[string]string:
		return "{" + strings.Join(tomlPairs(table), ", ") + "}"
	}
	return encode(value)
}
