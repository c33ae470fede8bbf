package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"
)

func TestLanguage(t *testing.T) {
	runScripts(t, "language", startWireServers, scriptCommands{"cases": casesCommand, "placed": placedCommand})
}

// casesCommand is `cases NAME=STATUS...`: every case in stdout, in order. A skipped one that counts is skip:STATUS.
func casesCommand(ts *testscript.TestScript, _ bool, want []string) {
	var got []string
	for _, c := range gjson.Get(ts.ReadFile("stdout"), "cases").Array() {
		got = append(got, strings.TrimSuffix(c.Get("name").String()+"="+c.Get("status").String()+":"+c.Get("counts_as").String(), ":"))
	}
	if !slices.Equal(got, want) {
		ts.Fatalf("cases are\n%s", strings.Join(got, " "))
	}
}

// placedCommand is `placed COUNT`: stdout has that many diagnostics, each with a position, its line and a hint.
func placedCommand(ts *testscript.TestScript, _ bool, args []string) {
	diagnostics := gjson.Get(ts.ReadFile("stdout"), "diagnostics")
	if count := diagnostics.Get("#").String(); count != args[0] {
		ts.Fatalf("there are %s diagnostics", count)
	}
	for _, diagnostic := range diagnostics.Array() {
		for _, field := range []string{"file", "line", "column", "source", "hint"} {
			if diagnostic.Get(field).String() == "" {
				ts.Fatalf("no %s in %s", field, diagnostic.Raw)
			}
		}
	}
}
