// Package transcript is what an agent did, in the same terms for every host.
package transcript

import (
	"encoding/json"
	"slices"

	"skilltest/runtime/result"
)

// Transcript is one trial's conversation.
type Transcript struct {
	Program string `json:"program,omitempty"` // with its version, where the host tells it
	Model   string `json:"model,omitempty"`
	Steps   []Step `json:"steps"`
	// Turns counts the model's replies. OutOfTurns is set if the limit ended the run.
	Turns      int  `json:"turns"`
	OutOfTurns bool `json:"out_of_turns,omitempty"`
	// TextOnly is set where the host reports nothing but its answers.
	TextOnly bool `json:"text_only,omitempty"`
	result.Usage
}

// Kind says what a step is.
type Kind string

// The kinds of step.
const (
	Prompt Kind = "prompt"
	Text   Kind = "text"  // words of the agent
	Tool   Kind = "tool"  // a call, whether or not it worked
	Skill  Kind = "skill" // a skill's instructions reached the model
)

// Step is one event.
type Step struct {
	Kind   Kind            `json:"kind"`
	Name   string          `json:"name,omitempty"`   // a skill's, or a tool's neutral name
	Native string          `json:"native,omitempty"` // the host's own name for the tool
	Input  json.RawMessage `json:"input,omitempty"`
	Text   string          `json:"text,omitempty"` // the words, or the tool's output
	Error  bool            `json:"error,omitempty"`
}

// Add appends a step and returns its index.
func (t *Transcript) Add(step Step) int {
	t.Steps = append(t.Steps, step)
	return len(t.Steps) - 1
}

// Skills returns the skills that loaded, each once, in order.
func (t *Transcript) Skills() []string {
	names, seen := []string{}, map[string]bool{}
	for _, step := range t.Steps {
		if step.Kind == Skill && !seen[step.Name] {
			names, seen[step.Name] = append(names, step.Name), true
		}
	}
	return names
}

// Loaded reports whether that skill loaded.
func (t *Transcript) Loaded(skill string) bool {
	return slices.ContainsFunc(t.Steps, func(s Step) bool { return s.Kind == Skill && s.Name == skill })
}

// Tools returns the neutral name of each call, in order.
func (t *Transcript) Tools() []string {
	names := []string{}
	for _, step := range t.Steps {
		if step.Kind == Tool {
			names = append(names, step.Name)
		}
	}
	return names
}

// Answers returns the agent's last words after each prompt.
func (t *Transcript) Answers() []string {
	answers := []string{}
	for _, step := range t.Steps {
		switch {
		case step.Kind == Prompt, step.Kind == Text && len(answers) == 0:
			answers = append(answers, "")
		}
		if step.Kind == Text {
			answers[len(answers)-1] = step.Text
		}
	}
	return answers
}

// Answer returns the last of Answers.
func (t *Transcript) Answer() string {
	if answers := t.Answers(); len(answers) > 0 {
		return answers[len(answers)-1]
	}
	return ""
}
