package result_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"skilltest/runtime/result"
)

const sample = `{"format": 1, "verdict": "green", "counts": {"pass": 1},
"groups": [{"id": "g", "verdict": "green"}],
"cases": [{"id": "a.hcl:订单", "group": "g", "status": "pass"}]}`

func TestReadOpensWhatShellsSave(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	for _, text := range []string{sample, "\ufeff" + sample, utf16, strings.ReplaceAll(sample, "\n", "\r\n")} {
		doc, err := result.Read([]byte(text))
		if err != nil || doc.Cases[0].ID != "a.hcl:订单" {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestReadSaysWhatIsWrong(t *testing.T) {
	edit := func(from, to string) string { return strings.Replace(sample, from, to, 1) }
	for text, want := range map[string]string{
		" \n":                                            "empty",
		"<testsuites/>":                                  "not a skilltest result",
		`[{"id": 1}]`:                                    "not a skilltest result",
		`{"results": []}`:                                "not a skilltest result",
		`{"format": "1", "verdict": "green"}`:            "not a skilltest result",
		`{"format": 1, "cases": []}`:                     "not a skilltest result",
		`{"format": 2, "cases": {}}`:                     "upgrade skilltest",
		`{"format": 1, "error": "no specs"}`:             "only an error: no specs",
		sample[:len(sample)-9]:                           "damaged result: line 3",
		sample + sample:                                  "damaged result: line 3",
		strings.Repeat(`{"a":`, 1e5):                     "damaged result",
		edit(`"pass": 1`, `"pass": "1"`):                 "damaged result",
		edit(`"pass": 1`, `"pass": 2`):                   "counts do not match",
		edit(`"green"`, `"blue"`):                        `unknown verdict "blue"`,
		edit(`"green"}`, `"blue"}`):                      `unknown verdict "blue"`,
		edit(`"pass"}`, `"ok"}`):                         `unknown status "ok"`,
		edit(`"pass"}`, `"skip", "counts_as": "pass"}`):  `cannot count as "pass"`,
		edit(`"group": "g"`, `"group": "h"`):             `unknown group "h"`,
		edit(`"cases": [`, `"cases": [null,`):            "case 1 has no id",
		edit(`"groups": [`, `"groups": [null,`):          "group 1 is null",
		edit(`}],`, `}, {"id": "g"}],`):                  `group "g" appears twice`,
		edit(`}]}`, `}, {"id": "a.hcl:订单"}]}`):           "appears twice",
		edit(`{`, `{"shard": {"index": 3, "total": 2},`): "no shard 3/2",
	} {
		if _, err := result.Read([]byte(text)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.200s: got %v, want %s", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(sample))
	f.Fuzz(func(t *testing.T, data []byte) {
		doc, err := result.Read(data)
		if err != nil {
			return
		}
		doc.Clip()
		if data, err = json.Marshal(doc); err == nil {
			_, err = result.Read(data)
		}
		if err != nil {
			t.Fatalf("what was read cannot be stored and read again: %v", err)
		}
	})
}

func TestClip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := "start" + strings.Repeat(rapid.SampledFrom([]string{"a", "é", "字", "😀"}).Draw(t, "letter"), rapid.IntRange(0, 12_000).Draw(t, "times")) + "end"
		c := &result.Case{
			Reason:   text,
			Failures: []result.Failure{{Message: text, Hint: text, Diff: text, Operands: []result.Operand{{Value: text}}}},
			Detail:   &result.Detail{Evidence: []result.Evidence{{Text: text}, {Text: text, Tail: true}, {Text: "curl " + text}}},
		}
		doc := &result.Document{Cases: []*result.Case{c, {}}}
		doc.Clip()
		once, _ := json.Marshal(doc)
		doc.Clip()
		if twice, _ := json.Marshal(doc); string(once) != string(twice) {
			t.Fatal("a second Clip changed the document")
		}
		f := c.Failures[0]
		for i, got := range []string{c.Evidence[1].Text, c.Evidence[0].Text, c.Reason, f.Message, f.Hint, f.Diff, f.Operands[0].Value} {
			kept := i == 0 && strings.HasSuffix(got, "end") || i > 0 && strings.HasPrefix(got, "start")
			if !kept || len(got) > 8<<10 || !utf8.ValidString(got) || got != text && (len(text) <= 2<<10 || !strings.Contains(got, " bytes)")) {
				t.Fatalf("text %d became %.60q…", i, got)
			}
		}
		if c.Evidence[2].Text != "curl "+text {
			t.Fatal("the curl command was cut")
		}
	})
}
