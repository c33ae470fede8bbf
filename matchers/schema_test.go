package matchers

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestSchemaMessages(t *testing.T) {
	for _, line := range lines(`
		{"items":{"properties":{"qty":{"minimum":1}},"required":["id"]}} → [{"id":1},{"qty":0}] → json[1].qty must be at least 1; json[1].id is missing
		{"type":["integer","null"]} → 1.5 → json is a number, expected integer or null
		{"type":"integer"} → 1e3000000 → valid
		{"type":"string","nullable":true} → null → valid
		{"type":"string","nullable":false} → null → json is null, expected string
		{"minimum":0.1,"maximum":0.1,"multipleOf":0.01} → 0.1 → valid
		{"multipleOf":0.01} → 19.991 → json must be a multiple of 0.01
		{"multipleOf":3} → 1e3000000 → a number is over the limit of 1000 digits for arithmetic
		{"maximum":9007199254740992} → 9007199254740993 → json must be at most 9007199254740992
		{"minimum":1,"exclusiveMinimum":true} → 1 → json must be above 1
		{"maximum":1,"exclusiveMaximum":false} → 1 → valid
		{"exclusiveMaximum":1} → 1 → json must be below 1
		{"minLength":3,"maxLength":1,"pattern":"^\\u0041\\\\u0041"} → "éé" → json has 2 characters, expected at least 3; json has 2 characters, expected at most 1; json does not match the pattern
		{"pattern":"^\\u00e9\\\\u0041"} → "é\\u0041" → valid
		{"enum":[1,"a"]} → "1" → json is not one of the allowed values
		{"const":{"a":1}} → {"a":2} → json differs
		{"additionalProperties":false,"properties":{"a":true}} → {"a":1,"b":2} → json.b is not allowed
		{"propertyNames":{"maxLength":1}} → {"ab":1} → json.ab has a name that is not allowed
		{"uniqueItems":true} → [1,2,1.0] → json[2] repeats item 0
		{"contains":{"const":1},"maxContains":1} → [1,1] → json has 2 matching items, expected at most 1
		{"contains":{"const":1}} → [] → json has 0 matching items, expected at least 1
		{"prefixItems":[true],"additionalItems":false} → [1,2] → json[1] is not allowed
		{"dependencies":{"a":["b"]}} → {"a":1} → json.b is missing, and "a" needs it
		{"anyOf":[{"$ref":"#/$defs/o"},{"type":"null"}],"$defs":{"o":{"type":"object","required":["id"]}}} → {} → json.id is missing
		{"anyOf":[{"$ref":"#/$defs/o"},{"type":"null"}],"$defs":{"o":{"type":"object"}}} → 1 → json matches none of the alternatives
		{"anyOf":[{"required":["a"]},{"required":["b"]}]} → {} → json matches none of the alternatives
		{"oneOf":[true,true]} → 1 → json matches 2 of the alternatives, expected exactly one
		{"not":{"type":"null"}} → null → json matches a schema that it must not
		{"allOf":[{"properties":{"a":true}}],"unevaluatedProperties":false} → {"a":1,"b":1} → json.b is not allowed
		{"$schema":"http://json-schema.org/draft-07/schema","$ref":"#/definitions/a","definitions":{"a":true},"required":["x"]} → {} → json.x is missing
		{"$schema":"http://json-schema.org/draft-04/schema#","id":"http://example.test/a","items":{"$ref":"http://example.test/a"},"type":"array"} → [[1]] → json[0][0] is a number, expected array
		{"$recursiveAnchor":true,"$ref":"#/$defs/tree","maxItems":1,"$defs":{"tree":{"$id":"tree","$recursiveAnchor":true,"items":{"$recursiveRef":"#"}}}} → [[1,2]] → json[0] has 2 items, expected at most 1
		{"$dynamicAnchor":"a","$dynamicRef":"#a"} → 1 → the schema's references go round in a circle
		{"$dynamicAnchor":"a","items":true,"$dynamicRef":"#a"} → [1] → the schema's references go round in a circle
		{"uniqueItems":true} → [1,1,1] → json[1] repeats item 0; json[2] repeats item 0
		{"propertyNames":false} → {"a":1,"b":1} → json.a has a name that is not allowed; json.b has a name that is not allowed
		{"anyOf":[{"required":["a"]},{"type":"null"}]} → {} → json.a is missing
		{"anyOf":[{"type":"object","$ref":"#/$defs/any"},{"type":"array","minItems":1}],"$defs":{"any":{}}} → [] → json has 0 items, expected at least 1
		{"format":"int64"} → "a" → valid
		{"format":"regex"} → "(" → valid
		{"$dynamicAnchor":"a","allOf":[true],"$dynamicRef":"#a"} → 1 → the schema's references go round in a circle
		{"$id":"%zz","type":"string"} → 1 → json is a number, expected string
		{"$dynamicAnchor":"a","$ref":"in","$defs":{"in":{"$id":"in","items":{"$ref":"#a"},"$defs":{"a":{"$dynamicAnchor":"a","type":"string"}}}}} → [1] → json[0] is a number, expected string
		{"$dynamicRef":"in#a","$defs":{"in":{"$id":"in","$dynamicAnchor":"a","type":"string"}}} → 1 → json is a number, expected string
		{"$ref":"#/$defs/in/$defs/a","$defs":{"b":true,"in":{"$id":"in","$defs":{"a":{"$ref":"#/$defs/b"},"b":false}}}} → 1 → json is not allowed
		{"$recursiveAnchor":true,"maxItems":1,"items":{"$recursiveRef":"#"}} → [[1,2]] → json[0] has 2 items, expected at most 1
		{"$ref":"#a","items":{"$anchor":"a","type":"string"}} → 1 → json is a number, expected string
		{"$ref":"#a","items":[{"$anchor":"a","type":"string"}]} → 1 → json is a number, expected string
		{"$ref":"#/$defs/100%","$defs":{"100%":false}} → 1 → json is not allowed
		{"$schema":"http://json-schema.org/draft-07/schema","$id":"http://example.test/a","$ref":"http://example.test/a#/definitions/a","definitions":{"a":false}} → 1 → json is not allowed
		{"x-mine":{"requird":1},"example":{"requird":1},"properties":{"requird":true},"format":"int64"} → {} → valid
	`) {
		parts := strings.Split(line, " → ")
		schema, err := new(Compiler).Schema(parsed(t, parts[0]), t.TempDir())
		if err != nil {
			t.Errorf("%s: %v", parts[0], err)
		} else if got := messageOf(schema.Check("json", parsed(t, parts[1]))); got != strings.TrimPrefix(parts[2], "valid") {
			t.Errorf("%s: got %q", line, got)
		}
	}
}

