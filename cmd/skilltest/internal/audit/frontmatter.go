package audit

import (
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"skilltest/cmd/skilltest/internal/audit/trigger"
	"skilltest/dsl/skill"
)

// The specification's limits, in characters.
const (
	maxName          = 64
	maxDescription   = 1024
	maxCompatibility = 500
)

func (a *Skill) checkFrontmatter(s *skill.Skill) {
	for _, problem := range s.Problems {
		a.note(Error, string(problem.Kind), problem.Line, "%s", problem.Message)
	}
	if !s.HasFrontmatter || !a.Loads && len(s.Frontmatter) == 0 {
		return
	}
	if a.checkRequired(s, "name") {
		a.checkName(s)
	}
	if a.checkRequired(s, "description") {
		a.checkDescription(s)
	}
	a.checkLength(s, "name", maxName)
	a.checkLength(s, "description", maxDescription)
	a.checkLength(s, "compatibility", maxCompatibility)
	if _, isMap := s.Frontmatter["metadata"].(map[string]any); !isMap && s.Frontmatter["metadata"] != nil && a.Loads {
		a.note(Advice, "field-type", s.KeyLines["metadata"], "metadata must be a mapping of keys to values")
	}
	for _, key := range []string{"allowed_tools", "allowedTools"} {
		if line, present := s.KeyLines[key]; present {
			a.note(Advice, "misspelt-field", line, "hosts ignore %s; write allowed-tools", key)
		}
	}
}

func (a *Skill) checkRequired(s *skill.Skill, key string) bool {
	switch s.Frontmatter[key].(type) {
	case []any, map[string]any:
		a.note(Error, "field-type", s.KeyLines[key], "%s must be text; put it in quotes", key)
	default:
		if s.Text(key) != "" {
			return true
		}
		a.note(Error, "no-"+key, s.KeyLines[key], "the frontmatter has no %s", key)
	}
	return false
}

func (a *Skill) checkLength(s *skill.Skill, key string, limit int) {
	if length := utf8.RuneCountInString(s.Text(key)); length > limit {
		a.note(Advice, key+"-length", s.KeyLines[key], "%s has %d characters; the limit is %d, and a strict host refuses the skill", key, length, limit)
	}
}

func (a *Skill) checkName(s *skill.Skill) {
	line := s.KeyLines["name"]
	foreign := func(r rune) bool {
		return r != '-' && !unicode.IsDigit(r) && (!unicode.IsLetter(r) || unicode.IsUpper(r))
	}
	if strings.ContainsFunc(s.Name, foreign) || strings.Contains("-"+s.Name+"-", "--") {
		a.note(Advice, "name-format", line, "the name %q may have only lower-case letters, digits and single inner hyphens; a strict host refuses the skill", s.Name)
	}
	// macOS stores accented file names decomposed.
	if folder := filepath.Base(s.Dir); norm.NFC.String(folder) != norm.NFC.String(s.Name) {
		a.note(Advice, "name-folder", line, "the name %q is not the folder's, %q; a strict host refuses the skill", s.Name, folder)
	}
}

func (a *Skill) checkDescription(s *skill.Skill) {
	line := s.KeyLines["description"]
	if !trigger.SaysWhat(s.Description) {
		a.note(Advice, "description-what", line, "the description does not say what the skill does")
	}
	byHandOnly := s.Frontmatter["disable-model-invocation"] == true
	if !byHandOnly && s.Text("when_to_use") == "" && !trigger.SaysWhen(s.Description) {
		a.note(Advice, "description-when", line, `the description does not say when to use the skill, and hosts choose by it; add "Use when …"`)
	}
}
