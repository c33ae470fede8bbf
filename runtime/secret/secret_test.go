package secret

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestCredentialNames(t *testing.T) {
	for _, name := range strings.Fields("Authorization Set-Cookie X-API-Key apiKey APIKey api_key apikey accessToken GITHUB_TOKEN PGPASSWORD password2 client.secret AWS_SECRET_ACCESS_KEY") {
		if !IsCredentialName(name) {
			t.Errorf("%s is a credential", name)
		}
	}
	for _, name := range strings.Fields("input_tokens maxTokens TOKENIZERS_PARALLELISM secretary key monkey author passed Idempotency-Key PWD") {
		if IsCredentialName(name) {
			t.Errorf("%s is no credential", name)
		}
	}
}

func TestMaskAtKeys(t *testing.T) {
	for text, want := range map[string]string{
		`{"password": "a", "n": 1}`:                       `{"password": "***", "n": 1}`,
		`{"secret":1234,"token_count":5}`:                 `{"secret":"***","token_count":5}`,
		`{"a":"{\"token\":\"x\\\"y\",\"b\":1}"}`:          `{"a":"{\"token\":\"***\",\"b\":1}"}`,
		`{"token":{"value":"abc","kinds":["x"]},"b":"c"}`: `{"token":{"value":"***","kinds":["***"]},"b":"c"}`,
		`{"API Key": "abc`:                                `{"API Key": "***`,
		"Host: a\r\nAuthorization: Bearer x\r\nA: b":      "Host: a\r\nAuthorization: Bearer ***\r\nA: b",
		`curl -H 'X-Api-Key: k' 'http://h/?token=t&a=b'`:  `curl -H 'X-Api-Key: ***' 'http://h/?token=***&a=b'`,
		"Set-Cookie: sid=1; Path=/\nA: b":                 "Set-Cookie: ***\nA: b",
		"A=b\nDB_PASSWORD=x&y\nC=d":                       "A=b\nDB_PASSWORD=***\nC=d",
		"[default]\npassword = swordfish":                 "[default]\npassword = ***",
		"postgres://me:pw@db/x":                           "postgres://me:***@db/x",
		`  json = { password = "abc" }`:                   `  json = { password = "***" }`,
		`assert = ["json.token == 'abc'"]`:                `assert = ["json.token == '***'"]`,
		`{'token': 'abc'}`:                                `{'token': '***'}`,
		"Your token: a1b2c3d4e5 is ready":                 "Your token: *** is ready",
		"sent Authorization: Bearer a1b2c3d4e5 to it":     "sent Authorization: Bearer *** to it",
		"/go?next=%2Fa%3Ftoken%3Dabc&b=c":                 "/go?next=%2Fa%3Ftoken%3D***&b=c",
	} {
		if got := new(Masker).Mask(text); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestOrdinaryTextStaysReadable(t *testing.T) {
	var m Masker
	m.AddEnviron([]string{"TOKENIZERS_PARALLELISM=false", "SECRET_MODE=true", "TOKEN_KIND=Bearer", "SECRET_SCAN=disabled", "TOKEN_TTL=3600000"})
	for _, text := range []string{
		`save_as = { token = "$.token" }`, `token = "headers['x-token']"`, "token = \"capture(text, `t=(\\\\w+)`)\"",
		`Authorization = "Bearer ${saved.token}"`, `"X-Api-Key" = "${env("KEY")}"`, `assert = ["json.token != null"]`,
		`password = var.password`, `token = env("TOKEN")`, `assert = ["json.token == saved.token"]`, `url = "/a?token=${saved.t}"`,
		`shell = "curl -H \"Authorization: Bearer $TOKEN\" x"`, `headers = { Authorization = null }`, `url = "http://u:${var.p}@h"`,
		`{"token": null, "secret": true, "input_tokens": 123456, "token_type": "Bearer"}`, `{"password": {"type": "string"}}`,
		"true false disabled 3600000", "token: refresh works", "tests/token.hcl:token/read", "invalid token: expired",
		`json.token: expected a string`, `{"url":"/a?token=","b":"c"}`, `token = lookup(local.m, "a")`,
		"    token = parser.next_if(1)", "    password = typed", "connect(password=config.db_password, x=1)",
	} {
		if m.Learn(text); m.Mask(text) != text || m.Contains(text) {
			t.Errorf("%s\nbecame %s", text, m.Mask(text))
		}
	}
}

func TestLearnedValuesAreMaskedAnywhere(t *testing.T) {
	for _, text := range []string{
		`{"a":[{"refresh_token":"s3cr\u0033t-v"}]}`, `"{\"password\":\"s3cr3t-v\"}"`, `{"token":"s3cr3t-v`, "x-api-key: s3cr3t-v\n",
		"Authorization: Bearer s3cr3t-v", "Cookie: a=b; sid=s3cr3t-v", "a=b&password=s3cr3t%2Dv", "export API_KEY='s3cr3t-v'",
		"redis://:s3cr3t-v@host", "Authorization: Basic " + base64.StdEncoding.EncodeToString([]byte("me:s3cr3t-v")),
	} {
		var m Masker
		if m.Learn(text); m.Mask("is s3cr3t-v.") != "is ***." {
			t.Errorf("nothing learned from %s", text)
		}
	}
}

func jsonText(text string) string {
	data, _ := json.Marshal(text)
	return string(data)
}

func TestEveryEncodingIsMasked(t *testing.T) {
	encodings := map[string]func(string) string{
		"plain": func(s string) string { return s }, "query": url.QueryEscape, "path": url.PathEscape,
		"json": jsonText, "ascii": strconv.QuoteToASCII, "html": html.EscapeString,
		"shell":      func(s string) string { return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'" },
		"base64":     func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) },
		"base64 url": func(s string) string { return base64.RawURLEncoding.EncodeToString([]byte(s)) },
	}
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.StringMatching(`Z[a-z0-9 '"/+&<>?é密=%\\]{5,40}Z`).Draw(t, "value")
		text := rapid.StringMatching(`[a-z:]{0,5}`).Draw(t, "before") + value + " after"
		var m Masker
		m.Add(value)
		for name, encode := range encodings {
			for _, encoded := range []string{encode(text), jsonText(encode(text)), encode(jsonText(text))} {
				masked := m.Mask(encoded)
				if !strings.Contains(masked, Mark) || m.Contains(masked) || json.Valid([]byte(encoded)) != json.Valid([]byte(masked)) {
					t.Fatalf("%s: %s became %s", name, encoded, masked)
				}
			}
		}
	})
}

