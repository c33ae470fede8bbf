//go:build ignore

// Advise names the changed source files whose tests were not touched.
package main

import (
	"encoding/json"
	"log"
	"os"
	"strings"
)

func main() {
	var input struct {
		Analysis struct{ Files []struct{ Path, Kind string } }
	}
	if err := json.NewDecoder(os.Stdin).Decode(&input); err != nil {
		log.Fatal(err)
	}
	subjectOf := strings.NewReplacer("_test.", ".", ".test.", ".")
	tested := map[string]bool{}
	for _, f := range input.Analysis.Files {
		if f.Kind == "test" {
			tested[subjectOf.Replace(f.Path)] = true
		}
	}
	untested := []string{}
	for _, f := range input.Analysis.Files {
		if f.Kind == "code" && !tested[f.Path] {
			untested = append(untested, f.Path)
		}
	}
	json.NewEncoder(os.Stdout).Encode(map[string]any{
		"status": "ok", "step": "test-advice", "output_schema": "test-advice/1",
		"output": map[string]any{"untested": untested},
	})
}
