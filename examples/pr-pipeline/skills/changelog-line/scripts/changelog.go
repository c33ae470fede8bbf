//go:build ignore

// Changelog turns a title such as "fix(auth): reject expired sessions" into a changelog line.
package main

import (
	"encoding/json"
	"log"
	"os"
	"regexp"
)

func main() {
	var input struct{ Title string }
	if err := json.NewDecoder(os.Stdin).Decode(&input); err != nil {
		log.Fatal(err)
	}
	json.NewEncoder(os.Stdout).Encode(answerFor(input.Title))
}

func answerFor(title string) map[string]any {
	parts := regexp.MustCompile(`^(\w+)(?:\((.+)\))?!?: (.+)$`).FindStringSubmatch(title)
	if parts == nil {
		return map[string]any{
			"status": "failed", "step": "changelog-line", "reason": `the title has no type, such as "fix:"`,
			"partial_output": map[string]any{"line": "- " + title},
		}
	}
	kind, scope, line := parts[1], parts[2], parts[3]
	section, known := map[string]string{"feat": "Added", "fix": "Fixed"}[kind]
	if !known {
		section = "Changed"
	}
	if scope != "" {
		line = scope + ": " + line
	}
	return map[string]any{
		"status": "ok", "step": "changelog-line", "output_schema": "changelog-line/1",
		"output": map[string]any{"section": section, "line": "- " + line},
	}
}