func TestSchemaFailuresShowRuleAndValue(t *testing.T) {
	schema, _ := new(Compiler).Schema(parsed(t, `{"required":["name"],"properties":{"kind":{"enum":["a","b"]}}}`), "")
	m := schema.Check("json", parsed(t, `{"Name":"x","kind":"c"}`))
	want := "@ json.name is missing\n@ json.kind is not one of the allowed values\n- \"enum\": [\"a\",\"b\"]\n+ \"kind\": \"c\""
	if m.Diff != want || m.Hint != `Did you mean "Name"?` {
		t.Errorf("%+v", m)
	}
	if m := schema.Check("json", errors.New("not JSON")); m == nil || m.Err == nil {
		t.Errorf("an unreadable value gives %+v", m)
	}
}

func TestSchemaFormats(t *testing.T) {
	for _, line := range lines(`
		date-time 2024-02-29T10:20:30.5+01:00 2024-02-29T10:20:30 2023-02-29T10:20:30Z 2024-02-29_10:20:30Z 2024-02-29
		date 2024-02-29 2024-2-29 2024-13-01
		time 23:59:60z 24:00:00Z
		duration P1DT2H P PT 1D
		email a.b+c@example.test a.example.test <a@example.test> A<a@example.test>
		hostname a-b.example.test -a.test a..test
		ipv4 192.0.2.1 192.0.2.256 ::1
		ipv6 2001:db8::1 192.0.2.1 fe80::1%eth0
		uri https://example.test/a?b=%20#c /a https://example.test/é
		uri-reference /a \\a :a
		iri-reference /é %zz
		iri https://example.test/é /é
		json-pointer /a~1b a /~2
		uuid 123E4567-e89b-12d3-a456-426614174000 123e4567e89b12d3a456426614174000
	`) {
		words := strings.Fields(line) // the format, a good value, bad values
		schema, _ := new(Compiler).Schema(mapMembers{"format": words[0]}, "")
		for i, text := range words[1:] {
			if m := schema.Check("json", text); (m == nil) != (i == 0) {
				t.Errorf("%s %s: %+v", words[0], text, m)
			}
		}
	}
}

