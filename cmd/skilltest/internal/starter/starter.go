// Package starter drafts a skill's first tests from its description, triggers and scripts.
package starter

import (
	"path"
	"strings"

	"skilltest/cmd/skilltest/internal/audit/depend"
	"skilltest/cmd/skilltest/internal/audit/prose"
	"skilltest/cmd/skilltest/internal/audit/trigger"
	"skilltest/dsl/skill"
)

// Why each part is pending: what the author has to do.
const (
	rewordPhrases    = "Reword these as requests that users would make, then remove todo."
	writeRequests    = "Write each as a request that a user would make, then remove pending."
	writeNearMisses  = "Write requests that look alike but are for something else, then remove pending."
	writeTask        = "Write a real task and what its answer must hold, then remove pending."
	writeScriptCheck = "Give the script its arguments and say what it must print, then remove pending."
)

const (
	sampleRequest  = "A request that this skill is for"
	sampleNearMiss = "A request that is near this skill's subject, but not for it"
	// maxQueries keeps a skill with a long keyword list from costing that many model calls.
	maxQueries = 10
)

// Draft is what can be said about a skill's tests without running anything.
type Draft struct {
	description string
	phrases     []string   // can be asked as they are
	situations  []string   // must be put in a user's words first
	scripts     [][]string // commands, from the tests folder
}

// New drafts tests for a skill.
func New(s *skill.Skill) *Draft {
	d := &Draft{description: strings.Join(strings.Fields(s.Description), " ")}
	for _, t := range trigger.Of(s) {
		switch {
		case strings.HasPrefix(t.Text, "/"): // a host runs a slash command without asking the model
		case t.Kind == trigger.Phrase && !t.HasPlaceholder():
			d.phrases = append(d.phrases, t.Text)
		default:
			d.situations = append(d.situations, t.Text)
		}
	}
	if len(d.phrases)+len(d.situations) == 0 {
		d.situations = []string{sampleRequest}
	}
	d.phrases = d.phrases[:min(len(d.phrases), maxQueries)]
	d.situations = d.situations[:min(len(d.situations), maxQueries)]
	survey := depend.Scan(s, nil)
	for _, file := range survey.Files {
		if depend.IsScript(file) && isEntryPoint(s, file, survey.Texts[file]) {
			d.scripts = append(d.scripts, command(file, survey.Texts[file]))
		}
	}
	return d
}

// isEntryPoint tells a script that is run from a module that others import.
func isEntryPoint(s *skill.Skill, file, text string) bool {
	base := path.Base(file)
	return prose.HasWord(s.Body, base) ||
		path.Dir(file) == "scripts" && base[0] != '_' && (strings.HasPrefix(text, "#!") || strings.Contains(text, "__main__"))
}

func command(file, text string) []string {
	if interpreter := depend.Interpreter(file, text); interpreter == "uv" {
		return []string{"uv", "run", "../" + file}
	} else if interpreter != "" {
		return []string{interpreter, "../" + file}
	}
	return []string{"../" + file}
}

func (d *Draft) task() string {
	if d.description == "" {
		return "A real task for this skill"
	}
	return "A real task for this skill: " + prose.Sentences(d.description)[0]
}
