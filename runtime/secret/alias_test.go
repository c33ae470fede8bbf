package secret

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAliasesStayDistinctAcrossMaskers(t *testing.T) {
	words := []string{"secret-one", "secret-two", "secret-three", "plain", "/", "[", "]"}
	rapid.Check(t, func(t *rapid.T) {
		id := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(words), 1, 4), func(parts []string) string { return strings.Join(parts, "") })
		ids := rapid.SliceOfDistinct(id, rapid.ID).Draw(t, "ids")
		owners := map[string]string{}
		for range 2 { // two shards, which know different secrets
			var m Masker
			for _, word := range rapid.SliceOf(rapid.SampledFrom(words[:3])).Draw(t, "known") {
				m.Add(word)
			}
			for id, alias := range m.Aliases(ids) {
				if owner, taken := owners[alias]; taken && owner != id {
					t.Fatalf("%s and %s are both %s", owner, id, alias)
				}
				owners[alias] = id
				stencils := Stencils{}
				if stencils.Add(alias); !stencils.Fit(id) || m.Contains(alias) || Unnumbered(alias) != m.Mask(id) {
					t.Fatalf("%s became %s", id, alias)
				}
			}
		}
	})
}

func TestOtherWaysToReadASecret(t *testing.T) {
	var m Masker
	m.Add("pässwörd-1")
	if got := m.Mask(`{"seen": "p\u00c3\u00a4ssw\u00c3\u00b6rd-1"}`); got != `{"seen": "***"}` {
		t.Error("read as Latin-1:", got)
	}
	for path, want := range map[string]string{`jsonpath(json, '$.password')`: `"***"`, `jsonpath(json, "$['token']")`: `"***"`, `len(json.token)`: "12"} {
		if got := m.MaskAt(path, "12"); got != want {
			t.Error(path, got)
		}
	}
}
