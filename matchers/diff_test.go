package matchers

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
)

func TestSubsetAndSame(t *testing.T) {
	for _, c := range []struct{ want, got, subset, same string }{
		{`{"a":{"b":1}}`, `{"a":{"b":1.0}}`, "", ""},
		{`{"a":[{"b":1}]}`, `{"x":1,"a":[{"c":2,"b":1}]}`, "", "json.a[0].c is not expected; json.x is not expected"},
		{`{}`, `{"a":1}`, "", "json.a is not expected"},
		{`{}`, `[]`, "json is a list, expected an object", "="},
		{`{"a":null}`, `{}`, "json.a is missing", "="},
		{`{"a":null}`, `{"a":0}`, "json.a is a number, expected null", "="},
		{`{"a-b":1}`, `{"a-b":"1"}`, `json["a-b"] is a string, expected a number`, "="},
		{`{"a1":1,"1a":1,"":1}`, `{}`, `json.a1 is missing; json["1a"] is missing; json[""] is missing`, "="},
		{`[1,2]`, `[2,1]`, "json[0] differs; json[1] differs", "="},
		{`[1]`, `[1,2]`, "json has 2 items, expected 1", "="},
		{`[1,2]`, `[3]`, "json has 1 item, expected 2; json[0] differs", "="},
		{`9007199254740993`, `9007199254740992`, "json differs", "="},
		{`[1,1,1,1]`, `[2,2,2,2]`, "json[0] differs; json[1] differs; json[2] differs; and 1 more", "="},
	} {
		if c.same == "=" {
			c.same = c.subset
		}
		want, got := parsed(t, c.want), parsed(t, c.got)
		if subset, same := messageOf(Subset("json", want, got)), messageOf(Same("json", want, got)); subset != c.subset || same != c.same {
			t.Errorf("%s in %s: subset %q, same %q", c.want, c.got, subset, same)
		}
	}
}

func messageOf(m *Mismatch) string {
	if m == nil {
		return ""
	}
	return m.Message
}

func TestDiffKeepsKeysWithTheirValues(t *testing.T) {
	m := Same("json", parsed(t, `{"user":{"token":"a","name":"x"}}`), parsed(t, `{"user":{"token":"b","names":{"k":1}}}`))
	want := `@ json.user.token differs
- "token": "a"
+ "token": "b"
@ json.user.name is missing
- "name": "x"
@ json.user.names is not expected
+ "names": {"k":1}`
	if m.Diff != want || m.Hint != `Did you mean "names"?` || m.Err != nil {
		t.Errorf("%+v", m)
	}
}

func TestSubsetGoesThroughGet(t *testing.T) {
	headers := foldedKeys{mapMembers{"etag": "1", "cost": Unavailable("unreported")}}
	if m := Subset("headers", mapMembers{"ETag": "1"}, headers); m != nil {
		t.Errorf("%+v", m)
	}
	if m := Subset("headers", mapMembers{"cost": nil}, headers); m == nil || !errors.As(m.Err, new(Unavailable)) {
		t.Errorf("%+v", m)
	}
}

func TestLargeDifferencesAreAbridged(t *testing.T) {
	m := Same("json", parsed(t, wideObject(5000)), mapMembers{})
	if !strings.HasSuffix(m.Diff, "\n@ and 4980 more") || strings.Count(m.Diff, "\n") != 2*maxFindings {
		t.Error(m.Diff)
	}
	whole := strings.Repeat("é", wholeTextBytes/2)
	for suffix, v := range map[string]any{
		`"…":"4825 more"}`:   parsed(t, wideObject(5000)),
		`null,"… 744 more"]`: make([]any, 1000),
		`é","… 1 more"]`:     []any{whole, 1},
		`é… 1 more bytes"`:   "x" + whole,
	} {
		if got := abridged(v); !json.Valid([]byte(got)) || !strings.HasSuffix(got, suffix) {
			t.Errorf("%s does not end in %s", got[len(got)-30:], suffix)
		}
	}
}

func TestSameText(t *testing.T) {
	if m := SameText("a\n", "a\n"); m != nil {
		t.Errorf("%+v", m)
	}
	for got, want := range map[string]Mismatch{
		"a\nc\n":     {Message: "the text differs, from line 2", Diff: "@@ -1,2 +1,2 @@\n a\n-b\n+c"},
		"a\nb":       {Message: "the text differs, from line 2", Hint: "Only the newlines at the end differ.", Diff: "@@ -1,2 +1,2 @@\n a\n-b\n+b\n@ no newline at the end"},
		"a \nb\n":    {Message: "the text differs, from line 1", Hint: "Only white space differs.", Diff: "@@ -1,2 +1,2 @@\n-a\n+a \n b"},
		"a\nb\r\n":   {Message: "the text differs, from line 2", Hint: "Only the line endings differ: CRLF on one side, LF on the other.", Diff: "@@ -1,2 +1,2 @@\n a\n-b\n+b\r"},
		"a\nb\n--\n": {Message: "the text differs, from line 3", Diff: "@@ -1,2 +1,3 @@\n a\n b\n+--"},
	} {
		if m := SameText("a\nb\n", got); m.Message != want.Message || m.Hint != want.Hint || m.Diff != want.Diff {
			t.Errorf("%q: %#v", got, m)
		}
	}
	m := SameText(strings.Repeat("a\n", 50_000), strings.Repeat("b\n", 50_000))
	if strings.Count(m.Diff, "\n") != maxDiffLines || !strings.HasSuffix(m.Diff, "@ and 99801 more lines") {
		t.Error(m.Diff[len(m.Diff)-50:])
	}
}

func TestAnUnreadableSideIsAnErrorNotADifference(t *testing.T) {
	cause := errors.New("unreadable")
	for _, m := range []*Mismatch{Same("json", cause, 1), Same("json", 1, cause), Subset("json", []any{cause}, []any{cause})} {
		if m == nil || !errors.Is(m.Err, cause) || m.Diff != "" {
			t.Errorf("%+v", m)
		}
	}
}

func TestLaterPartsDoNotHideAnUnreadableOne(t *testing.T) {
	first, second := errors.New("first"), errors.New("second")
	for _, got := range [][]any{{first, 2}, {first, second}} {
		if m := Subset("json", []any{1, 2}, got); m == nil || !errors.Is(m.Err, first) {
			t.Errorf("%v: %+v", got, m)
		}
	}
}
