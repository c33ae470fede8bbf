package secret

import "strings"

// IsCredentialName reports whether a name has a credential word in it, as in
// X-Api-Key, accessToken or PGPASSWORD, but not input_tokens.
func (*Masker) IsCredentialName(name string) bool { return IsCredentialName(name) }

// IsCredentialName is the method of that name, for callers without a Masker.
func IsCredentialName(name string) bool {
	if !hasCredentialWord(name) {
		return false
	}
	previous := ""
	for _, word := range words(name) {
		if isCredentialWord(word) || word == "key" && isCredentialWord(previous+word) {
			return true
		}
		previous = word
	}
	return false
}

func isCredentialWord(word string) bool {
	switch word {
	case "authorization", "cookie", "cookies", "secrets", "passwords", "credential", "credentials":
		return true
	}
	for _, ending := range [...]string{"token", "secret", "password", "passwd", "passphrase", "apikey", "accesskey", "privatekey", "secretkey"} {
		if strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}

// hasCredentialWord is a quick test that every credential name passes.
func hasCredentialWord(text string) bool {
	const key, toke, secr, pass, auth, cook, cred = 0x6b6579, 0x746f6b65, 0x73656372, 0x70617373, 0x61757468, 0x636f6f6b, 0x63726564
	var lastFour uint32
	for i := range len(text) {
		lastFour = lastFour<<8 | uint32(text[i]|0x20)
		switch lastFour {
		case toke, secr, pass, auth, cook, cred:
			return true
		}
		if lastFour&0xffffff == key {
			return true
		}
	}
	return false
}

// words splits a name at punctuation, digits and changes of case, in lower case.
func words(name string) []string {
	var found []string
	start := 0
	for i := 0; i <= len(name); i++ {
		letter := i < len(name) && isLetter(name[i])
		if letter && !startsWord(name, i) {
			continue
		}
		if i > start {
			found = append(found, strings.ToLower(name[start:i]))
		}
		if start = i; !letter {
			start++
		}
	}
	return found
}

func startsWord(name string, i int) bool {
	return i > 0 && isUpper(name[i]) && (isLower(name[i-1]) || i+1 < len(name) && isLower(name[i+1]))
}

// lastName gives the final key of a path such as json.user['api-key'][0] or jsonpath(json, '$.token').
func lastName(path string) string {
	if strings.HasSuffix(path, "')") || strings.HasSuffix(path, `")`) {
		path = strings.TrimSuffix(path, ")")
	}
	for {
		path = strings.TrimRight(path, `'"] `)
		name := path[nameStart(path, len(path)):]
		rest, indexed := strings.CutSuffix(path[:len(path)-len(name)], "[")
		if !indexed || !isNumber(name) {
			return name
		}
		path = rest
	}
}

// nameStart returns where the name that ends at end begins.
func nameStart(text string, end int) int {
	for end > 0 && isNameByte(text[end-1]) {
		end--
	}
	return end
}

func isUpper(c byte) bool    { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool    { return 'a' <= c && c <= 'z' }
func isLetter(c byte) bool   { return isLower(c | 0x20) }
func isDigit(c byte) bool    { return '0' <= c && c <= '9' }
func isNameByte(c byte) bool { return isLetter(c) || isDigit(c) || c == '_' || c == '-' }
