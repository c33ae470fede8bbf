package depend

import (
	"strings"
	"unicode"

	"skilltest/dsl/skill"
)

// Permission is an entry of allowed-tools, such as Read or Bash(gh api:*).
type Permission string

// AllowedTools reads allowed-tools as a list, or separated by commas or spaces.
func AllowedTools(s *skill.Skill) []Permission {
	items, isList := s.Frontmatter["allowed-tools"].([]any)
	if !isList {
		items = []any{s.Text("allowed-tools")}
	}
	var all []Permission
	for _, item := range items {
		text, _ := item.(string)
		start, depth := 0, 0
		for i, r := range text + " " {
			switch {
			case r == '(':
				depth++
			case r == ')':
				depth--
			case depth <= 0 && (unicode.IsSpace(r) || strings.ContainsRune(",，、", r)), i == len(text):
				if entry := strings.Trim(text[start:i], `[]"'`); entry != "" {
					all = append(all, Permission(entry))
				}
				start = i + len(string(r))
			}
		}
	}
	return all
}

// Tool is the tool's name, without what is in parentheses.
func (p Permission) Tool() string {
	tool, _, _ := strings.Cut(string(p), "(")
	return tool
}

// Command returns the pattern of a Bash(pattern) entry.
func (p Permission) Command() (pattern string, ok bool) {
	pattern, ok = strings.CutPrefix(string(p), "Bash(")
	return strings.TrimSuffix(pattern, ")"), ok
}
