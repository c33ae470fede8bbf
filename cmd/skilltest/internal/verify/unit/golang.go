package unit

import (
	"cmp"
	"encoding/json"
	"path"
	"strings"
)

// event is a line of `go test -json`.
type event struct{ Action, Package, Test, Output, ImportPath, FailedBuild string }

type goTest struct{ pkg, name string }

// ReadGo reads the output of `go test -json`. A test with subtests counts through them, unless it alone fails.
func ReadGo(output string) Summary {
	var summary Summary
	logs := map[goTest][]string{}
	hasChild, hasFailedChild := map[goTest]bool{}, map[goTest]bool{}
	for line := range strings.Lines(output) {
		var e event
		if json.Unmarshal([]byte(line), &e) != nil {
			continue // the go command's own messages
		}
		test := goTest{cmp.Or(e.Package, e.ImportPath), e.Test}
		switch {
		case e.Output != "":
			if !strings.HasPrefix(e.Output, "=== ") {
				logs[test] = append(logs[test], e.Output)
			}
		case e.Action == "run":
			markAncestors(hasChild, test)
		case e.Action == "fail" && !hasFailedChild[test]:
			markAncestors(hasFailedChild, test)
			summary.fail(strings.TrimSpace(path.Base(test.pkg)+" "+test.name), strings.Join(append(logs[goTest{pkg: e.FailedBuild}], logs[test]...), ""))
		case test.name == "" || hasChild[test]:
		case e.Action == "pass":
			summary.Passed++
		case e.Action == "skip":
			summary.Skipped++
		}
	}
	return summary
}

// markAncestors marks a test's parents and its package.
func markAncestors(marks map[goTest]bool, test goTest) {
	for test.name != "" {
		test.name = test.name[:max(strings.LastIndexByte(test.name, '/'), 0)]
		marks[test] = true
	}
}
