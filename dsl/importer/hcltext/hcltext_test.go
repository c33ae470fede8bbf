package hcltext_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	"pgregory.net/rapid"

	"skilltest/dsl/importer/hcltext"
	"skilltest/dsl/importer/jsondoc"
)

func TestTextStaysText(t *testing.T) {
	pieces := []string{"$", "%", "{", "}", "~", `"`, `\`, "\n", "\n", "\r", "\t", " ", "a", "for", "EOT", "订", "\x1b", "\u200d", "\ufeff", "😀", "-", "1"}
	texts := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 8), func(parts []string) string { return strings.Join(parts, "") })
	context := &hcl.EvalContext{
		Variables: map[string]cty.Value{"x": cty.StringVal("X")},
		Functions: map[string]function.Function{"chomp": stdlib.ChompFunc},
	}
	rapid.Check(t, func(t *rapid.T) {
		a, b := texts.Draw(t, "a"), texts.Draw(t, "b")
		lines := a + "\n\n" + b
		var file hcltext.Block
		file.Add(nil, "case", a).
			Set("prose", hcltext.Prose(&jsondoc.Value{Text: lines})).
			Set("template", hcltext.Template([]string{a, b}, []string{"x"})).
			Set("object", hcltext.Object(hcltext.String(b).Keyed(a)))
		text, origins := file.Render()
		parsed, problems := hclsyntax.ParseConfig(hclwrite.Format([]byte(text)), "", hcl.InitialPos)
		if problems.HasErrors() || len(origins) != strings.Count(text, "\n") {
			t.Fatalf("%v, %d origins for\n%s", problems, len(origins), text)
		}
		block := parsed.Body.(*hclsyntax.Body).Blocks[0]
		for name, want := range map[string]cty.Value{
			"prose": cty.StringVal(lines), "template": cty.StringVal(a + "X" + b), "object": cty.ObjectVal(map[string]cty.Value{a: cty.StringVal(b)}),
		} {
			if got, problems := block.Body.Attributes[name].Expr.Value(context); problems.HasErrors() || !got.RawEquals(want) || block.Labels[0] != a {
				t.Fatalf("%s is %#v, %v, in\n%s", name, got, problems, text)
			}
		}
	})
}
