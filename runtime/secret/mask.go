package secret

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// Mask replaces each known secret, in any encoding, and each value at a
// credential key. Text that is valid JSON stays so.
func (m *Masker) Mask(text string) string {
	found := m.find(text)
	if len(found) == 0 {
		return text
	}
	if json.Valid([]byte(text)) {
		return maskJSON(text, found)
	}
	var masked strings.Builder
	copied := 0
	for _, secret := range found {
		masked.WriteString(text[copied:secret.start] + Mark)
		copied = secret.end
	}
	return masked.String() + text[copied:]
}

// Contains reports whether Mask would hide anything.
func (m *Masker) Contains(text string) bool { return len(m.find(text)) > 0 }

// Reveals is Contains without the made-up values of documentation, such as your-api-key,
// unless a variable, a header or the like holds that very value.
func (m *Masker) Reveals(text string) bool { return m.anyReal(text, m.find(text)) }

// HoldsKnown is Reveals for the values that are known, whatever keys the text has.
func (m *Masker) HoldsKnown(text string) bool {
	m.readLock()
	found := search(text, deepestEncoding, func(text string) []span { return m.index.find(text, nil) })
	m.mu.RUnlock()
	return m.anyReal(text, found)
}

func (m *Masker) anyReal(text string, found []span) bool {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return slices.ContainsFunc(found, func(at span) bool {
		value := text[at.start:at.end]
		return m.given[value] || !isExample(value)
	})
}

// MaskAt masks the value, as JSON text, that was read at a path such as
// json.user.password, where even a very short one is a secret.
func (m *Masker) MaskAt(path, value string) string {
	prefix := `{"` + lastName(path) + `":`
	if masked := m.Mask(prefix + value + "}"); json.Valid([]byte(value)) && strings.HasPrefix(masked, prefix) {
		return masked[len(prefix) : len(masked)-1]
	}
	if IsCredentialName(lastName(path)) && strings.HasPrefix(value, `"`) { // a string that was clipped
		return `"` + Mark + `"`
	}
	return m.Mask(value)
}

// find returns the places of secrets in order, without overlaps.
func (m *Masker) find(text string) []span {
	m.readLock()
	found := search(text, deepestEncoding, m.searchPlain)
	m.mu.RUnlock()
	slices.SortFunc(found, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	merged := found[:0]
	for _, next := range found {
		if last := len(merged) - 1; last >= 0 && next.start <= merged[last].end {
			merged[last].end = max(merged[last].end, next.end)
		} else {
			merged = append(merged, next)
		}
	}
	return merged
}

// search looks at a text, and at what it reads as with each kind of escaping undone.
func search(text string, depth int, plain func(string) []span) []span {
	found := plain(text)
	if depth == 0 || !strings.ContainsAny(text, "\\%'&\n") {
		return found
	}
	for i, how := range escapings() {
		if i > 2 && depth < deepestEncoding-1 { // the rarer kinds, only near the surface
			break
		}
		if inner, changed := decode(text, how); changed {
			for _, part := range search(inner.text, depth-1, plain) {
				found = append(found, inner.source(part))
			}
		}
	}
	return found
}

func (m *Masker) searchPlain(text string) []span {
	found := m.index.find(text, urlPasswords(text))
	if len(m.named) == 0 && !hasCredentialWord(text) {
		return found
	}
	for value := range keyedValues(text, IsCredentialName) {
		if value.end > value.start {
			found = append(found, value.span)
		}
	}
	if len(m.named) == 0 {
		return found
	}
	isNamed := func(name string) bool { return m.named[strings.ToLower(name)] != nil }
	for value := range keyedValues(text, isNamed) {
		if m.named[strings.ToLower(value.name)][text[value.start:value.end]] {
			found = append(found, value.span)
		}
	}
	return found
}

// maskJSON masks within strings, and turns a masked number into a string.
func maskJSON(text string, found []span) string {
	var masked strings.Builder
	// hides is asked about parts in rising order.
	hides := func(start, end int) bool {
		for len(found) > 0 && found[0].end <= start {
			found = found[1:]
		}
		return len(found) > 0 && found[0].start < end
	}
	inString, hiding := false, false
	for at := 0; at < len(text); {
		end := at + jsonUnit(text, at, inString)
		punctuation := text[at] == '"' || !inString && strings.IndexByte(jsonPunctuation, text[at]) >= 0
		hide := !punctuation && hides(at, end)
		switch {
		case !hide:
			masked.WriteString(text[at:end])
		case !inString:
			masked.WriteString(`"` + Mark + `"`)
		case !hiding:
			masked.WriteString(Mark)
		}
		inString, hiding, at = inString != (text[at] == '"'), hide, end
	}
	return masked.String()
}

const jsonPunctuation = "{}[],: \t\r\n\""

// jsonUnit gives the length of what must be masked whole: an escape, a number or a constant.
func jsonUnit(text string, at int, inString bool) int {
	if !inString {
		return max(1, indexAny(text, at, jsonPunctuation)-at)
	}
	if text[at] == '\\' {
		_, length := readBackslash(text, at)
		return length
	}
	return 1
}
