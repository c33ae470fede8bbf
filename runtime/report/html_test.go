package report

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"skilltest/runtime/result"
)

// nodeModules is where .ci/install/report.sh puts the browser's driver and the type checker.
func nodeModules(t *testing.T) string {
	t.Helper()
	modules := filepath.Join(os.Getenv("SKILLTEST_TOOLS"), "report", "node_modules")
	if _, err := os.Stat(modules); err != nil && os.Getenv("SKILLTEST_CI") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip("needs Node.js, Chromium, playwright-core and typescript; .ci/run installs them")
	}
	return modules
}

func TestScriptTypes(t *testing.T) {
	t.Parallel()
	if out, err := exec.Command(filepath.Join(nodeModules(t), ".bin", "tsc"), "-p", "html").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}

func TestPageInChromium(t *testing.T) {
	t.Parallel()
	modules := nodeModules(t)
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal(err)
	}
	fan := many(10_000, 1, result.Pass)
	fan.Joins = []result.Join{{ID: "first half"}}
	for i, c := range fan.Cases {
		if i < 5000 {
			fan.Joins[0].Needs = append(fan.Joins[0].Needs, c.ID)
		} else {
			c.Needs = []string{"first half"}
		}
	}
	pages := t.TempDir()
	for name, doc := range map[string]*result.Document{
		"sample": sample(), "pairs": many(10_000, 2, result.Fail), "chain": many(10_000, 10_000, result.Pass), "fan": fan,
		"tricky": saying("</script></pre><!--<img src=x onerror=alert(1)>{{script}}\x1b[31m\u202e"),
		"error":  {Error: "1 error", Diagnostics: []result.Diagnostic{{Message: "unknown block"}}},
	} {
		if err := os.WriteFile(filepath.Join(pages, name+".html"), []byte(written(t, "html", doc)), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	node := exec.Command("node", filepath.Join("testdata", "browser.cjs"))
	node.Env = append(os.Environ(), "NODE_PATH="+modules, "CHROMIUM="+chromium, "PAGES="+pages)
	out, err := node.CombinedOutput()
	t.Logf("%s", out)
	if err != nil {
		t.Fatal(err)
	}
}
