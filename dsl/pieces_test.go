package dsl

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func manyCases(prefix, indent, body string) string {
	var text strings.Builder
	for i := range 1500 {
		fmt.Fprintf(&text, "%[1]scase \"%[2]s%[3]d\" {\n%[1]s  pending = %[4]s\n%[1]s}\n", indent, prefix, i, body)
	}
	return text.String()
}

func outline(block *Block, faults Diagnostics) (lines []string) {
	lines = append(lines, fmt.Sprint(block.Kind(), block.Label, block.Span.Start))
	for _, attribute := range block.Attrs {
		lines = append(lines, attribute.Span.text())
	}
	for _, nested := range block.Blocks {
		lines = append(lines, outline(nested, nil)...)
	}
	for _, fault := range faults.Tidy() {
		lines = append(lines, fmt.Sprint(fault.Message, fault.Span.Start))
	}
	return lines
}

func TestPiecesDecodeAsTheWholeFileDoes(t *testing.T) {
	top, inner := manyCases("a", "", `"x"`), manyCases("b", "  ", `"x"`)
	suite := func(body string) string { return "suite \"s\" {\n  tags = [\"t\"]\n" + body + "}\n" }
	for name, test := range map[string]struct {
		text string
		cut  bool
	}{
		"top level":        {top, true},
		"one suite":        {suite(inner + "\n"), true},
		"both":             {top + suite(inner) + manyCases("c", "", `"x"`), true},
		"tabs":             {suite(manyCases("b", "\t", `"x"`)), true},
		"repeats":          {top + suite(inner+inner) + top, true},
		"faults":           {top + "cse \"x\" {\n}\n" + manyCases("c", "", "nope()"), true},
		"late attribute":   {suite(inner + "  tags = []\n" + manyCases("c", "  ", `"x"`)), false},
		"braces in text":   {"locals {\n  a = <<E\n" + top + "E\n}\n", false},
		"braces in a note": {"/*\n" + top + "*/\n", false},
		"unclosed":         {"suite \"s\" {\n" + inner, false},
	} {
		t.Run(name, func(t *testing.T) {
			spec, file := &Spec{Grammar: NewGrammar(nil, nil)}, &File{text: test.text}
			cut, faults := spec.decodePieces(file)
			if (cut != nil) != test.cut {
				t.Fatalf("decoded in pieces: %v", cut != nil)
			}
			if cut == nil {
				return
			}
			body, _ := file.parse()
			d := decoder{spec: spec, file: file}
			whole := d.decodeFile(body)
			if diff := cmp.Diff(strings.Join(outline(whole, d.faults), "\n"), strings.Join(outline(cut, faults), "\n")); diff != "" {
				t.Error(diff)
			}
		})
	}
}
