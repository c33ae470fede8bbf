package scaffold

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestSamples(t *testing.T) {
	python := pythonSampler()
	javaScript := javaScriptSampler()
	for _, c := range []struct {
		sampler sampler
		written string
		want    sample
	}{
		{python, "int", sample{"1", "0", `"not a number"`}},
		{python, "typing.Optional[str]", sample{`"example"`, "None", "object()"}},
		{python, "Dict[str, List[float]]", sample{`{"example": [1.5]}`, "{}", "None"}},
		{python, "tuple[int, ...]", sample{"(1,)", "()", "None"}},
		{python, "tuple[int, str]", sample{`(1, "example")`, `(1, "example")`, "()"}},
		{python, "Literal['a', 'b|c']", sample{"'a'", "'b|c'", `"not allowed"`}},
		{python, "Order", sample{"None", "None", "None"}},
		{javaScript, "readonly string[]", sample{`["example"]`, "[]", "null"}},
		{javaScript, "(number | null)[]", sample{"[1]", "[]", "null"}},
		{javaScript, "Array.<boolean>", sample{"[true]", "[]", "null"}},
		{javaScript, "{ a: number; b?: string }", sample{"{ a: 1 }", "{ a: 0 }", "null"}},
		{javaScript, "(a: string) => number[]", sample{"() => {}", "() => {}", `"not a function"`}},
		{javaScript, "Order['id']", sample{"undefined", "undefined", "undefined"}},
	} {
		if got := c.sampler.of(c.written); got != c.want {
			t.Errorf("%s: got %q, want %q", c.written, got, c.want)
		}
	}
}

func FuzzSamples(f *testing.F) {
	f.Add("Dict[str, tuple[int, ...]] | None")
	f.Add("{ a: (b: 'c') => void }[]")
	f.Fuzz(func(t *testing.T, written string) {
		for _, s := range []sampler{pythonSampler(), javaScriptSampler()} {
			if got := s.of(written); got.usual == "" || got.edge == "" || got.wrong == "" || strings.Contains(got.usual, "\n") {
				t.Errorf("%q gives %q", written, got)
			}
		}
	})
}

func TestRecordSurvivesAnyPath(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source := rapid.StringN(1, 40, -1).Draw(t, "source")
		names := rapid.SliceOfN(rapid.StringMatching(`[a-z价$]{1,30}(\.[a-z]+)?`), 1, 30).Draw(t, "names")
		text := sourceComment(Jest, source, "m") + coveredComment(Jest, names)
		got := readRecord(text, Jest)
		if got.source != source || got.alias != "m" {
			t.Fatalf("read %+v from %s", got, text)
		}
		for _, name := range names {
			if !got.covered[name] {
				t.Fatalf("%s is lost in %s", name, text)
			}
		}
	})
}

func TestAppendingKeepsHowAFileWasSaved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.test.js")
	for old, want := range map[string]string{
		"\ufeffa\r\nb":  "\ufeffa\r\nb\r\n\r\nnew\r\n",
		"a\n":           "a\n\nnew\n",
		"":              "new\n",
		"\xff\xfea\x00": "",
	} {
		if err := os.WriteFile(path, []byte(old), 0o644); err != nil {
			t.Fatal(err)
		}
		file := File{Path: path, Framework: Jest, Addition: "new\n", old: readExisting(path, Jest)}
		if (file.old.err != nil) != (want == "") {
			t.Errorf("%q: %v", old, file.old.err)
		}
		if want == "" {
			continue
		}
		err := file.Write()
		if got, _ := os.ReadFile(path); err != nil || string(got) != want {
			t.Errorf("got %q, %v, want %q", got, err, want)
		}
	}
}
