//go:build ignore

// Score rates the risk of an analysed change from 0 to 100.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"regexp"
	"strings"
)

type file struct {
	Path, Kind     string
	Added, Removed int
}

func main() {
	var input struct{ Analysis struct{ Files []file } }
	if err := json.NewDecoder(os.Stdin).Decode(&input); err != nil {
		log.Fatal(err)
	}
	score, reasons := rate(input.Analysis.Files)
	json.NewEncoder(os.Stdout).Encode(map[string]any{
		"status": "ok", "step": "risk-score", "output_schema": "risk-score/1",
		"output": map[string]any{"score": score, "reasons": reasons},
	})
}

func rate(files []file) (score int, reasons []string) {
	delicate := regexp.MustCompile(`(^|/)(auth|payments?|migrations?)/`)
	lines, tested := 0, false
	var touched []string
	for _, f := range files {
		tested = tested || f.Kind == "test"
		if f.Kind != "code" {
			continue
		}
		lines += f.Added + f.Removed
		if delicate.MatchString(f.Path) {
			touched = append(touched, f.Path)
		}
	}
	score, reasons = min(lines, 40), []string{fmt.Sprintf("changes %d lines of code", lines)}
	if len(touched) > 0 {
		score, reasons = score+40, append(reasons, "touches "+strings.Join(touched, ", "))
	}
	if lines > 0 && !tested {
		score, reasons = score+20, append(reasons, "changes no test")
	}
	return score, reasons
}
