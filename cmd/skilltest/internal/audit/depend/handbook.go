package depend

import (
	"slices"
	"strings"

	"skilltest/cmd/skilltest/internal/audit/prose"
)

// A handbook is a long SKILL.md that shows a different program in section
// after section. They are a menu, of which a task needs one or two.
const (
	handbookLines    = 200
	handbookSections = 3
	// stapleSections is how many sections must use a program for a handbook to rest on it.
	stapleSections = 4

	mainPathCues = needCues + "|quick start|step|workflow|setup|步骤|流程|快速开始"
)

// shown records that a section of SKILL.md runs a program.
func (sc *scanner) shown(program, heading string) {
	if sc.sections[program] == nil {
		sc.sections[program] = map[string]bool{}
	}
	sc.sections[program][heading] = true
}

// excuseMenu leaves a handbook requiring only the programs that it is about.
func (sc *scanner) excuseMenu() {
	var menu []string
	sections := map[string]bool{}
	subject := strings.ToLower(sc.skill.Name + " " + sc.skill.Description)
	for program, headings := range sc.sections {
		if len(headings) >= stapleSections || prose.HasWord(subject, program) || isOnMainPath(headings) {
			continue
		}
		menu = append(menu, program)
		for heading := range headings {
			sections[heading] = true
		}
	}
	if min(len(menu), len(sections)) >= handbookSections && strings.Count(sc.skill.Body, "\n") >= handbookLines {
		for _, program := range menu {
			sc.excused[identity{Program, program}] = true
		}
	}
}

// excuseToolchains takes the build tools of several languages as a choice, which the user's project makes.
func (sc *scanner) excuseToolchains() {
	tools := slices.DeleteFunc(strings.Fields("bundle cargo composer dotnet go gradle mvn"), func(tool string) bool { return sc.sections[tool] == nil })
	for _, tool := range tools {
		if len(tools) > 1 {
			sc.excused[identity{Program, tool}] = true
		}
	}
}

func isOnMainPath(headings map[string]bool) bool {
	for heading := range headings {
		if heading == "" || mainPathCues.In(heading) {
			return true
		}
	}
	return false
}