func TestAnEmailHasNoPadding(t *testing.T) {
	if isEmail(" a@example.test") || isEmail("a@example.test (Ann)") {
		t.Error("a padded address is taken for an email")
	}
}

func TestAHostnameHasAtMost253Characters(t *testing.T) {
	longest := strings.Repeat("a.", 126) + "a"
	if valid := formats()["hostname"]; !valid(longest) || valid(longest+"a") {
		t.Error("the limit is not at 253 characters")
	}
}

func TestSchemaRefusals(t *testing.T) {
	sources, words := table(`
		{"requird":["a"]} → invalid schema: unknown keyword "requird" Did you mean "required"?
		{"items":{"propertes":{}}} → at #/items: unknown keyword "propertes" Did you mean "properties"?
		{"$defs":{"a/b":{"min_length":1}}} → at #/$defs/a~1b: unknown keyword "min_length" Did you mean "minLength"?
		{"else":{"tpye":"string"}} → Did you mean "type"?
		{"$schema":"http://json-schema.org/draft-04/schema#","requird":["a"]} → Did you mean "required"?
		{"properties":{"a":1,"b":"x"}} → at #/properties/a:
		{"id":{"type":"string"}} → go under "properties"
		{"customer":{"type":"string"}} → go under "properties"
		{"properties":{"a":"string"}} → not a string A type is written as
		{"type":"strng"} → Did you mean "string"?
		{"type":null} → a string or a list of strings
		{"type":[]} → a string or a list of strings
		{"format":"datetime"} → Did you mean "date-time"?
		{"format":1} → must be a string
		{"required":true} → "required" must be a list of strings
		{"required":[1,"a"]} → a list of strings
		{"required":[1]} → a list of strings
		{"minimum":"1"} → must be a number
		{"minimum":true} → must be a number
		{"multipleOf":0} → above 0
		{"minItems":-1} → 0 or more
		{"maxLength":1.5} → a whole number
		{"enum":"a"} → must be a list
		{"anyOf":[]} → a list of schemas
		{"prefixItems":{}} → a list of schemas
		{"properties":[]} → must be an object
		{"patternProperties":[]} → must be an object
		{"dependentRequired":[]} → must be an object
		{"$defs":[]} → must be an object
		{"uniqueItems":"true"} → true or false
		{"pattern":"(?=a)"} → no lookaround
		{"pattern":1} → must be a string
		{"$schema":"http://json-schema.org/draft-03/schema#"} → draft 4, 6, 7
		{"$ref":1} → must be a string
		{"$ref":"#/$defs/usr","$defs":{"user":{}}} → Did you mean "user"?
		{"$ref":"#nowhere"} → no anchor
		{"$ref":"%zz"} → not a URL or a path
		{"$ref":"absent.json"} → cannot read the schema
		{"$ref":"https://example.test/a.json"} → never fetched
		{"$ref":"file://example.test/a.json"} → never fetched
		{"$ref":"#"} → circle
		{"$defs":{"a":{"not":{"$ref":"#/$defs/b"}},"b":{"allOf":[{"$ref":"#/$defs/a"}]}}} → circle
		[] → not a list
	`)
	for _, source := range sources {
		_, err := new(Compiler).Schema(parsed(t, source), t.TempDir())
		if refusal, ok := errors.AsType[*SyntaxError](err); !ok || !strings.Contains(refusal.Message+" "+refusal.Hint, words[source]) {
			t.Errorf("%s: got %#v", source, err)
		}
	}
}

