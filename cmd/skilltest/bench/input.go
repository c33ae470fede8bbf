package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// input is a folder that a generator fills, for a workload of size n.
type input struct {
	dir    string
	n      int
	flip   bool // one expectation is to be false
	server *server
	err    error // the first write that failed
}

// generator writes an input, and says how to run it.
type generator func(in *input) command

// command is one process to time. A program is named as in bench.programs, or found on PATH.
type command struct {
	argv      []string
	exit      int
	requests  int        // that the server must get
	shows     string     // text that the output must have
	prepare   [][]string // run once beforehand, untimed
	keepState bool       // runs share the state that prepare left
	reset     string     // a folder to remove before each run
	offline   bool       // runs in a network namespace of its own
}

func skilltest(args ...string) []string { return append([]string{"skilltest"}, args...) }

func (in *input) write(name, text string) {
	path := filepath.Join(in.dir, name)
	in.err = cmp.Or(in.err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
}

func (in *input) writeJSON(name string, value any) {
	data, err := json.MarshalIndent(value, "", "  ")
	in.err = cmp.Or(in.err, err)
	in.write(name, string(data))
}

// qty is the quantity that item i expects: the true one, except for the last of a flipped input.
func (in *input) qty(i int) int {
	if in.flip && i == in.n-1 {
		return 3
	}
	return 2
}

// each joins a piece of text for every item.
func (in *input) each(piece func(i int) string) string {
	var text strings.Builder
	for i := range in.n {
		text.WriteString(piece(i))
	}
	return text.String()
}

// writeDefaults points every spec at the server.
func (in *input) writeDefaults(more string) {
	in.write("skilltest.hcl", fmt.Sprintf("defaults {\n  http { base_url = %q }\n}\n%s", in.server.plain.URL, more))
}

// writeSkill writes skill i, and returns its folder.
func (in *input) writeSkill(i int) string {
	dir := fmt.Sprintf("skills/orders-%d", i)
	in.write(dir+"/SKILL.md", fmt.Sprintf(`---
name: orders-%[1]d
description: Places and tracks orders at shop %[1]d. Use when the user says "order from shop %[1]d" or asks where such an order is.
---

# Orders

%s`, i, strings.Repeat("Ask for the article and the quantity, place the order, and report its id.\n", 40)))
	return dir
}
