package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/rogpeppe/go-internal/testscript"

	"skilltest/runtime/result"
)

func TestTwentyThreeSkills(t *testing.T) {
	runScripts(t, "fleet", func(env *testscript.Env) error {
		return errors.Join(isolateGit(env), generateSkills(filepath.Join(env.WorkDir, "repo", "skills")))
	}, scriptCommands{"edit": editCommand, "same-result": sameResultCommand})
}

const fleetSpec = `suite "flow" {
  case "first" {
    save_as = { n = "7" }
  }
  case "second" {
    expect { assert = ["saved.n == 7"] }
  }
}
case "row" {
  for_each = range(6)
  expect { assert = ["each.value >= %d"] }
}
case "tidy" {
  always = true
  expect { assert = ["true"] }
}
`

// generateSkills gives every third skill a spec, and leaves the rest to the house suite.
func generateSkills(root string) error {
	for i := 1; i <= 23; i++ {
		name := fmt.Sprintf("skill-%02d", i)
		dir := filepath.Join(root, name)
		text := fmt.Sprintf("---\nname: %s\ndescription: Does job %d. Use when asked.\n---\n", name, i)
		err := errors.Join(os.MkdirAll(dir, 0o777), os.WriteFile(filepath.Join(dir, "SKILL.md"), []byte(text), 0o666))
		if failing := map[int]int{6: 1, 12: 2, 18: 5}[i]; i%3 == 0 && err == nil {
			err = os.WriteFile(filepath.Join(dir, "tests.hcl"), fmt.Appendf(nil, fleetSpec, failing), 0o666)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// sameResultCommand is `same-result FILE FILE`: two results differ in nothing but their times.
func sameResultCommand(ts *testscript.TestScript, _ bool, args []string) {
	first, err := readResult(ts.MkAbs(args[0]))
	ts.Check(err)
	second, err := readResult(ts.MkAbs(args[1]))
	ts.Check(err)
	if diff := cmp.Diff(first, second,
		cmpopts.IgnoreFields(result.Document{}, "Started", "DurationMS", "Plan"),
		cmpopts.IgnoreFields(result.Group{}, "MeanMS", "SlowestMS", "Slowest", "P95MS"),
		cmpopts.IgnoreFields(result.Case{}, "StartMS", "DurationMS"),
	); diff != "" {
		ts.Fatalf("%s", diff)
	}
}
