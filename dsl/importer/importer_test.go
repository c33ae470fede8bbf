package importer_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"skilltest/dsl/importer"
	"skilltest/dsl/importer/jsondoc"
)

func convert(text string) *importer.Spec {
	return importer.Convert(jsondoc.Parse(filepath.Join(os.TempDir(), "nowhere", "pdf", "x.json"), []byte(text)), importer.Options{})
}

func suite(tests string) string { return `{"testSuites": [{"id": "s", "tests": [` + tests + `]}]}` }

const call = `"request": {"path": "/"}`

func refusals() map[string]string {
	return map[string]string{
		"[\n{\"id\": \"a\", \"prompt\": \"p\",\n}]": `2:26 in or after case "a": a comma before } | remove the comma`,
		"[{\"id\": 1}\n {\"id\": 2}]":               `1:11 in or after case "1": a comma is missing`,
		`[{"prompt": “好”}]`:                         `1:13 the wrong kind of quote`,
		`[{"id": "好"，"prompt": "p"}]`:               `1:12 a full-width`,
		"[ // note\n]":                              `1:3 JSON has no comments`,
		`[{"prompt": "C:\dir"}]`:                    `1:17 a backslash`,
		`[{"prompt": "p"`:                           `1:16 ends too early`,
		"[\"\xc4\xe3\"]":                            `1:3 not UTF-8`,
		" ":                                         `1:1 is empty`,
		`[]`:                                        `1:1 no test cases`,
		`[1e99999]`:                                 `1:2 too large`,
		strings.Repeat("[", 99) + strings.Repeat("]", 99):      `1:65 nested deeper`,
		strings.Repeat("[", 20_000):                            `nested deeper`,
		`[{"turns": [{"role": "assistant", "content": "a"}]}]`: `cannot be sent`,
		`[{"turns": [{"prompt": "a", "assertions": ["x"]}]}]`:  `"assertions" is not understood`,
		`[{"prompt": "p", "turns": ["a"]}]`:                    `both a prompt and turns`,
		`[{"prompt": "p", "files": {"../a": "x"}}]`:            `outside the skill`,
		`[{"prompt": "p", "files": [{"content": "x"}]}]`:       `has no path`,
		`[null]`:          `it has no prompt`,
		`{"results": []}`: `a file of results`,
		`[{"id": "a", "prompt": "p", "prompt": "q"}]`:                                                             `1:29 case "a": "prompt" is given twice`,
		`[{"id": "a", "prompt": "p", "query": "q"}]`:                                                              `"prompt" and "query" mean the same`,
		`[{"id": "a", "prompt": "p"}, {"id": "a", "prompt": "q"}]`:                                                `1:31 has the same id`,
		`[{"id": "a", "expected_output": "x"}]`:                                                                   `case "a": it has no prompt`,
		`[{"prompt": "p", "asertions": ["x"]}]`:                                                                   `1:18 "asertions" is not understood | did you mean "assertions"?`,
		`[{"prompt": "p", "expected_files": ["x"]}]`:                                                              `could change the verdict`,
		`[{"prompt": "p", "expect": {"trigger": true, "colour": "x"}}]`:                                           `"colour" is not understood`,
		`[{"prompt": "p", "should_trigger": "perhaps"}]`:                                                          `must be true or false`,
		`[{"prompt": "p", "expect": {"contains": [""]}}]`:                                                         `an empty string checks nothing`,
		`[{"prompt": "p", "files": ["../../.ssh/id"]}]`:                                                           `outside the skill`,
		`[{"prompt": "p", "assertions": [{"type": "longer", "text": "t", "value": 3}]}]`:                          `type "longer" is not understood`,
		`[{"prompt": "p", "assertions": [{"type": "regex", "pattern": "(?!x)"}]}]`:                                `RE2`,
		`[{"prompt": "p", "assertions": [{"text": "t", "expected": false}]}]`:                                     `"expected" is not understood`,
		`[{"prompt": "p", "assertions": [{"type": "not_contains", "text": "It does not say that it is sorry"}]}]`: `could be exact text or a description`,
		`{"should_trigger": ["a"], "should_not_trigger": ["a"]}`:                                                  `expects the opposite`,
		suite(`{"id": "a", ` + call + `, "expected": {"bodyRegex": "x"}}`):                                        `case "a": "bodyRegex" is not understood`,
		suite(`{"id": "a", ` + call + `, "expectd": {"status": 200}}`):                                            `did you mean "expected"?`,
		suite(`{"id": "a", ` + call + `, "expected": {"status": "2xx"}}`):                                         `is not an HTTP status`,
		suite(`{"id": "a", "type": "e2e"}`):                                                                       `the type "e2e"`,
		suite(`{"id": "a", "request": {"method": "PSOT", "path": "/"}}`):                                          `not an HTTP method`,
		suite(`{"id": "a", ` + call + `, "saveAs": {"x": ".a | length"}}`):                                        `not a path`,
		suite(`{"id": "tc-1", ` + call + `}, {"id": "b", "dependsOn": "tc1", ` + call + `}`):                      `did you mean "tc-1"?`,
		suite(`{"id": "a", "dependsOn": "b", ` + call + `}, {"id": "b", ` + call + `}`):                           `runs later`,
		suite(`{"id": "a", "dependsOn": "a", ` + call + `}`):                                                      `in turn depends on it`,
		suite(``): `no tests`,
	}
}

