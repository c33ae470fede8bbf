//go:build ignore

// Analyze sums up a unified diff.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path"
	"strings"
)

type file struct {
	Path    string `json:"path"`
	Kind    string `json:"kind"`
	Added   int    `json:"added"`
	Removed int    `json:"removed"`
}

func main() {
	var input struct {
		DiffFile string `json:"diff_file"`
	}
	if err := json.NewDecoder(os.Stdin).Decode(&input); err != nil {
		log.Fatal(err)
	}
	files, err := readDiff(input.DiffFile)
	output := map[string]any{"files": files}
	answer := map[string]any{"status": "ok", "step": "diff-analysis", "output_schema": "diff-analysis/1", "output": output}
	if err != nil {
		answer = map[string]any{"status": "failed", "step": "diff-analysis", "reason": err.Error(), "partial_output": output}
	}
	json.NewEncoder(os.Stdout).Encode(answer)
}

func readDiff(name string) ([]*file, error) {
	files := []*file{}
	text, err := os.ReadFile(name)
	if err != nil {
		return files, err
	}
	current := &file{}
	var oldLeft, newLeft int // lines that the hunk still owes
	for line := range strings.Lines(string(text)) {
		switch fields := strings.Fields(line); {
		case oldLeft > 0 || newLeft > 0:
			switch line[0] {
			case '+':
				current.Added, newLeft = current.Added+1, newLeft-1
			case '-':
				current.Removed, oldLeft = current.Removed+1, oldLeft-1
			case ' ', '\r', '\n':
				oldLeft, newLeft = oldLeft-1, newLeft-1
			}
		case strings.HasPrefix(line, "diff --git "):
			_, name, _ := strings.Cut(strings.TrimSpace(line), " b/")
			current = &file{Path: name, Kind: kindOf(name)}
			files = append(files, current)
		case len(fields) > 2 && fields[0] == "@@":
			oldLeft, newLeft = lengthOf(fields[1]), lengthOf(fields[2])
		}
	}
	switch {
	case len(files) == 0:
		return files, errors.New("the diff changes no file")
	case oldLeft > 0 || newLeft > 0:
		return files[:len(files)-1], fmt.Errorf("the diff ends in the middle of %s", current.Path)
	}
	return files, nil
}

// lengthOf reads a range such as -12,7, in which a length of 1 may be left out.
func lengthOf(span string) int {
	start, length := 0, 1
	fmt.Sscanf(span, "%d,%d", &start, &length)
	return length
}

func kindOf(name string) string {
	switch {
	case strings.Contains(path.Base(name), "_test.") || strings.Contains(path.Base(name), ".test."):
		return "test"
	case path.Ext(name) == ".md":
		return "docs"
	}
	return "code"
}
