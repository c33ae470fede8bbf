package matchers

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

// A caret in the source marks where the error must point.
func TestRefusals(t *testing.T) {
	sources, words := table(`
		‸false; true → before a semicolon
		all(json.items, { ‸false; true }) → before a semicolon
		status ==‸ → ends too early
		status ‸= 200 → unexpected "=" Compare with ==
		'é' ==‸= 'é' → Compare with ==
		text ‸=~ 'a' → matches
		status == 1 ‸AND true → The operators are
		‸contains(text, 'a') → text contains 'part'
		json.items[‸*].id → jsonpath(json
		‸$.id == 1 → jsonpath(json
		‸$env.status == 1 → unknown name "$env"
		‸.id == 1 → only in a predicate
		all(json.items, x ‸=> x.id) → the element is #
		all(json.items, ‸#id > 0) → there is no #id
		all(json.items, ‸#acc > 0) → there is no #acc
		reduce(json.items, ‸#total) → there is no #total
		reduce(json.items, all(#, ‸#acc)) → there is no #acc
		headers.content‸-type == 'a' → headers['content-type']
		text not matches ‸'\bok' → control character '\b' In an expression
		text matches '\‸d' → backticks
		text matches ‸'' → an empty pattern
		text matches ´é‸(?=a)´ → no lookaround
		capture(text, '‸(a') → missing closing )
		text contains ‸'' → found in every text
		‸lenn(text) && text matches '(' → lenn
		text contains ‸1 → contains needs a string, and this is a number
		text contains ‸['a'] → this is a list
		jsonpath(json, '$.a[‸') → invalid JSONPath
		‸lenn(text) → unknown function "lenn" Did you mean "len"?
		‸length(text) → len(x)
		‸bitand(1, 2) → unknown function
		text.‸includes('a') → text contains
		text.‸lower() → Write lower(x)
		‸len(1, 2) → len takes 1 argument, and has 2
		‸trim() → 1 to 2 arguments
		‸replace('a', 'b') → 3 to 4 arguments
		‸max() → at least 1 argument
		‸try(1) → try takes 2
		‸get(json) → get takes 2
		‸get(json, 'a', 1).b → get takes 2
		status == 200 || ‸201 → x in [a, b]
		type(json) != ‸'object' → never gives "object"
		‸'number' != type(json) → never gives
		type(json) not in ['int', ‸'list'] → never gives
		not json.t != ‸null → never null
		(json.t && json.f) != ‸null → never null
		json.a != json.b != ‸null → never null
		json != {a: 1, ‸a: 2} → repeated
		text != ‸b'x' → not supported
		let ‸null = 1; true → cannot name
		let ‸$env = 1; true → cannot name
		sort(json, ‸'down') → "asc" or "desc"
		‸1e9999999999 > 0 → invalid number
	`)
	for _, marked := range sources {
		_, err := new(Compiler).Expr(strings.Replace(marked, "‸", "", 1))
		refusal, ok := errors.AsType[*SyntaxError](err)
		if !ok || refusal.Offset != strings.Index(marked, "‸") || !strings.Contains(refusal.Message+" "+refusal.Hint, words[marked]) {
			t.Errorf("%s: got %#v", marked, refusal)
		}
	}
}

func TestOversizedSourcesAreRefused(t *testing.T) {
	for source, want := range map[string]string{
		" ":                                "empty",
		strings.Repeat("(", 100_000):       "nesting",
		strings.Repeat("1+", 50_000) + "1": "nodes",
		strings.Repeat("x", 300_000):       "256 KiB",
		strings.Repeat("(1 < ", 40) + "x" + strings.Repeat(" < 2)", 40): "too large",
	} {
		if _, err := new(Compiler).Expr(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: %v", source, err)
		}
	}
}

func TestReads(t *testing.T) {
	for source, want := range map[string]string{
		`saved.x == saved['y'].z`:                     "saved.x@0 saved.y@11",
		`'é' + saved[text] + len(saved)`:              "saved*@7 text*@13 saved*@25",
		`saved?.x == (saved.y.z ?? saved.w)`:          "saved.x?@0 saved.y?@13 saved.w@26",
		`saved.x?.a == saved.y.a?.b`:                  "saved.x?@0 saved.y@14",
		`'x' in saved && text not in saved`:           "saved.x?@7 text*@16 saved*@28",
		`'x' in saved.list`:                           "saved.list@7",
		`try(saved.x, 1) == saved.y`:                  "saved.x?@4 saved.y@19",
		`(saved.x[saved.i] ?? 1) == get(saved, 'g')`:  "saved.x?@1 saved.i@9 saved.g@31",
		`(let saved = var.a; 'k' in saved) && saved`:  "var.a@13 saved*@37",
		`duration < len(count) && null == nil`:        "duration*@0 count*@15",
		`1 < status < 3 && all(json, .id == local.n)`: "status*@4 json*@22 local.n@35",
		`rate('smoke') > rate(text)`:                  "rate.smoke@0 rate*@16 text*@21",
		`$.id`:                                        "json*@0",
	} {
		e, err := new(Compiler).Source(source)
		if err != nil {
			t.Fatal(source, err)
		}
		var got []string
		for _, r := range e.Reads() {
			marks := map[bool]string{true: "*", false: "."}[r.Dynamic] + r.Member + map[bool]string{true: "?"}[r.Optional]
			got = append(got, fmt.Sprintf("%s%s@%d", r.Name, marks, r.Offset))
		}
		if strings.Join(got, " ") != want || e.String() != source {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}