func TestRefusalsSayWhereAndWhy(t *testing.T) {
	for text, want := range refusals() {
		spec := convert(text)
		fits := func(p jsondoc.Problem) bool {
			position, rest, _ := strings.Cut(want, " ")
			if !strings.Contains(position, ":") {
				position, rest = fmt.Sprint(p.Line, ":", p.Column), want
			}
			message, hint, _ := strings.Cut(rest, " | ")
			return !p.Warning && position == fmt.Sprint(p.Line, ":", p.Column) && strings.Contains(p.Message+p.Hint, message) && strings.Contains(p.Hint, hint)
		}
		if spec.HCL != "" || !slices.ContainsFunc(spec.Problems, fits) {
			t.Errorf("%.80s\nwant %s\n got %+v", text, want, spec.Problems)
		}
	}
}

func readings() map[string]string {
	return map[string]string{
		`{"serviceConfig": {"healthCheck": "http://localhost:81/up"}, ` + suite(`{` + call + `}`)[1:]:                                            `port = 81 ready = "/up"`,
		`{"id": 1, "question": "q", "expected_skill": "pdf"}`:                                                                                    `should = ["q"]`,
		`[{"query": "q", "should_trigger": "FALSE", "owner": "x", "_todo": 1}]`:                                                                  `should_not = ["q"]`,
		`[{"prompt": "q", "expected_skill": "pdf", "should_trigger": false}]`:                                                                    `should_not = ["q"]`,
		`[{"prompt": "q", "expected": "Paris"}]`:                                                                                                 `judge = ["The outcome fits this description: Paris"]`,
		`[{"prompt": "q", "expected": "no_trigger"}]`:                                                                                            `should_not = ["q"]`,
		`{"pass_threshold": 0.5, "cases": [{"prompt": "q", "expected": null}, {"prompt": "r", "expected": "pdf"}]}`:                              `green = 0.5 yellow = 0.5`,
		`[{"prompt": "q", "expected_skill": "a"}, {"prompt": "r", "expected_skill": "b"}]`:                                                       `pending = "the skill \"a\" was not found`,
		`[{"prompt": "q", "assertions": [{"type": "quality", "text": "It is kind"}]}]`:                                                           `judge = ["It is kind"]`,
		`[{"prompt": "q", "assertions": [{"type": "contains", "value": "a.b", "case_sensitive": false}]}]`:                                       `matches = ["(?i)a\\.b"]`,
		suite(`{"id": "a/b", ` + call + `, "saveAs": {"order-id": ".items[-1].\"a b\".0"}}`):                                                     `save_as = { order_id = "$.items[-1][\"a b\"][0]" }`,
		suite(`{"request": {"path": "/", "body": {"for": 12345678901234567890.10}}}`):                                                            `method = "POST" url = "/" json = { "for" = 12345678901234567890.10 }`,
		suite(`{"request": {"method": "PUT", "path": "/", "headers": {"content-type": "application/x-www-form-urlencoded"}, "body": {"a": 1}}}`): `form = { a = 1 }`,
	}
}

