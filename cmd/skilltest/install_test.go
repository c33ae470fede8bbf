package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// These tests take the last commit, not the working tree, and build it afresh; so only CI runs them.
func cloneRepository(t *testing.T) string {
	t.Helper()
	if os.Getenv("SKILLTEST_CI") == "" {
		t.Skip("builds a fresh clone; set SKILLTEST_CI to run it")
	}
	repo, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	mustRun(t, dir, "git", "clone", "--quiet", "file://"+filepath.ToSlash(repo), "clone")
	return filepath.Join(dir, "clone")
}

func mustRun(t *testing.T, dir string, argv ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", strings.Join(argv, " "), err, output)
	}
	return string(output)
}

// runExampleAlone removes the clone first, to show that the binary needs nothing from it.
func runExampleAlone(t *testing.T, binary, example, clone string) {
	t.Helper()
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}
	t.Setenv("SKILLTEST_HOME", t.TempDir())
	if output := mustRun(t, example, binary, "run", "--replay", "--json"); !strings.Contains(output, `"verdict": "green"`) {
		t.Errorf("the example is not green:\n%s", output)
	}
}

func TestInstallFromAClone(t *testing.T) {
	clone, home := cloneRepository(t), t.TempDir()
	t.Setenv("GOBIN", home)
	mustRun(t, clone, "go", "install", "./cmd/skilltest")
	example := filepath.Join(home, "my example")
	if err := os.CopyFS(example, os.DirFS(filepath.Join(clone, "examples", "orders"))); err != nil {
		t.Fatal(err)
	}
	runExampleAlone(t, filepath.Join(home, "skilltest"), example, clone)
}

func TestInstallFromAnArchive(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the release script needs Bash")
	}
	clone, dist := cloneRepository(t), t.TempDir()
	mustRun(t, clone, "./.ci/release", "-o", dist, "-v", "v0.0.1-test", runtime.GOOS+"/"+runtime.GOARCH)
	name := fmt.Sprintf("skilltest_v0.0.1-test_%s_%s", runtime.GOOS, runtime.GOARCH)
	archive, _ := os.ReadFile(filepath.Join(dist, name+".tar.gz"))
	sums, _ := os.ReadFile(filepath.Join(dist, "SHA256SUMS"))
	if want := fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256(archive), name); string(sums) != want {
		t.Errorf("SHA256SUMS holds %q, want %q", sums, want)
	}
	mustRun(t, dist, "tar", "-xzf", name+".tar.gz")
	binary := filepath.Join(dist, name, "skilltest")
	if got := mustRun(t, dist, binary, "version"); !strings.HasPrefix(got, "skilltest v0.0.1-test ") {
		t.Errorf("the version is %q", got)
	}
	runExampleAlone(t, binary, filepath.Join(dist, name, "examples", "orders"), clone)
}
