//go:build ignore

// This is a scripted stand-in for an agent: no model is involved. It runs the
// script that the installed skill names on the JSON in the prompt, and answers
// with what that prints. Its tokens are bytes divided by four, and its cost
// is those tokens at a made-up price.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
)

const dollarsPerToken = 0.000004

type event map[string]any

func main() {
	events, err := play()
	if err != nil {
		events = []event{{"type": "error", "message": err.Error()}}
	}
	for _, e := range append(events, event{"type": "end"}) {
		json.NewEncoder(os.Stdout).Encode(e)
	}
}

func play() ([]event, error) {
	prompt, err := io.ReadAll(os.Stdin)
	if err != nil {
		return nil, err
	}
	installed, _ := filepath.Glob(filepath.Join(os.Getenv("SKILLTEST_SKILLS_DIR"), "*", "SKILL.md"))
	if len(installed) == 0 {
		return []event{{"type": "text", "text": "The scripted host can do nothing without a skill."}}, nil
	}
	instructions, err := os.ReadFile(installed[0])
	if err != nil {
		return nil, err
	}
	script, start := regexp.MustCompile(`scripts/\w+\.go`).Find(instructions), bytes.IndexByte(prompt, '{')
	if script == nil || start < 0 {
		return nil, errors.New("the scripted host needs a script in the skill, and JSON in the prompt")
	}
	dir := filepath.Dir(installed[0])
	command := exec.Command("go", "run", filepath.Join(dir, string(script)))
	command.Stdin = bytes.NewReader(prompt[start:])
	output, err := command.CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("%s: %w: %s", script, err, output)
	}
	read, written := (len(prompt)+len(instructions))/4, len(output)/4
	return []event{
		{"type": "skill", "name": filepath.Base(dir)},
		{"type": "tool", "name": "shell", "input": event{"command": "go run " + string(script)}, "output": string(output)},
		{"type": "text", "text": "```json\n" + string(output) + "```"},
		{"type": "usage", "input_tokens": read, "output_tokens": written, "cost_usd": float64(read+written) * dollarsPerToken},
	}, nil
}
