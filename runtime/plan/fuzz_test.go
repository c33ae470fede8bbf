package plan_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"skilltest/dsl"
	"skilltest/runtime/action/exec"
	"skilltest/runtime/action/http"
	"skilltest/runtime/plan"
)

// FuzzSpec requires that any text gives a plan or placed faults, and never a panic.
func FuzzSpec(f *testing.F) {
	scripts, _ := filepath.Glob("../../cmd/skilltest/testdata/language/*.txtar")
	for _, script := range scripts {
		archive, err := txtar.ParseFile(script)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files {
			if strings.HasSuffix(file.Name, ".hcl") && !strings.HasSuffix(script, "limits.txtar") {
				f.Add(string(file.Data))
			}
		}
	}
	grammar := dsl.NewGrammar([]*dsl.ActionSchema{http.New(nil).Schema(), exec.New(nil, nil).Schema()}, nil)
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		found, _ := dsl.Discover([]string{dir}, nil)
		source := dsl.Source{Path: filepath.Join(dir, "t.hcl"), Text: text}
		compiled, faults := plan.Build(dsl.Load(found, []dsl.Source{source}, dsl.Options{Grammar: grammar}), []string{"pass_rate"})
		for _, fault := range faults {
			if fault.Span.Locate().Line < 1 || fault.Message == "" {
				t.Fatalf("%q has no place or no message", fault.Message)
			}
		}
		if len(faults) == 0 {
			subset, _ := compiled.Select(plan.Selection{Shard: 1, Shards: 2})
			outline := subset.Outline()
			for _, node := range subset.Cases {
				outline.Links(node)
			}
		}
	})
}
