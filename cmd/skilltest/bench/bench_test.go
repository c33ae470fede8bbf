package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestEveryWorkloadRunsAtATinyScale(t *testing.T) {
	names := []string{"core"}
	needs := map[string]string{"scaffold-python": "python3", "changed": "git"}
	for _, s := range shapes() {
		if _, err := exec.LookPath(needs[s.name]); err == nil || needs[s.name] == "" || os.Getenv("SKILLTEST_CI") != "" {
			names = append(names, s.name)
		}
	}
	var out strings.Builder
	keep := t.TempDir()
	args := []string{"-workloads", strings.Join(names, ","), "-peers", "none", "-repeats", "1", "-scale", "0.0001", "-keep", keep}
	if err := run(t.Context(), args, &out); err != nil {
		t.Fatalf("%v\n%s", err, &out)
	}
	for _, want := range []string{"Hardware: ", "| W1 | one request | floor |", "| W6m |", "| fan-in | 2 cases"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("the tables lack %q:\n%s", want, &out)
		}
	}
	if _, err := os.Stat(filepath.Join(keep, "skilltest-bench/W2/skilltest/input/tests/order_1.hcl")); err != nil {
		t.Error(err)
	}
}

func TestARunnerThatDoesNothingGetsNoFigure(t *testing.T) {
	idle, err := exec.LookPath("true")
	if err != nil {
		t.Skip("needs true")
	}
	var out strings.Builder
	err = run(t.Context(), []string{"-workloads", "W1,one-file", "-peers", "none", "-repeats", "1", "-scale", "0.001", "-skilltest", idle}, &out)
	for _, want := range []string{"W1, skilltest: with one expectation flipped", "one-file, large: the server got 0 requests, want 20"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v lacks %q", err, want)
		}
	}
	if !strings.Contains(out.String(), "| skilltest | failed |") {
		t.Errorf("the table has a figure:\n%s", &out)
	}
}

func TestUnknownNamesAreRefused(t *testing.T) {
	for _, args := range [][]string{{"-workloads", "W9"}, {"-peers", "curl"}, {"-repeats", "0"}} {
		if _, err := parseFlags(args); err == nil {
			t.Errorf("%v was accepted", args)
		}
	}
}

func TestMiddle(t *testing.T) {
	if odd, even := middle([]int64{9, 1, 2}), middle([]int64{8, 100, 1, 2}); odd != 2 || even != 5 {
		t.Errorf("got %d and %d, want 2 and 5", odd, even)
	}
}
