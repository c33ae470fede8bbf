package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"skilltest/dsl"
)

var updateReference = flag.Bool("update", false, "rewrite docs/reference.md")

func TestReferencePage(t *testing.T) {
	const path = "../../docs/reference.md"
	want := referencePage(newToolkit().grammar())
	if *updateReference {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Fatalf("docs/reference.md is stale (%v); run this test with -update", err)
	}
}

func codeList(names []string) string { return "`" + strings.Join(names, "`, `") + "`" }

func referencePage(grammar *dsl.Grammar) string {
	var page strings.Builder
	page.WriteString("# Reference\n\nEvery block, attribute and function, generated from the schemas that decode specs.\n" +
		"[The spec language](language.md) explains how they work together.\n\n" +
		"A file holds " + codeList(blockNames(grammar.Root)) + " blocks.\n")
	for queue, seen := slices.Clone(grammar.Root.Blocks), map[string]bool{}; len(queue) > 0; queue = queue[1:] {
		if schema := queue[0]; !seen[schema.Name] {
			seen[schema.Name], queue = true, append(queue, schema.Blocks...)
			writeSchema(&page, grammar, schema)
		}
	}
	page.WriteString("\n## Functions\n\n" + codeList(dsl.FunctionNames()) + ".\n\n" +
		"They mean what they do in Terraform, except that `range` goes up to 1,000,000 elements and `csvdecode` takes\n" +
		"other separators. Two are skilltest's own: `env(name)` or `env(name, default)` reads the environment, and\n" +
		"`raw(value)` keeps a saved value from being percent-encoded in a URL.\n")
	return page.String()
}

func blockNames(schema *dsl.Schema) (names []string) {
	for _, nested := range schema.Blocks {
		names = append(names, nested.Name)
	}
	return names
}

func writeSchema(page *strings.Builder, grammar *dsl.Grammar, schema *dsl.Schema) {
	title := schema.Name
	if schema.Labelled {
		title += ` "NAME"`
	}
	fmt.Fprintf(page, "\n## %s\n\n%s\n", title, schema.Doc)
	if len(schema.Attrs) > 0 {
		page.WriteString("\n| Attribute | Takes | Meaning |\n|---|---|---|\n")
	}
	for _, attr := range schema.Attrs {
		takes := attr.Type.String()
		if attr.Type == dsl.String && len(attr.Choices) > 0 {
			takes = codeList(attr.Choices)
		}
		if attr.Required {
			takes += "; required"
		}
		fmt.Fprintf(page, "| `%s` | %s | %s |\n", attr.Name, takes, strings.ReplaceAll(attr.Doc, "|", `\|`))
	}
	if len(schema.Blocks) > 0 {
		fmt.Fprintf(page, "\nBlocks: %s.\n", codeList(blockNames(schema)))
	}
	for _, names := range schema.Exclusive {
		fmt.Fprintf(page, "\nAt most one of %s.\n", codeList(names))
	}
	for _, action := range grammar.Actions {
		if schema == &action.Schema {
			fmt.Fprintf(page, "\nThe default `timeout` is %gs. Expressions see %s.\nIts checks are %s.\n", action.Timeout.Seconds(),
				codeList(append([]string{"text", "json", "duration_ms"}, action.Values...)), codeList(grammar.Checks(action)))
		}
	}
}
