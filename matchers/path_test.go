package matchers

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
)

func parsed(t testing.TB, text string) any {
	t.Helper()
	v, err := ParseJSON(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return v
}

func field(v any, key string) any {
	part, _ := v.(Members).Get(key)
	return part
}

func withJSON(v any) Members { return mapMembers{"json": v} }

// The compliance suite of RFC 9535. A query for one value that finds none fails here, where the
// standard gives an empty list.
func TestJSONPathCompliance(t *testing.T) {
	data, err := os.ReadFile("../../shared/corpus/jsonpath/cts.json")
	if err != nil {
		t.Skip("the JSONPath compliance suite is not at ../shared/corpus/jsonpath/cts.json")
	}
	var right, refused int
	for _, test := range Open(field(parsed(t, string(data)), "tests")).([]any) {
		source := field(test, "selector").(string)
		p, err := compilePath(source)
		if invalid := field(test, "invalid_selector") == true; invalid || err != nil {
			if refused++; !invalid || err == nil {
				t.Errorf("%q: invalid is %v, error is %v", source, invalid, err)
			}
			continue
		}
		got, err := p.apply(&run{}, field(test, "document"))
		switch {
		case p.singular() && err != nil:
			got, err = []any{}, nil
		case p.singular():
			got = []any{got}
		}
		allowed, several := Open(field(test, "results")).([]any)
		if !several {
			allowed = []any{field(test, "result")}
		}
		if err != nil || !slices.ContainsFunc(allowed, func(want any) bool { return Equal(want, got) }) {
			t.Errorf("%q on %s: got %s, %v, want %s", source, JSON(field(test, "document")), JSON(got), err, JSON(allowed))
		}
		right++
	}
	t.Logf("%d valid selectors right, %d invalid ones refused", right, refused)
}

const shop = `{"z":1,"a-b":2,"名前":"x","0":"zero","none":null,"items":[
	{"id":9007199254740993,"p":5,"tags":["a"]},{"id":9007199254740992,"p":10.5,"tags":[]},{"id":3,"p":100,"name":"it's"}]}`

func TestJSONPath(t *testing.T) {
	env := withJSON(parsed(t, shop))
	for source, want := range map[string]string{
		`$.a-b`:      `2`,
		`$['a-b']`:   `2`,
		` $["a-b"] `: `2`,
		`$.名前`:       `"x"`,
		`$['0']`:     `"zero"`,
		`$.items[?search(@.name, '[i].\\.?.s')].p`: `[100]`,
		`$.items[?match('a\rb', '[a].b')].p`:       `matches nothing`,
		`$.k9`:                                     `has no key "k9"`,
		`$.À`:                                      `has no key "À"`,
		`$['\u0022']`:                              `has no key "\""`,
		`$.items[?search(@.p, '.*')]`:              `matches nothing`,
		`$.items[?match('', @.p)]`:                 `matches nothing`,
		`$.items[?match('a.\r', 'a\\..')]`:         `matches nothing`,
		`find(json.items, .p > 10).p`:              `10.5`,
		`findIndex(json.items, .p > 10)`:           `1`,
		`jsonpath(json, '$.' + 'none')`:            `null`,
		`try(json.none, '$..x')`:                   `null`,
		"$.items[?" + strings.Repeat("(@.p) && ", 70) + "@.name].p": `[100]`,
		`$.items[2:0:0]`:                        `matches nothing`,
		`$.none`:                                `null`,
		`$.items[-1].id`:                        `3`,
		`$.items[0].id`:                         `9007199254740993`,
		`$.items[*].p`:                          `[5,10.5,100]`,
		`$.items[0:1].p`:                        `[5]`,
		`$.items[::-1].p`:                       `[100,10.5,5]`,
		`$.items[:-1].p`:                        `[5,10.5]`,
		`$.items[2:0:-1].p`:                     `[100,10.5]`,
		`$.items[-9:9:2].p`:                     `[5,100]`,
		`$.items[2,7,0].p`:                      `[100,5]`,
		`$.items[*].tags[0]`:                    `["a"]`,
		`$..p`:                                  `[5,10.5,100]`,
		`$..['0']`:                              `["zero"]`,
		`$..[0].p`:                              `[5]`,
		`$.items[2].*`:                          `[3,100,"it's"]`,
		`$.items[?(@.p > 10)].p`:                `[10.5,100]`,
		`$.items[?@.p <= 10.50 && @.p != 5].p`:  `[10.5]`,
		`$.items[?@.p < 6 || !@.tags].p`:        `[5,100]`,
		`$.items[?@.id == 9007199254740993].p`:  `[5]`,
		`$.items[?(@.name == 'it\'s')].id`:      `[3]`,
		`$.items[?@.p > $['a-b'] , 0].p`:        `[5,10.5,100,5]`,
		`$.items[?length(@.tags) == 1].p`:       `[5]`,
		`$.items[?count(@.*) == 3].p`:           `[5,10.5,100]`,
		`$.items[?value(@.tags.*) == 'a'].p`:    `[5]`,
		`$.items[?search(@.name, 't.s')].p`:     `[100]`,
		`$.items[?match(@.name, 'it|x')]`:       `matches nothing`,
		`$.items[?@.p == '5']`:                  `matches nothing`,
		`$.items[?@.p > 100]`:                   `matches nothing`,
		`$.items[::0]`:                          `matches nothing`,
		`$.items[3]`:                            `$.items has no index 3: it has 3 items`,
		`$.items[-4]`:                           `has no index -4`,
		`$.items[0].idd`:                        `$.items[0] has no key "idd" Did you mean "id"?`,
		`$.itmes[*].id`:                         `Did you mean "items"?`,
		`$.items.length`:                        `$.items is a list The length is len(x).`,
		`$[0]`:                                  `cannot read 0: $ is an object`,
		`$.none.x`:                              `$.none is null`,
		`jsonpath(json, '$.items[?@.p > 100]')`: `matches nothing`,
		`jsonpath(json, '$.none')`:              `null`,
		`find(json.items, .p > 100)`:            `matches nothing`,
		`filter(json.items, .p > 100)`:          `[]`,
	} {
		e, err := new(Compiler).Source(source)
		if err != nil {
			t.Errorf("%s: %v", source, err)
			continue
		}
		v, m := e.Value(env)
		if m == nil && JSON(v) != want || m != nil && (len(want) < 12 || !strings.Contains(m.Message+" "+m.Hint, want)) {
			t.Errorf("%s: got %s, %+v, want %s", source, JSON(v), m, want)
		}
	}
}

func TestJSONPathRefusals(t *testing.T) {
	for source, want := range map[string]struct {
		offset int
		words  string
	}{
		`$.`:                      {2, "expected a name"},
		`  $.items.0`:             {10, "$.items[0]"},
		`$.a b`:                   {3, "goes in brackets"},
		`$.a.length()`:            {10, "found '('"},
		`$[(@.length-1)]`:         {2, "[-1]"},
		`$['a`:                    {4, "closing quote"},
		`$['\d']`:                 {3, "escape"},
		`$[01]`:                   {2, "leading zero"},
		`$[9007199254740992]`:     {2, "2^53"},
		`$[?(@.a =~ /x/)]`:        {8, "search(@.key"},
		`$[?@.a = 1]`:             {7, "A filter has =="},
		`$[?a == 1]`:              {3, "@.key"},
		`$[?find(@, 'a')]`:        {3, "no such function"},
		`$...a`:                   {3, "expected a name"},
		`$[-]`:                    {2, "whole number"},
		`$[?1]`:                   {3, "must be compared"},
		`$.['a']`:                 {2, "expected a name"},
		`$[1:2-1]`:                {5, "',' or ']'"},
		`$[?(@.a]`:                {7, "expected ')'"},
		`$[?search(@, 'a']`:       {16, "',' or ')'"},
		`$[?!search(@, "(")]`:     {14, "missing closing )"},
		`$[?@.a in [1]]`:          {7, "A filter has =="},
		`$[?@.a and @.b]`:         {7, "A filter has =="},
		`$[?@.a or @.b]`:          {7, "A filter has =="},
		`$[?@.* == 1]`:            {3, "one value"},
		`$[?size(@) == 1]`:        {3, "length(value)"},
		`$[?!search(@, '\b')]`:    {14, "control character"},
		`$[?!search(@, '(?!a)')]`: {14, "RE2"},
		"$" + strings.Repeat("[?@", 65) + strings.Repeat("]", 65): {195, "64 levels"},
		"$" + strings.Repeat(".a", 5000):                          {0, "8 KiB"},
	} {
		_, err := new(Compiler).Source(source)
		refusal, ok := errors.AsType[*SyntaxError](err)
		if !ok || refusal.Offset != want.offset || !strings.Contains(refusal.Message+refusal.Hint, want.words) {
			t.Errorf("%.40s: got %+v, want %+v", source, refusal, want)
		}
	}
}

func TestJSONPathOfAnUnreadableReplyGivesItsCause(t *testing.T) {
	cause := errors.New("the body is not JSON")
	for _, source := range []string{"$", "$.id", "$..id", "$[*]"} {
		e, _ := new(Compiler).Source(source)
		if v, m := e.Value(withJSON(cause)); m == nil || !errors.Is(m.Err, cause) {
			t.Errorf("%s: got %v, %+v", source, v, m)
		}
	}
}

func TestJSONPathReachesTheDeepestReply(t *testing.T) {
	e, _ := new(Compiler).Source("$..id")
	deepest := strings.Repeat("[", maxDepth-1) + `{"id":1}` + strings.Repeat("]", maxDepth-1)
	if v, m := e.Value(withJSON(parsed(t, deepest))); m != nil || JSON(v) != "[1]" {
		t.Errorf("got %v, %+v", v, m)
	}
}
