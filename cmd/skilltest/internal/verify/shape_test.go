package verify

import (
	"encoding/json"
	"strings"
	"testing"

	"skilltest/dsl/importer/hcltext"
	"skilltest/dsl/importer/jsondoc"
)

func shapes() map[string][2]string {
	return map[string][2]string{
		`"Long"`:                      {`{ type = "integer" }`, `1`},
		`"整数"`:                        {`{ type = "integer" }`, `1`},
		`"string 宠物名"`:                {`{ type = "string" }`, `"sampleX"`},
		`"Pet[]"`:                     {`{ type = "array", items = { type = "object" } }`, `[]`},
		`"List<String>"`:              {`{ type = "array", items = { type = "string" } }`, `["sampleX"]`},
		`"string | null"`:             {`{ type = ["null", "string"] }`, `"sampleX"`},
		`"number (可选)"`:               {`{ type = ["null", "number"] }`, `1`},
		`"Map<String, Object>"`:       {`{ type = "object" }`, `{}`},
		`"List<Map<String, Object>>"`: {`{ type = "array", items = { type = "object" } }`, `[]`},
		`"'new' | 'paid'"`:            {`{ type = ["number", "string"] }`, `"new"`},
		`"OrderStatus"`:               {`{ type = ["number", "string"] }`, `"sampleX"`},
		`"the user's name"`:           {``, `"sampleX"`},
		`[{"qty": 2}]`:                {`{ type = "array" items = { type = "object" required = ["qty"] properties = { qty = { type = "number" } } } }`, `[{"qty":2}]`},
		`{"a": "any", "b?": "bool"}`:  {`{ type = "object" required = ["a"] properties = { b = { type = ["boolean", "null"] } } }`, `{"a":"sampleX"}`},
	}
}

func schemaAndExample(root *jsondoc.Value) [2]string {
	var out hcltext.Block
	text, _ := out.Set("s", readShape(root).schema()).Render()
	made := generator{"X", &example{}}.fill(readShape(root), nil)
	return [2]string{strings.TrimPrefix(strings.Join(strings.Fields(text), " "), "s = "), string(encode(made))}
}

func TestTypesAsPlansWriteThem(t *testing.T) {
	for written, want := range shapes() {
		if got := schemaAndExample(jsondoc.Parse("", []byte(written)).Root); got != want {
			t.Errorf("%s\n got %s\nwant %s", written, got, want)
		}
	}
}

func FuzzTasks(f *testing.F) {
	for written := range shapes() {
		f.Add(`[{"id": 1, "passes": true, "dataSamples": [{"a": 1}], "acceptance": ["x"], "apiContracts": [{"path": "/a/{id}", "response": {"body": ` + written + `}}]}]`)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, task := range readTasks(jsondoc.Parse("features.json", []byte(text))).tasks {
			for _, c := range task.contracts {
				if c.replyBody != nil && !json.Valid([]byte(schemaAndExample(c.replyBody.from)[1])) {
					t.Errorf("the example for %s is not JSON", c.replyBody.from.Text)
				}
			}
		}
	})
}

func TestOnlyTheNewResourcesIDIsReused(t *testing.T) {
	for reply, want := range map[string]string{
		`{"userId": "string", "order_id": "string"}`:     `json["order_id"]`,
		`{"code": "number", "data": {"id": "number"}}`:   `json["data"]["id"]`,
		`{"userId": "string", "user": {"id": "number"}}`: "",
	} {
		c := contract{texts: []string{"/api/orders"}, replyBody: readShape(jsondoc.Parse("", []byte(reply)).Root)}
		if got := c.declaredID("id"); got != want {
			t.Errorf("%s: got %s, want %s", reply, got, want)
		}
	}
}
