package matchers

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"
	"unsafe"

	"pgregory.net/rapid"
)

func wideObject(size int) string {
	parts := make([]string, size)
	for i := range parts {
		parts[i] = fmt.Sprintf(`"key%d": %d`, i, i)
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func TestParseJSON(t *testing.T) {
	deepest := strings.Repeat("[", maxDepth) + strings.Repeat("]", maxDepth)
	for text, want := range map[string]string{
		"\uFEFF { \"b\" :\t[ 1.10 , -0 , 1E+2 ] ,\r\n\"a\":{ } } ":  `{"b":[1.10,-0,1E+2],"a":{}}`,
		`{"a":1,"b":2,"\u0061":3}`:                                  `{"a":3,"b":2}`,
		`["<&>\/\u00e9\ud83d\ude00\b\f\n\r\t\u001f\\\"",",]","\\"]`: `["<&>/é😀\b\f\n\r\t\u001f\\\"",",]","\\"]`,
		`["\ud800","\udfffx","\ud800\u0041","\ufffd"]`:              `["\ud800","\udfffx","\ud800A","�"]`,
		"\"\xff\xed\xa0\"":                                          `"\ufffd\ufffd\ufffd"`,
		`1e000999999999`:                                            `1e000999999999`,
		deepest:                                                     deepest,
	} {
		if got := JSON(parsed(t, text)); got != want {
			t.Errorf("%.40s: got %.80s", text, got)
		}
	}
	if Equal(parsed(t, `"\ud800"`), parsed(t, `"\ud801"`)) {
		t.Error("two lone surrogates are equal")
	}
}

func TestErrorsEqualNothing(t *testing.T) {
	unreadable := errors.New("unreadable")
	if same, err := equal(unreadable, unreadable); same || !errors.Is(err, unreadable) || Equal([]any{unreadable}, []any{nil}) {
		t.Error(same, err)
	}
	for _, holder := range []any{[]any{unreadable}, mapMembers{"a": unreadable}} {
		if same, err := equal(holder, holder); same || !errors.Is(err, unreadable) {
			t.Error(holder, same, err)
		}
	}
}

func TestParseJSONSaysWhere(t *testing.T) {
	for text, want := range map[string]string{
		"":                       "1:1: expected a value, found the end of the text",
		"<html>":                 "1:1: expected a value, found '<'",
		"{\n  \"é\": 1,\n}":      "3:1: expected a key in double quotes",
		"\n[\"é\" 2]":            "2:6: expected ',' or ']'",
		`{"a" 1}`:                "1:6: expected ':'",
		`[1,]`:                   "1:4: expected a value",
		`{} {}`:                  "1:4: expected the end of the text",
		`01`:                     "1:2: expected the end",
		`-`:                      "1:2: expected a digit",
		`1.e1`:                   "1:3: expected a digit",
		`1e+`:                    "1:4: expected a digit",
		`NaN`:                    "1:1: expected a value",
		"\f1":                    "1:1: expected a value",
		`"a`:                     "1:3: expected the closing",
		"\"a\n\"":                "1:3: a control character",
		`{"\x":1}`:               "1:3: this escape",
		`"\u12g4"`:               "1:2: this escape",
		`1e1000000000`:           "1:3: an exponent is over the limit",
		strings.Repeat("[", 1e6): "1:1001: nesting is over the limit of 1000 levels",
	} {
		if _, err := ParseJSON(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: %v", text, err)
		}
	}
}

func TestTheLastOfRepeatedKeysCounts(t *testing.T) {
	for _, size := range []int{1, 500} {
		object := parsed(t, `{"role":"a",`+wideObject(size)[1:len(wideObject(size))-1]+`,"role":"b"}`).(Members)
		if field(object, "role") != "b" || field(Open(object), "role") != "b" || len(object.Keys()) != size+1 {
			t.Errorf("among %d keys: %s", size, JSON(object))
		}
	}
}

func FuzzParseJSON(f *testing.F) {
	for _, seed := range []string{reply, shop, wideObject(120), `["\ud83d\ude00\\",-1.5e-3,{"a":[],"a":{}}]`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		v, err := ParseJSON(text)
		if err != nil && strings.Contains(err.Error(), "limit") {
			return
		}
		text = strings.TrimPrefix(text, "\uFEFF")
		if valid := json.Valid([]byte(text)); valid != (err == nil) {
			t.Fatalf("encoding/json says valid is %v: %v", valid, err)
		}
		if err != nil || !utf8.ValidString(text) {
			return
		}
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		var want any
		_ = decoder.Decode(&want)
		loneSurrogate := strings.Contains(JSON(v), `\ud`)
		if !Equal(v, parsed(t, Pretty(v))) || !loneSurrogate && (!Equal(v, want) || Subset("", want, v) != nil) {
			t.Fatalf("got %s", JSON(v))
		}
	})
}

func values(depth int) *rapid.Generator[any] {
	kinds := []*rapid.Generator[any]{rapid.Just[any](nil), rapid.Bool().AsAny(), rapid.String().AsAny(), rapid.IntRange(-2, 2).AsAny(), rapid.Float64().AsAny()}
	if depth > 0 {
		kinds = append(kinds, rapid.SliceOf(values(depth-1)).AsAny(), rapid.MapOf(rapid.String(), values(depth-1)).AsAny())
	}
	return rapid.OneOf(kinds...)
}

func TestEveryComparisonAgrees(t *testing.T) {
	same, _ := new(Compiler).Expr("a == b")
	rapid.Check(t, func(r *rapid.T) {
		a, b := values(3).Draw(r, "a"), values(1).Draw(r, "b")
		if rapid.Bool().Draw(r, "copy") {
			b = a
		}
		want := JSON(a) == JSON(b) || JSON([]any{a, b}) == "[0,-0]" || JSON([]any{b, a}) == "[0,-0]"
		b = parsed(t, Pretty(b))
		for way, got := range []bool{
			Equal(a, b), Equal(Detach(b), a), Same("", a, b) == nil, Subset("", a, b) == nil && Subset("", b, a) == nil,
			same.Check(mapMembers{"a": a, "b": b}) == nil, string(appendIdentity(nil, a)) == string(appendIdentity(nil, b)),
		} {
			if got != want {
				r.Fatalf("way %d gives %v", way, got)
			}
		}
	})
}

func TestNumbersAreExact(t *testing.T) {
	numbers := rapid.StringMatching(`-?(0|[1-9][019]{0,20})(\.[019]{1,4})?([eE][+-]?[0-3])?`)
	rapid.Check(t, func(r *rapid.T) {
		a, b := json.Number(numbers.Draw(r, "a")), json.Number(numbers.Draw(r, "b"))
		exact := func(n any) *big.Rat {
			x, _ := new(big.Rat).SetString(string(n.(json.Number)))
			return x
		}
		if compareNumbers(a, b) != exact(a).Cmp(exact(b)) {
			r.Fatal("wrong order")
		}
		if i, ok := wholeNumber(a); ok && exact(a).Cmp(big.NewRat(int64(i), 1)) != 0 || !ok && exact(a).IsInt() && exact(a).Num().BitLen() < 59 {
			r.Fatal("wrong whole number", i, ok)
		}
		for operator, apply := range map[string]func(z, x, y *big.Rat) *big.Rat{"+": (*big.Rat).Add, "-": (*big.Rat).Sub, "*": (*big.Rat).Mul} {
			if got, err := calculate(&run{}, operator, a, b); err != nil || exact(got).Cmp(apply(new(big.Rat), exact(a), exact(b))) != 0 {
				r.Fatal(operator, got, err)
			}
		}
	})
}

func TestRendering(t *testing.T) {
	v := map[string]any{"b": []string{"<"}, "a": []any{1, int64(2), 0.5, 1e21, 1e-7, 1e20, []any{}, (*Object)(nil), errors.New("x")}}
	if got := JSON(v); got != `{"a":[1,2,0.5,1e+21,1e-07,100000000000000000000,[],{},null],"b":["<"]}` {
		t.Error(got)
	}
	if got := Pretty(parsed(t, `{"a":[1,{}],"b":2}`)); got != "{\n  \"a\": [\n    1,\n    {}\n  ],\n  \"b\": 2\n}" {
		t.Error(got)
	}
	if got := Pretty(parsed(t, strings.Repeat("[", 1000)+strings.Repeat("]", 1000))); len(got) > 5000 {
		t.Errorf("deep nesting takes %d bytes", len(got))
	}
	if got, _ := json.Marshal([]any{parsed(t, `{"z":1,"a":2}`), Open(parsed(t, `{"z":[1]}`))}); string(got) != `[{"z":1,"a":2},{"z":[1]}]` {
		t.Error(string(got))
	}
	var names []string
	for _, v := range Open(parsed(t, `[null,true,1,"",[],{}]`)).([]any) {
		names = append(names, TypeName(v))
	}
	if got := strings.Join(names, " "); got != "null boolean number string list object" {
		t.Error(got)
	}
}

func TestDetachLetsGoOfTheText(t *testing.T) {
	text := `{"key":["text",12]}`
	object := Detach(parsed(t, text)).(*Object)
	items := field(object, "key").([]any)
	for _, s := range []string{object.Keys()[0], items[0].(string), string(items[1].(json.Number))} {
		if uintptr(unsafe.Pointer(unsafe.StringData(s)))-uintptr(unsafe.Pointer(unsafe.StringData(text))) < uintptr(len(text)) {
			t.Errorf("%s still points into the text", s)
		}
	}
}

func TestMember(t *testing.T) {
	object, list := parsed(t, `{"name":"Ann","7":true}`), parsed(t, `["a","b"]`)
	for _, c := range []struct {
		v, key any
		want   string
	}{
		{object, "name", `"Ann"`}, {object, 7, "true"}, {list, 1, `"b"`}, {list, "0", `"a"`}, {list, json.Number("-1"), `"b"`},
		{object, "Name", `the value has no key "Name". Did you mean "name"?`},
		{list, 2, "the value has no index 2: it has 2 items"},
		{object, "7", "true"},
		{list, "x", `cannot read "x": the value is a list`},
		{nil, "x", `cannot read "x": the value is null`},
		{errors.New("unreadable"), "x", "unreadable"},
		{mapMembers{"x": Unavailable("unreported")}, "x", "unreported"},
	} {
		v, err := Member(c.v, c.key)
		if err == nil && JSON(v) != c.want || err != nil && err.Error() != c.want {
			t.Errorf("%v: got %v, %v, want %s", c.key, v, err, c.want)
		}
	}
}

func TestSuggest(t *testing.T) {
	many := strings.Fields("depends_on save_as status id url headers header timeout content-type for_each x")
	for name, want := range map[string]string{
		"dependsOn": "depends_on", "SAVEAS": "save_as", "stauts": "status", "ID": "id", "di": "id", "ulr": "url", "headrs": "headers",
		"Header": "header", "contentType": "content-type", "tmeot": "", "timeuots": "timeout", "y": "", "banana": "", "": "", "statuses": "status",
		"content-typeabcd": "", "U-R-L": "url", "ruz": "", "zul": "", "xul": "", "content-typeabc": "content-type", "header": "headers",
	} {
		if got := Nearest(name, many); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
	for want, candidates := range map[string][]string{
		`Did you mean "name"?`:                 {"x", "name", "nama"},
		`The only name here is "a".`:           {"a", "a"},
		`The names here are "a", "b" and "c".`: {"a", "b", "c"},
		``:                                     many,
	} {
		if got := Suggest("nam", candidates); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if got := Suggest("a", nil) + Suggest("a", []string{strings.Repeat("b", 300)}); got != "" {
		t.Error(got)
	}
}

// largeReply is about 10 MB.
func largeReply() string {
	var text strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&text, `,{"id":%d,"name":"item number %d","price":%d.25,"tags":["red","green"],"stock":{"open":true}}`, i, i, i%1000)
	}
	return `{"items":[` + text.String()[1:] + `]}`
}

func judgeLargeReply(t testing.TB, compiler *Compiler, text string) {
	env := withJSON(parsed(t, text))
	for i := 4999; i < 100_000; i += 5000 {
		e, _ := compiler.Expr(fmt.Sprintf("json.items[%d].id == %[1]d", i))
		if m := e.Check(env); m != nil {
			t.Fatal(m)
		}
	}
}

func TestALargeReplyIsNotDecoded(t *testing.T) {
	text := largeReply()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	judgeLargeReply(t, new(Compiler), text)
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 3<<20 {
		t.Errorf("allocated %d bytes", allocated)
	}
}

func BenchmarkLargeReply(b *testing.B) {
	text := largeReply()
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		judgeLargeReply(b, new(Compiler), text)
	}
}