func TestSchemaFiles(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my 模式 #1 100%")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`{"$ref":"parts/id.json"}`)
	for name, text := range map[string]string{
		"order.json":    "\uFEFF{\r\n\"properties\":{\"id\":{\"$ref\":\"parts/id.json\"}}}",
		"parts/id.json": `{"properties":{"id":{"$ref":"../named.json#/$defs/id"}},"$ref":"../named.json#/$defs/id"}`,
		"named.json":    `{"$id":"https://example.test/s/named.json","$defs":{"id":{"not":{"const":0}}},"$ref":"https://example.test/s/order.json"}`,
		"wide.json":     wide,
		"api.YAML":      "openapi: 3.0.0\npaths: {200: {}}\ncomponents:\n  schemas:\n    Order: {properties: {id: {$ref: '#/components/schemas/ID'}}}\n    ID: {minimum: 1}\n",
		"api.yml":       "properties: {id: {minimum: 1}}",
		"huge.json":     "{}" + strings.Repeat(" ", maxSchemaBytes),
		"typo.json":     `{"items":{"requird":[]}}`,
		"broken.yaml":   "type: [",
		"scheme.json":   `{"$id":"https://example.test/scheme.json","$ref":"http://example.test/order.json"}`,
		"broken.json":   "{\n,}",
	} {
		file := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	var compiler Compiler
	for _, source := range []any{filepath.Join(dir, "order.json"), "named.json", "wide.json", "api.yml", "api.YAML#/components/schemas/Order", mapMembers{"$ref": "order.json"}} {
		schema, err := compiler.Schema(source, dir)
		if err != nil {
			t.Fatal(source, err)
		}
		if again, _ := compiler.Schema(source, dir); again != schema {
			t.Errorf("%v was compiled twice", source)
		}
		if good, bad := schema.Check("json", mapMembers{"id": 1}), schema.Check("json", mapMembers{"id": 0}); good != nil || !strings.HasPrefix(messageOf(bad), "json.id ") {
			t.Errorf("%v: %+v, %+v", source, good, bad)
		}
	}
	for name, want := range map[string]string{"typo.json": "at typo.json#/items:", "broken.json": "broken.json: invalid JSON at 2:1", "parts": "not a file", "huge.json": "16 MiB", "absent.json": "cannot read", "scheme.json": "never fetched", "broken.yaml": "broken.yaml: yaml: line 1"} {
		if _, err := compiler.Schema(name, dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
	if _, err := compiler.Schema("wide.json", t.TempDir()); err == nil {
		t.Error("a schema of another folder came from the cache")
	}
}

func TestSchemaReachesTheDeepestReply(t *testing.T) {
	schema, _ := new(Compiler).Schema(parsed(t, `{"type":"array","items":{"$ref":"#"}}`), "")
	if m := schema.Check("json", parsed(t, strings.Repeat("[", maxDepth)+strings.Repeat("]", maxDepth))); m != nil {
		t.Error(m.Message)
	}
}

func TestASchemaThatCannotBeReadGivesTheCause(t *testing.T) {
	dir := t.TempDir()
	_, absent := os.ReadFile(filepath.Join(dir, "absent.json"))
	for want, source := range map[string]any{
		"unreported": mapMembers{"const": Unavailable("unreported")},
		"absent.json: " + errors.Unwrap(absent).Error(): "absent.json",
	} {
		if _, err := new(Compiler).Schema(source, dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestManySiblingRulesAreNoCircle(t *testing.T) {
	schema, _ := new(Compiler).Schema(parsed(t, `{"allOf":[`+strings.Repeat("true,", 2*maxHops)+`true]}`), "")
	if m := schema.Check("json", 1); m != nil {
		t.Error(m.Message)
	}
}
