package importer

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"skilltest/dsl/importer/hcltext"
	"skilltest/dsl/importer/jsondoc"
)

// isRegressionSet reports whether a list is a skill's cases.json, which has the default gate and can be graded from a results file.
func (c *converter) isRegressionSet(items []*jsondoc.Value) bool {
	hasExpect := func(item *jsondoc.Value) bool { return item.Member("expect").Is(jsondoc.Object) }
	name := strings.ToLower(filepath.Base(c.Path))
	return len(items) > 0 && (name == "cases.json" || name != "evals.json" && slices.ContainsFunc(items, hasExpect))
}

func (c *converter) writeResultsHost(cases []*skillCase) {
	for _, s := range cases {
		c.Queries = append(c.Queries, Query{s.label, s.prompt.Or("")})
	}
	c.Results = filepath.Join(c.dir, "results.json")
	if c.options.Results != "" {
		c.Results = absolute(c.options.Results)
	}
	c.out.Add(nil, "host", "results").Set("kind", hcltext.String("results")).Set("file", c.path(c.Results))
}

// ResultsTemplate gives a results file to fill in. What is left null is not graded, and its case is pending.
func (s *Spec) ResultsTemplate() []byte {
	type entry struct {
		ID        string `json:"id"`
		Query     string `json:"query"`
		Triggered any    `json:"triggered"`
		Output    any    `json:"output"`
		Tools     any    `json:"tools"`
	}
	template := struct {
		Format  int     `json:"format"`
		Note    string  `json:"note"`
		Results []entry `json:"results"`
	}{Format: resultsFormat, Note: "Run each query. Set triggered to true or false, output to the answer, and tools to the list of tools called."}
	for _, query := range s.Queries {
		template.Results = append(template.Results, entry{ID: query.ID, Query: query.Text})
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(template) // only strings and nulls
	return text.Bytes()
}
