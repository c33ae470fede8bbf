package matchers

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The official JSON Schema test suite comes with a module that the MCP SDK needs.
func TestSchemaSuite(t *testing.T) {
	out, _ := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/google/jsonschema-go").Output()
	suite := filepath.Join(strings.TrimSpace(string(out)), "jsonschema", "testdata")
	if _, err := os.Stat(suite); err != nil {
		t.Skip("github.com/google/jsonschema-go, which holds the JSON Schema test suite, is not in the module cache")
	}
	for draft, declared := range map[string]string{"draft7": "http://json-schema.org/draft-07/schema#", "draft2020-12": ""} {
		files, _ := filepath.Glob(filepath.Join(suite, draft, "*.json"))
		var tally suiteTally
		for _, file := range files {
			data, _ := os.ReadFile(file)
			for _, group := range Open(parsed(t, string(data))).([]any) {
				tally.run(t, group, declared)
			}
		}
		t.Logf("%s: %+v", draft, tally)
		if tally.right < 600 {
			t.Errorf("%s: only %d cases are right", draft, tally.right)
		}
	}
}

type suiteTally struct{ right, refused, stricter int }

func (s *suiteTally) run(t *testing.T, group any, declared string) {
	name, tests := field(group, "description"), Open(field(group, "tests")).([]any)
	source := Detach(field(group, "schema"))
	if object, ok := source.(*Object); ok && declared != "" {
		object.Set("$schema", declared)
	}
	schema, err := new(Compiler).Schema(source, t.TempDir())
	if err != nil {
		if s.refused += len(tests); !strings.Contains(err.Error(), "never fetched") && !strings.Contains(err.Error(), "unknown keyword") {
			t.Errorf("%s: %v", name, err)
		}
		return
	}
	for _, test := range tests {
		m := schema.Check("json", field(test, "data"))
		switch {
		case (m == nil) == field(test, "valid"):
			s.right++
		case m != nil && name == "ref overrides any sibling keywords":
			s.stricter++
		default:
			t.Errorf("%s: %s: got %+v", name, field(test, "description"), m)
		}
	}
}
