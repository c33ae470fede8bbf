package transcript

import (
	"path"
	"slices"
	"strings"
)

// The neutral tool names, beside those of MCP tools.
const (
	Shell     = "shell"
	Read      = "read"
	Write     = "write"
	Edit      = "edit"
	Search    = "search"
	SkillTool = "skill"
	mcpPrefix = "mcp__"
)

// NeutralNames lists the names that mean the same on every host.
func NeutralNames() []string { return []string{Shell, Read, Write, Edit, Search, SkillTool} }

// Neutral returns the neutral name of a host's tool, or the name itself if there is none.
func Neutral(native string) string {
	switch strings.ToLower(native) {
	case Shell, "bash", "powershell", "run_shell_command", "command_execution", "exec_command":
		return Shell
	case Read, "read_file", "read_many_files":
		return Read
	case Write, "write_file":
		return Write
	case Edit, "notebookedit", "replace", "file_change", "apply_patch":
		return Edit
	case Search, "glob", "grep", "grep_search", "list", "list_directory":
		return Search
	case SkillTool, "activate_skill":
		return SkillTool
	}
	return native
}

// MCPName returns the neutral name of a server's tool.
func MCPName(server, tool string) string { return mcpPrefix + server + "__" + tool }

// IsMCP reports whether a name is that of an MCP tool.
func IsMCP(name string) bool { return strings.HasPrefix(name, mcpPrefix) }

// Uses reports whether the step is a use of the tool that a spec names: by its neutral
// name, by any host's name for it, or by a pattern with *. Loading a skill uses "skill".
func (s Step) Uses(tool string) bool {
	neutral := Neutral(tool)
	switch {
	case s.Kind == Skill:
		return neutral == SkillTool
	case s.Kind != Tool:
		return false
	case neutral == s.Name && neutral != Search: // Glob is not Grep
		return true
	}
	return slices.ContainsFunc([]string{s.Name, s.Native}, func(name string) bool {
		matched, _ := path.Match(tool, name)
		return matched || strings.EqualFold(tool, name)
	})
}

// Find returns the index of the first step from start on that uses the tool, or -1.
// A skill that a call has just loaded is not a second use.
func (t *Transcript) Find(tool string, start int) int {
	for i := start; i < len(t.Steps); i++ {
		isEcho := t.Steps[i].Kind == Skill && i > 0 && t.Steps[i-1].Kind == Tool && t.Steps[i-1].Name == SkillTool
		if !isEcho && t.Steps[i].Uses(tool) {
			return i
		}
	}
	return -1
}
