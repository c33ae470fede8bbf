package host

import (
	"fmt"
	"path/filepath"

	"skilltest/dsl/skill"
)

// vouchForSkill keeps a skill that the program never saw from counting as one that the model did not choose.
func (s *session) vouchForSkill() error {
	for _, installed := range s.job.Skills {
		if !installed.UnderTest || s.host.Kind.mayPassOver == nil || s.Loaded(installed.Name) {
			continue
		}
		if flaw := s.host.Kind.mayPassOver(installed.Skill); flaw != "" {
			return fmt.Errorf("it may never have found the skill %s: %s", installed.Name, flaw)
		}
	}
	return nil
}

func wrongFileName(s *skill.Skill) string {
	if name := filepath.Base(s.File); name != skill.FileName {
		return fmt.Sprintf("its file is named %s, not %s", name, skill.FileName)
	}
	return ""
}

func missingField(s *skill.Skill) string {
	for _, field := range []string{"name", "description"} {
		if s.Text(field) == "" {
			return "its frontmatter has no " + field
		}
	}
	return wrongFileName(s)
}

func anyFlaw(s *skill.Skill) string {
	if len(s.Problems) > 0 {
		return s.Problems[0].Message
	}
	return missingField(s)
}
