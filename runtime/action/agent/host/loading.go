package host

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"skilltest/dsl/skill"
	"skilltest/runtime/action/agent/transcript"
)

// noticeSkill notes any skill that an answered call loaded.
func (s *session) noticeSkill(call transcript.Step) {
	input := gjson.ParseBytes(call.Input)
	switch call.Name {
	case transcript.SkillTool:
		name := strings.TrimPrefix(input.Get("skill").Str+input.Get("name").Str, "/")
		if !call.Error {
			s.load(name)
		} else if s.installed(name) != nil {
			s.fail(0, "it could not load the skill %s: %s", name, call.Text)
		}
	case transcript.Read:
		read := filepath.ToSlash(input.Get("file_path").Str + input.Get("filePath").Str)
		for _, installed := range s.job.Skills {
			if !call.Error && strings.HasSuffix(read, s.host.Kind.SkillsDir+"/"+installed.Folder+"/"+filepath.Base(installed.File)) {
				s.load(installed.Name)
			}
		}
	case transcript.Shell:
		s.noticePrintedSkills(input.Get("command").Str, call.Text)
	}
}

// noticePrintedSkills goes by what a command printed, since there are many ways to read a file.
func (s *session) noticePrintedSkills(command, output string) {
	namesFile := strings.Contains(command, skill.FileName)
	for _, installed := range s.job.Skills {
		if showsFrontmatter(output, installed.RawFrontmatter) || namesFile && showsBody(output, installed.Body) {
			s.load(installed.Name)
		}
	}
	// A program with no tool for skills may have others than those installed.
	if rest, found := strings.CutPrefix(output, "---\nname: "); found && namesFile && slices.Contains(s.host.Kind.Unseen, transcript.Read) {
		if name, _, _ := strings.Cut(rest, "\n"); !s.Loaded(name) {
			s.load(strings.Trim(name, `"' `))
		}
	}
}

func showsFrontmatter(output, frontmatter string) bool {
	for line := range strings.Lines(frontmatter) {
		if !strings.Contains(output, strings.TrimSpace(line)) {
			return false
		}
	}
	return strings.TrimSpace(frontmatter) != "" && strings.Count(output, "---") >= 2
}

// showsBody reports whether the output has a line of the instructions that could hardly be there by chance.
func showsBody(output, body string) bool {
	const distinctive = 20 // bytes
	for line := range strings.Lines(body) {
		if line = strings.TrimSpace(line); len(line) >= distinctive && strings.Contains(output, line) {
			return true
		}
	}
	return false
}

func (s *session) installed(name string) *Skill {
	at := slices.IndexFunc(s.job.Skills, func(k Skill) bool { return strings.EqualFold(k.Name, name) || strings.EqualFold(k.Folder, name) })
	if at < 0 {
		return nil
	}
	return &s.job.Skills[at]
}

func (s *session) load(name string) {
	if installed := s.installed(name); installed != nil {
		name = installed.Name
	}
	s.Add(transcript.Step{Kind: transcript.Skill, Name: name})
	s.reached = s.reached || name != "" && name == s.job.StopAt
}
