package audit

import (
	"path"
	"slices"
	"strings"

	"skilltest/cmd/skilltest/internal/audit/depend"
	"skilltest/cmd/skilltest/internal/audit/prose"
	"skilltest/dsl/skill"
)

// builtinTool finds an instruction to use a host's tool. Most are named by ordinary words, so "tool" must follow.
var builtinTool = prose.Pattern("(?:[Uu]se|[Uu]sing|[Cc]all|with|via|使用|用|调用|通过) ?(?:the )?[`*]*" +
	"(?:(Bash|Read|Write|Edit|Glob|Grep|NotebookEdit)(?:`|[`*]* ?(?:tool|工具))|(WebFetch|WebSearch))")

// checkAllowedTools applies only where the author has written the list.
func (a *Skill) checkAllowedTools(s *skill.Skill, survey *depend.Survey) {
	allowed := depend.AllowedTools(s)
	if len(allowed) == 0 || slices.Contains(allowed, "*") {
		return
	}
	reported := map[string]bool{}
	for _, use := range append(builtinUses(s), survey.Uses...) {
		if reported[use.Name] || slices.ContainsFunc(allowed, func(p depend.Permission) bool { return permits(p, use) }) {
			continue
		}
		reported[use.Name] = true
		entry := use.Name
		if use.Kind == depend.Program {
			entry = "Bash(" + use.Name + ":*)"
		}
		a.note(Advice, "tool-not-allowed", use.Line, "%s is used, but allowed-tools does not permit it; add %s", use.Name, entry)
	}
}

func builtinUses(s *skill.Skill) []depend.Use {
	var uses []depend.Use
	for block := range prose.Blocks(s.Body, s.BodyLine) {
		if block.Code || !slices.ContainsFunc([]string{"Bash", "Read", "Write", "Edit", "Glob", "Grep", "Web"}, func(name string) bool { return strings.Contains(block.Text, name) }) {
			continue
		}
		for _, at := range builtinTool().FindAllStringSubmatchIndex(block.Text, -1) {
			if before, _ := prose.Around(block.Text, at[0], at[1]); !depend.Denied(before) {
				uses = append(uses, depend.Use{Name: block.Text[max(at[2], at[4]):max(at[3], at[5])], Line: block.Line})
			}
		}
	}
	return uses
}

func permits(p depend.Permission, use depend.Use) bool {
	if use.Kind != depend.Program {
		matched, _ := path.Match(p.Tool(), use.Name) // a malformed pattern permits nothing
		return matched || strings.EqualFold(p.Tool(), use.Name) || strings.HasPrefix(use.Name, p.Tool()+"__")
	}
	pattern, narrowed := p.Command()
	if !narrowed {
		return prose.Set(" bash shell exec run_shell_command ").Has(strings.ToLower(p.Tool()))
	}
	// Only the words before the first wildcard are compared, as the command's other words may be blanks.
	prefix, _, _ := strings.Cut(pattern, "*")
	prefix, _, _ = strings.Cut(strings.TrimRight(prefix, ": "), "$")
	program, _, _ := strings.Cut(prefix, " ")
	return prefix == "" || strings.HasPrefix(use.Command, prefix) || program == use.Name && strings.ContainsAny(pattern, "/{$")
}