func TestLongValues(t *testing.T) {
	var m Masker
	m.Add("-----BEGIN KEY-----\nfirst-line-1\nsecond-line-2\n-----END KEY-----\n")
	if got := m.Mask("-first-line-1\n+other\n second-line-2"); got != "-***\n+other\n ***" {
		t.Error(got)
	}
	long := strings.Repeat("0123456789", 9)
	m.Add(long)
	encoded := base64.StdEncoding.EncodeToString([]byte(long))
	if got := m.Mask(encoded[:76] + "\n" + encoded[76:] + "\n"); got != "***\n" {
		t.Error(got)
	}
}

func TestThousandsOfSecrets(t *testing.T) {
	var m Masker
	var text strings.Builder
	for i := range 20000 {
		m.Add(fmt.Sprintf("shared-prefix-%d.", i))
		fmt.Fprintf(&text, "shared-prefix-%d. ", i)
	}
	if m.Mask(text.String()) != strings.Repeat("*** ", 20000) {
		t.Error("a secret is left")
	}
}

func TestScrub(t *testing.T) {
	type status string
	type operand struct{ Source, Value string }
	type detail struct{ Operands []operand }
	document := struct {
		Early  string
		Status status
		Detail *detail
		Extra  map[string]any
	}{"saw learned-later", "passing", &detail{[]operand{
		{"json.user['api-key']", `"k"`}, {"var.pin", "1234"}, {"json.n", "1234"}, {"json.token", "null"},
		{"json.token", `"learned-later"`}, {"len(json.token)", "13"},
	}}, map[string]any{"a": []any{"passing"}}}
	var m Masker
	m.Add("passing")
	m.AddNamed("pin", "1234")
	m.Scrub(&document)
	got := fmt.Sprint(document.Early, document.Status, *document.Detail, document.Extra)
	want := `saw ***passing{[{json.user['api-key'] "***"} {var.pin "***"} {json.n 1234} {json.token null} {json.token "***"} {len(json.token) 13}]} map[a:[***]]`
	if got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func FuzzMask(f *testing.F) {
	f.Add(`{"token":"a\"b","n":[123456]}`, "123456")
	f.Add("Cookie: a=b\npassword=%41&x='\\''", "a\nb&amp;c")
	f.Fuzz(func(t *testing.T, text, value string) {
		var m Masker
		m.AddNamed("n", value)
		m.Learn(text)
		m.MaskAt(value, text)
		if masked := m.Mask(text); json.Valid([]byte(text)) && !json.Valid([]byte(masked)) {
			t.Fatalf("%q became %q", text, masked)
		}
	})
}

// Each of these would take hours if any step read the text again for each key.
func TestRepetitiveTextIsReadOnce(t *testing.T) {
	for _, unit := range []string{"token=", "token:", "token: ", `"token":[`, "token==", "'token: a ", "://", "://a:b@", "TOKEN=a ", `\\`, "%25", "-token: a", " ", "\n"} {
		var m Masker
		text := strings.Repeat(unit, 300_000/len(unit)) + "\nx-api-key: k"
		if m.Learn(text); strings.HasSuffix(m.Mask(text), " k") && unit != `"token":[` {
			t.Errorf("after %q, the key is shown", unit)
		}
	}
}