func TestReadings(t *testing.T) {
	for text, want := range readings() {
		if spec := convert(text); !strings.Contains(strings.Join(strings.Fields(spec.HCL), " "), want) {
			t.Errorf("%s\nwant %s in\n%s%+v", text, want, spec.HCL, spec.Problems)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "[\n{\"query\": \"订单\",\n\"should_trigger\": true}]"
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(clean)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	want := convert(clean)
	for _, text := range []string{"\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), string(wide)} {
		if got := convert(text); got.Failed() || got.File(".") != want.File(".") || !slices.Equal(got.Origins, want.Origins) {
			t.Errorf("%q gave\n%s%+v", text, got.HCL, got.Problems)
		}
	}
}

func FuzzConvert(f *testing.F) {
	for _, texts := range []map[string]string{refusals(), readings()} {
		for text := range texts {
			f.Add(text[:min(len(text), 500)])
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		importer.ReadResults(jsondoc.Parse("results.json", []byte(text)))
		if spec := convert(text); !spec.Failed() {
			parse(t, spec)
		}
	})
}

func parse(t *testing.T, spec *importer.Spec) *hclsyntax.Body {
	file, problems := hclsyntax.ParseConfig([]byte(spec.HCL), "", hcl.InitialPos)
	if problems.HasErrors() || spec.HCL == "" || len(spec.Origins) != strings.Count(spec.HCL, "\n") {
		t.Fatalf("%s: %v in\n%s", spec.Path, problems, spec.HCL)
	}
	return file.Body.(*hclsyntax.Body)
}

// TestCorpusIsReadWhole looks for every prompt, criterion and fixture of each real file, as encoding/json reads it, in the HCL's strings.
func TestCorpusIsReadWhole(t *testing.T) {
	const corpus = "../../../shared/corpus"
	if _, err := os.Stat(corpus); err != nil {
		t.Skip("needs the corpus at " + corpus)
	}
	var read int
	var refused []string
	for _, folder := range []string{"plan", "cases", "evals", "trigger-evals"} {
		err := filepath.WalkDir(filepath.Join(corpus, folder), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			spec := importer.Convert(jsondoc.Read(path), importer.Options{})
			if spec.Failed() {
				refused = append(refused, filepath.Base(filepath.Dir(path))+"/"+entry.Name())
				return nil
			}
			read++
			var original any
			err = json.Unmarshal([]byte(spec.Text), &original)
			written := stringsIn(parse(t, spec))
			for _, text := range meantIn(original, "") {
				if !strings.Contains(written, cty.NormalizeString(text)) {
					t.Errorf("%s: lost %q", path, text)
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	want := []string{"plan-write/app-registry.json", "plan-write/features.json", "task-template/features.json", "mcore-create-issue/evals.json"}
	if read < 36 || !slices.Equal(refused, want) {
		t.Errorf("read %d, and refused %v", read, refused)
	}
}

func meantIn(value any, key string) (texts []string) {
	const counts = " prompt query question task text expected expected_output ground_truth assertions expectations expected_behavior expected_script files should_trigger should_not_trigger near_neighbor bodyContains "
	switch value := value.(type) {
	case string:
		if strings.Contains(counts, " "+key+" ") {
			return []string{value}
		}
	case []any:
		for _, item := range value {
			texts = append(texts, meantIn(item, key)...)
		}
	case map[string]any:
		for name, member := range value {
			texts = append(texts, meantIn(member, name)...)
		}
	}
	return texts
}

func stringsIn(body *hclsyntax.Body) string {
	var texts strings.Builder
	_ = hclsyntax.VisitAll(body, func(node hclsyntax.Node) hcl.Diagnostics {
		if template, ok := node.(*hclsyntax.TemplateExpr); ok {
			if value, problems := template.Value(nil); !problems.HasErrors() {
				texts.WriteString(value.AsString() + "\x00")
			}
		}
		return nil
	})
	return texts.String()
}
