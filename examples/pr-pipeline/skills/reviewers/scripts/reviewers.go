//go:build ignore

// Reviewers finds the owners of the files that a change touches.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path"
	"slices"
	"strings"
)

func main() {
	var input struct {
		Analysis   struct{ Files []struct{ Path string } }
		OwnersFile string `json:"owners_file"`
	}
	if err := json.NewDecoder(os.Stdin).Decode(&input); err != nil {
		log.Fatal(err)
	}
	rules, err := os.ReadFile(input.OwnersFile)
	reviewers := []string{}
	for _, f := range input.Analysis.Files {
		reviewers = append(reviewers, ownersOf(f.Path, string(rules))...)
	}
	if err == nil && len(reviewers) == 0 {
		err = fmt.Errorf("%s names no owner for these files", input.OwnersFile)
	}
	slices.Sort(reviewers)
	output := map[string]any{"reviewers": slices.Compact(reviewers)}
	answer := map[string]any{"status": "ok", "step": "reviewers", "output_schema": "reviewers/1", "output": output}
	if err != nil {
		answer = map[string]any{"status": "failed", "step": "reviewers", "reason": err.Error(), "partial_output": output}
	}
	json.NewEncoder(os.Stdout).Encode(answer)
}

// ownersOf takes the last rule that matches.
func ownersOf(name, rules string) (owners []string) {
	for rule := range strings.Lines(rules) {
		fields := strings.Fields(rule)
		if len(fields) == 0 {
			continue
		}
		named, _ := path.Match(fields[0], path.Base(name))
		if named || strings.HasSuffix(fields[0], "/") && strings.HasPrefix("/"+name, fields[0]) {
			owners = fields[1:]
		}
	}
	return owners
}
