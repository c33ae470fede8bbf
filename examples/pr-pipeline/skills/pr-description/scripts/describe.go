//go:build ignore

// Describe writes a pull request's description.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"strings"
	"unicode/utf8"
)

type request struct {
	Title, Style string
	MaxLength    int `json:"max_length"`
	Analysis     struct {
		Files []struct {
			Path           string
			Added, Removed int
		}
	}
	Risk struct {
		Score   int
		Reasons []string
	}
}

func main() {
	var input request
	if err := json.NewDecoder(os.Stdin).Decode(&input); err != nil {
		log.Fatal(err)
	}
	body := describe(input)
	output := map[string]any{"style": input.Style, "body": body}
	answer := map[string]any{"status": "ok", "step": "pr-description", "output_schema": "pr-description/1", "output": output}
	if length := utf8.RuneCountInString(body); length > input.MaxLength {
		reason := fmt.Sprintf("the description has %d characters, and %d are allowed", length, input.MaxLength)
		answer = map[string]any{"status": "failed", "step": "pr-description", "reason": reason, "partial_output": output}
	}
	json.NewEncoder(os.Stdout).Encode(answer)
}

func describe(r request) string {
	if r.Style == "line" {
		return r.Title
	}
	var body strings.Builder
	fmt.Fprintf(&body, "%s\n\n## Files\n", r.Title)
	for _, f := range r.Analysis.Files {
		fmt.Fprintf(&body, "- `%s` (+%d -%d)\n", f.Path, f.Added, f.Removed)
	}
	if r.Style == "detailed" {
		fmt.Fprintf(&body, "\n## Risk: %d of 100\n- %s\n", r.Risk.Score, strings.Join(r.Risk.Reasons, "\n- "))
	}
	return body.String()
}
