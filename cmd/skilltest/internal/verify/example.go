package verify

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"skilltest/dsl/importer/jsondoc"
)

// example is the request made for a contract, and what in it is guessed.
type example struct {
	path        string
	query, body *jsondoc.Value
	generated   bool // some of it comes from the types alone
	guessesID   bool // it names a resource that may not exist
}

// generator makes up request data. Its suffix keeps values that must be unique apart from an earlier run's.
type generator struct {
	suffix string
	made   *example
}

// fill gives a value of the shape, from the sample as far as that goes.
func (g generator) fill(s *shape, sample *jsondoc.Value) *jsondoc.Value {
	value := &jsondoc.Value{Kind: jsondoc.Object}
	switch {
	case len(s.fields) > 0 && (sample == nil || sample.Is(jsondoc.Object)):
		for _, field := range s.fields {
			if given := sample.Member(field.name); given != nil || !field.optional {
				value.Items = append(value.Items, g.fill(field, given))
			}
		}
	case sample != nil:
		*value = *sample
	case s.is("array"):
		g.made.generated, value.Kind = true, jsondoc.List
		if s.item != nil && (!s.item.is("object") || len(s.item.fields) > 0) {
			value.Items = []*jsondoc.Value{g.fill(s.item, nil)}
		}
	case s.is("object"):
		g.made.generated = true
	default:
		g.made.generated, g.made.guessesID = true, g.made.guessesID || isID(s.name)
		value.Kind, value.Text = g.scalar(s)
	}
	value.Key = s.name
	return value
}

func isID(name string) bool {
	return name == "id" || strings.HasSuffix(name, "Id") || strings.HasSuffix(name, "ID") || strings.HasSuffix(name, "_id")
}

func (g generator) scalar(s *shape) (jsondoc.Kind, string) {
	name := strings.ToLower(s.name)
	hints := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name+" "+s.written, word) })
	}
	switch number := s.is("number") || s.is("integer"); {
	case s.from.Is(jsondoc.Number), s.from.Is(jsondoc.Bool):
		return s.from.Kind, s.from.Text
	case len(s.choices) > 0:
		return jsondoc.String, s.choices[0]
	case s.is("boolean"):
		return jsondoc.Bool, "true"
	case number && hints("size", "limit", "per_page", "perpage"):
		return jsondoc.Number, "10"
	case number && hints("offset", "skip"):
		return jsondoc.Number, "0"
	case number:
		return jsondoc.Number, "1"
	case hints("uuid"):
		return jsondoc.String, "00000000-0000-4000-8000-000000" + g.suffix
	case isID(s.name):
		return jsondoc.String, "1"
	case hints("email"):
		return jsondoc.String, "user" + g.suffix + "@example.com"
	case hints("url", "uri"):
		return jsondoc.String, "https://example.com/" + g.suffix
	case hints("phone", "mobile"):
		return jsondoc.String, "12025550100"
	case hints("password"):
		return jsondoc.String, "Sample-" + g.suffix + "-1"
	case hints("time", "instant", "iso8601") || strings.HasSuffix(s.name, "At") || strings.HasSuffix(name, "_at"):
		return jsondoc.String, "2030-01-02T03:04:05Z"
	case hints("date", "birthday"):
		return jsondoc.String, "2030-01-02"
	}
	return jsondoc.String, "sample" + g.suffix
}

// readyCase is a test for test-cases.json that makes the contract's call.
func (c *contract) readyCase() string {
	type request struct {
		Method string          `json:"method"`
		Path   string          `json:"path"`
		Query  json.RawMessage `json:"query,omitempty"`
		Body   json.RawMessage `json:"body,omitempty"`
	}
	expected := map[string]int{"status": append(slices.Clone(c.statuses), 200)[0]}
	text, _ := json.MarshalIndent(struct { // its raw parts are valid JSON
		ID       string         `json:"id"`
		Request  request        `json:"request"`
		Expected map[string]int `json:"expected"`
	}{"task-" + c.task.id + "-" + strconv.Itoa(slices.Index(c.task.contracts, c)+1), request{c.method, c.example.path, encode(c.example.query), encode(c.example.body)}, expected}, "", "  ")
	return string(text)
}

func encode(v *jsondoc.Value) []byte {
	quote := func(text string) []byte {
		quoted, _ := json.Marshal(text) // a string always can be
		return quoted
	}
	switch {
	case v == nil:
		return nil
	case v.Kind == jsondoc.String:
		return quote(v.Text)
	case v.Kind != jsondoc.List && v.Kind != jsondoc.Object:
		return []byte(v.Text)
	}
	parts := make([]string, len(v.Items))
	for i, item := range v.Items {
		if parts[i] = string(encode(item)); v.Kind == jsondoc.Object {
			parts[i] = string(quote(item.Key)) + ":" + parts[i]
		}
	}
	if v.Kind == jsondoc.Object {
		return []byte("{" + strings.Join(parts, ",") + "}")
	}
	return []byte("[" + strings.Join(parts, ",") + "]")
}
