package host

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"skilltest/runtime/action/mcp"
)

func claudeKind() Kind {
	return Kind{
		Name: "claude-code", Program: "claude", SkillsDir: ".claude/skills", open: openClaude,
		sandbox:     sandboxNeeds{programs: []string{"bwrap", "socat"}},
		mayPassOver: wrongFileName,
		userChoices: func(login map[string]string) string {
			return userSetting(claudeFile(login, "settings.json"), "env").Raw
		},
		login: []string{"ANTHROPIC_*", "CLAUDE_CODE_OAUTH_TOKEN", "CLAUDE_CODE_USE_*", "CLAUDE_CODE_CLIENT_*"},
	}
}

type claude struct {
	*session
	args        []string
	lastMessage string
}

func openClaude(s *session) (driver, error) {
	c := &claude{session: s}
	if err := s.isolate(s.scratch("tmp")); err != nil {
		return nil, err
	}
	settings := object{"skillOverrides": c.withoutBundledSkills()}
	c.keepLogin(settings)
	maps.Copy(s.env, map[string]string{
		"CLAUDE_CODE_DISABLE_AUTO_MEMORY": "1", "CLAUDE_CODE_DISABLE_CLAUDE_MDS": "1",
		"CLAUDE_CODE_DISABLE_BUNDLED_SKILLS": "1", "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS": "1",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "CLAUDE_CODE_MAX_RETRIES": "2",
	})
	if s.job.StopAt != "" {
		settings["hooks"], s.patient = object{"PostToolUse": s.stopHook("Skill", "skill")}, true
	}
	var err error
	if s.host.Sandbox && s.job.Access == Full {
		settings["sandbox"], err = c.sandbox()
	}
	c.args = c.arguments()
	return c, errors.Join(err,
		writePrivate(s.scratch("settings.json"), encode(settings)),
		writePrivate(s.scratch("mcp.json"), mcpConfig(s.job.Servers)))
}

// withoutBundledSkills turns off the two that the environment variable leaves on.
func (c *claude) withoutBundledSkills() object {
	overrides := object{}
	for _, name := range []string{"doctor", "plugin-authoring"} {
		if c.installed(name) == nil {
			overrides[name] = "off"
		}
	}
	return overrides
}

// keepLogin leaves Claude Code the user's home only where their login lives there.
// The flags keep their skills, hooks, memory and servers out either way.
func (c *claude) keepLogin(settings object) {
	if c.env["ANTHROPIC_API_KEY"]+c.env["ANTHROPIC_AUTH_TOKEN"]+c.env["CLAUDE_CODE_OAUTH_TOKEN"] != "" {
		return
	}
	file := claudeFile(c.host.Env, "settings.json")
	if helper := userSetting(file, "apiKeyHelper"); helper.Str != "" {
		settings["apiKeyHelper"] = helper.Str
	}
	for name, value := range userSetting(file, "env").ForEach {
		if _, given := c.env[name.Str]; !given && matchesAny(name.Str, slices.Concat(c.host.Kind.login, cloudLogin())) {
			c.env[name.Str] = value.String()
		}
	}
	maps.Copy(c.env, inherited([]string{homeVariable(), "CLAUDE_CONFIG_DIR"}))
	if c.env["CLAUDE_CODE_USE_BEDROCK"]+c.env["CLAUDE_CODE_USE_VERTEX"] != "" {
		maps.Copy(c.env, inherited(cloudLogin()))
	}
}

func claudeFile(env map[string]string, name string) string {
	return filepath.Join(userDir(env, "CLAUDE_CONFIG_DIR", ".claude"), name)
}

func cloudLogin() []string {
	return []string{"AWS_*", "CLOUD_ML_REGION", "GOOGLE_APPLICATION_CREDENTIALS"}
}

func (c *claude) arguments() []string {
	tools := [...]string{Full: "Bash,Read,Write,Edit,NotebookEdit,Glob,Grep,Skill,Task", ReadOnly: "Read,Glob,Grep,Skill", NoTools: ""}
	allowed := []string{"Bash", "Skill"}
	for _, server := range c.job.Servers {
		allowed = append(allowed, "mcp__"+server.Name)
	}
	args := []string{
		"--print", "--verbose", "--output-format", "stream-json",
		"--input-format", "stream-json", "--replay-user-messages", // so that /name shows
		"--setting-sources", "project", "--settings", c.scratch("settings.json"),
		"--strict-mcp-config", "--mcp-config", c.scratch("mcp.json"),
		"--permission-mode", "acceptEdits", "--permission-prompts", "none",
		"--tools=" + tools[c.job.Access], "--allowedTools=" + strings.Join(allowed, ","),
	}
	if c.host.Model != "" {
		args = append(args, "--model", c.host.Model)
	}
	if c.job.MaxTurns > 0 {
		args = append(args, "--max-turns", strconv.Itoa(c.job.MaxTurns))
	}
	if c.job.MaxCost > 0 {
		args = append(args, "--max-budget-usd", strconv.FormatFloat(c.job.MaxCost, 'f', -1, 64))
	}
	if len(c.job.Prompts) == 1 {
		args = append(args, "--no-session-persistence")
	}
	return args
}

func (c *claude) invoke(prompt string) (args []string, stdin string) {
	args = c.args
	if c.id != "" {
		args = append(slices.Clip(args), "--resume", c.id)
	}
	return args, encode(object{"type": "user", "message": object{"role": "user", "content": prompt}}) + "\n"
}

func (*claude) finish(int, string) {}

// mcpConfig writes the mcpServers file that Claude Code, and many a program after it, reads.
func mcpConfig(servers []mcp.Endpoint) string {
	entries := object{}
	for _, server := range servers {
		if server.URL != "" {
			entries[server.Name] = object{"type": "http", "url": server.URL, "headers": orEmpty(server.Headers)}
			continue
		}
		argv := serverCommand(server)
		entries[server.Name] = object{"command": argv[0], "args": argv[1:], "env": orEmpty(server.Env)}
	}
	return encode(object{"mcpServers": entries})
}
