// Package scripted is a stand-in model for tests. It speaks the protocols of the
// four agent programs and replies from a script, so the real programs run with no key.
package scripted

import (
	"fmt"
	"slices"
	"strings"
)

// Model is the name that the server gives itself, so that its output is labelled.
const Model = "scripted-model"

// Script is a list of rules. In text, a rule is a line `when PHRASE` and then a line per step:
//
//	skill NAME | shell COMMAND | read PATH | write PATH TEXT | mcp SERVER TOOL JSON | say TEXT
//	code JAVASCRIPT (for Codex, whose default model calls its tools from scripts)
//	stall (no reply until the program hangs up, so that a late signal cannot race with the next step)
//
// A line `refuse STATUS TIMES` first turns that many requests away. In a step, {{output}}
// stands for the last tool's output.
type Script []rule

type rule struct {
	phrase           string
	status, refusals int
	steps            []step
}

type step struct{ verb, rest string }

// Parse reads a script's text.
func Parse(text string) (Script, error) {
	var script Script
	for line := range strings.Lines(text) {
		verb, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch {
		case verb == "" || verb == "#":
		case verb == "when":
			script = append(script, rule{phrase: rest})
		case len(script) == 0:
			return nil, fmt.Errorf("%q comes before any when", line)
		case verb == "refuse":
			last := &script[len(script)-1]
			if _, err := fmt.Sscan(rest, &last.status, &last.refusals); err != nil {
				return nil, fmt.Errorf("%q: %w", line, err)
			}
		case slices.Contains([]string{"skill", "shell", "read", "write", "mcp", "code", "say", "stall"}, verb):
			last := &script[len(script)-1]
			last.steps = append(last.steps, step{verb, rest})
		default:
			return nil, fmt.Errorf("unknown step %q", line)
		}
	}
	return script, nil
}

// message is what matters of a conversation's entry: a user's words, or a tool's output.
type message struct {
	text       string
	isToolDone bool
}

// next finds the rule for the latest prompt that has one, and the step that is due.
// It keeps no state, so trials may run side by side.
func (s Script) next(conversation []message) (*rule, step) {
	done, output := 0, ""
	for _, entry := range slices.Backward(conversation) {
		if entry.isToolDone {
			if done++; done == 1 {
				output = entry.text
			}
			continue
		}
		for i := range s {
			if rule := &s[i]; strings.Contains(entry.text, rule.phrase) {
				return rule, rule.step(done, output)
			}
		}
	}
	return &rule{}, step{"say", "The script has no rule for this prompt."}
}

// step repeats the last one for ever, which is how a script loops.
func (r *rule) step(done int, output string) step {
	if len(r.steps) == 0 {
		return step{"say", "The rule has no steps."}
	}
	due := r.steps[min(done, len(r.steps)-1)]
	due.rest = strings.ReplaceAll(due.rest, "{{output}}", strings.TrimSpace(output))
	return due
}
