package report

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markdownhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"skilltest/runtime/result"
)

func TestGoldenReports(t *testing.T) {
	for kind, name := range map[string]string{"junit": "junit.xml", "markdown": "markdown.txt", "github": "github.txt"} {
		golden(t, name, written(t, kind, sample()))
	}
}

func TestJSONReadsBackAndLeavesTheDocumentAlone(t *testing.T) {
	for _, build := range []func() *result.Document{sample, func() *result.Document { return saying("##[a] ###[b] \u009b \u202e \x7f \\#") }} {
		doc, want := build(), build()
		for _, kind := range Kinds() {
			written(t, kind, doc)
		}
		if diff := cmp.Diff(want, doc); diff != "" {
			t.Errorf("a report changed the document:\n%s", diff)
		}
		got, err := result.Read([]byte(written(t, "json", doc)))
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range want.Cases {
			c.Failures = orEmpty(c.Failures)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestJSONListsAreNeverNull(t *testing.T) {
	var got bytes.Buffer
	if err := json.Compact(&got, []byte(written(t, "json", &result.Document{Error: "no spec"}))); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(got.String(), `"groups":[]`) || !strings.Contains(got.String(), `"cases":[]`) {
		t.Errorf("got %s", &got)
	}
}

type junitFile struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Cases    []struct {
		Failure *string `xml:"failure"`
		Error   *string `xml:"error"`
	} `xml:"testsuite>testcase"`
}

func readJUnit(t fataler, doc *result.Document) (file junitFile, broken int) {
	if err := xml.Unmarshal([]byte(written(t, "junit", doc)), &file); err != nil {
		t.Fatal(err)
	}
	for _, c := range file.Cases {
		if c.Failure != nil || c.Error != nil {
			broken++
		}
	}
	if file.Tests != len(file.Cases) || file.Failures+file.Errors != broken {
		t.Fatal("the totals differ from the testcases")
	}
	return file, broken
}

func TestOnlyAnAcceptedRunLooksGreenInCI(t *testing.T) {
	run := func(verdict result.Verdict, status result.Status, change func(*result.Document)) *result.Document {
		doc := finished(&result.Document{Verdict: verdict, Cases: []*result.Case{newCase("a", "one", status, 0, 1)}})
		change(doc)
		return doc
	}
	same := func(*result.Document) {}
	for name, c := range map[string]struct {
		doc      *result.Document
		accepted bool
	}{
		"green":            {run(result.Green, result.Pass, same), true},
		"allowed yellow":   {run(result.Yellow, result.Pass, func(d *result.Document) { d.Groups[0].Gate = &result.Gate{Allow: result.Yellow} }), true},
		"optional failure": {run(result.Green, result.Fail, func(d *result.Document) { d.Cases[0].Optional = true }), true},
		"empty shard":      {&result.Document{Verdict: result.Skipped, Reasons: []string{"nothing to run"}}, true},
		"false require":    {run(result.Red, result.Pass, same), false},
		"degraded":         {run(result.Yellow, result.Pass, same), false},
		"pending":          {run(result.Incomplete, result.Pending, same), false},
		"nothing counted":  {run(result.Incomplete, result.Skip, func(d *result.Document) { d.Groups[0].Verdict = result.Skipped }), false},
		"interrupted":      {run(result.Green, result.Pass, func(d *result.Document) { d.Interrupted = true }), false},
		"bad spec":         {&result.Document{Error: "1 error", Diagnostics: []result.Diagnostic{{Message: "unknown block"}}}, false},
	} {
		if file, broken := readJUnit(t, c.doc); (broken == 0) != c.accepted || file.Tests == 0 {
			t.Errorf("%s: JUnit has %d broken of %d testcases", name, broken, file.Tests)
		}
		if got := written(t, "github", c.doc); strings.Contains(got, "::error ") == c.accepted {
			t.Errorf("%s: the annotations are\n%s", name, got)
		}
	}
}

func TestReportsKeepWithinGitHubsLimits(t *testing.T) {
	doc := many(3000, 1, result.Fail)
	wordy := saying(strings.Repeat("天气 `@a` ", 900))
	doc.Comparison, doc.Reasons = wordy.Comparison, wordy.Reasons
	for i := range 500 {
		doc.Groups, doc.Notes = append(doc.Groups, wordy.Groups...), append(doc.Notes, wordy.Notes...)
		doc.Comparison.Added = append(doc.Comparison.Added, doc.Comparison.Fixed...)
		doc.Cases[i].Detail = wordy.Cases[0].Detail
	}
	if got := written(t, "markdown", doc); len(got) > 65_536 || !strings.Contains(got, "order 0 is missing") || !strings.Contains(got, "more problems did not fit") {
		t.Errorf("%d bytes of Markdown, ending %q", len(got), got[len(got)-200:])
	}
	got := written(t, "github", doc)
	if strings.Count(got, "::error ") != 10 || !strings.Contains(got, "2,991 more problems") {
		t.Errorf("%d annotations", strings.Count(got, "::error "))
	}
}

// trickyText has what terminals, runners and markup obey. Each piece that Markdown would act on says "leak".
func trickyText() *rapid.Generator[string] {
	pieces := rapid.SampledFrom([]string{
		"\n", "\r\n", "\n\n", "\r", " ", "\t", "\u00a0", "\x00", "\x1b[2J", "\u009b", "\u0085", "\u202e", "\u2028", "\uffff", "\xff", "天", "#", "[", ":", ",", "%0A",
		"::error::", "##[error]", "##vso[a]", "]]>", "&", `"`, "`", "```", "~~~", "|", `\`, "</details>", "</code>", "</script>", "{{data}}",
		"@leak", "<b>leak</b>", "[leak](http://leak.test)", "www.leak.test", "**leak**", "leak#1", ":leak:",
	})
	return rapid.Map(rapid.SliceOfN(pieces, 1, 8), func(parts []string) string { return strings.Join(parts, "") })
}

func TestTextStaysText(t *testing.T) {
	command := regexp.MustCompile(`^::(error|warning|notice) (\w+=[^:,]+,?)+::`)
	rapid.Check(t, func(t *rapid.T) {
		doc := saying(trickyText().Draw(t, "text"))
		outputs := map[string]string{"terminal": shown(doc, TerminalOptions{}), "verbose": shown(doc, TerminalOptions{Verbose: true})}
		for _, kind := range []string{"json", "markdown", "github"} {
			outputs[kind] = written(t, kind, doc)
		}
		for kind, text := range outputs {
			for line := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
				obeyed := !utf8.ValidString(line) || strings.ContainsAny(line, "\r\x00\x1b\u009b\u0085\u202e\u2028") ||
					strings.Contains(line, "##[") || strings.Contains(line, "##vso[")
				if kind == "github" {
					obeyed = obeyed || !command.MatchString(line)
				} else {
					obeyed = obeyed || strings.HasPrefix(strings.TrimLeftFunc(line, unicode.IsSpace), "::")
				}
				if obeyed {
					t.Fatalf("%s has the line %q", kind, line)
				}
			}
		}
		readJUnit(t, doc)
		if n := strings.Count(written(t, "html", doc), "</script>"); n != 2 {
			t.Fatalf("the page ends %d scripts", n)
		}
		checkMarkdown(t, outputs["markdown"])
	})
}

func checkMarkdown(t *rapid.T, source string) {
	var rendered bytes.Buffer
	gfm := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(markdownhtml.WithUnsafe()))
	if err := gfm.Convert([]byte(source), &rendered); err != nil {
		t.Fatal(err)
	}
	root, err := html.Parse(&rendered)
	if err != nil {
		t.Fatal(err)
	}
	ours := strings.Fields("html head body h2 h3 p strong b code pre ul li table thead tbody tr th td details summary")
	for node := range root.Descendants() {
		switch {
		case node.Type == html.ElementNode && !slices.Contains(ours, node.Data):
			t.Fatalf("a <%s> came out of\n%s", node.Data, source)
		case node.Type == html.TextNode && strings.Contains(node.Data, "leak") && node.Parent.Data != "code":
			t.Fatalf("%q is outside code in\n%s", node.Data, source)
		}
	}
}