func BenchmarkWholeLargeReply(b *testing.B) {
	env := mapMembers{"json": parsed(b, largeReply()), "copy": Detach(parsed(b, largeReply()))}
	for name, source := range map[string]string{
		"all": "all(json.items, .price > 0)", "sum": "sum(json.items, .price) > 0", "equal": "json == copy", "descend": "len(jsonpath(json, '$..id')) == 100000",
		"filter": "len(jsonpath(json, '$.items[?@.id < 5].name')) == 5", "uniq": "len(uniq(map(json.items, .id))) == 100000",
	} {
		b.Run(name, func(b *testing.B) { benchmarkCheck(b, source, env) })
	}
	b.Run("subset", func(b *testing.B) {
		for b.Loop() {
			if m := Subset("json", env["copy"], env["json"]); m != nil {
				b.Fatal(m)
			}
		}
	})
}

func benchmarkCheck(b *testing.B, source string, env Members) {
	e, _ := new(Compiler).Expr(source)
	for b.Loop() {
		if m := e.Check(env); m != nil {
			b.Fatal(m)
		}
	}
}

func BenchmarkCheck(b *testing.B) {
	benchmarkCheck(b, "json.id == 7", withJSON(parsed(b, `{"id":7,"name":"Ann","tags":["a","b"]}`)))
}

func BenchmarkCompile(b *testing.B) {
	for b.Loop() {
		_, _ = new(Compiler).Expr("json.items[3].id == 7")
	}
}

func TestYAMLKeysBecomeStrings(t *testing.T) {
	if got := JSON(map[any]any{200: "ok", true: 1}); got != `{"200":"ok","true":1}` {
		t.Error(got)
	}
}

func TestReadableUndoesOnlyOptionalEscapes(t *testing.T) {
	for text, want := range map[string]string{
		`{"a":"x\u540d\u0020\u003c\ud83d\ude00"}`: `{"a":"x名 <😀"}`,
		`"a\/b"`:                           `"a/b"`,
		`"a\n\u001f\"\u0022\\u0041\ud800"`: `"a\n\u001f\"\u0022\\u0041\ud800"`,
		`not JSON: \u0041`:                 `not JSON: \u0041`,
	} {
		if got := Readable(text); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
