package secret

import (
	"slices"
	"strings"
)

// isDistinctive reports whether a value can be masked everywhere without blanking ordinary text.
func isDistinctive(value string) bool {
	return len(value) >= shortest && !isCommonWord(value) && strings.Trim(value, "*") != ""
}

func isCommonWord(value string) bool {
	if len(value) > len("authorization") {
		return false
	}
	switch strings.ToLower(value) {
	case "bearer", "password", "secret", "cookie", "authorization", "access", "refresh", "default", "enabled", "disabled",
		"required", "optional", "missing", "invalid", "expired", "deleted", "localhost", "127.0.0.1":
		return true
	}
	return isKeyword(value)
}

// isKeyword reports whether a word is a constant or a type of some language.
func isKeyword(word string) bool {
	switch strings.ToLower(word) {
	case "true", "false", "null", "nil", "none", "undefined", "string", "str", "number", "integer", "boolean", "object", "array":
		return true
	}
	return false
}

// isFigure reports whether a value only describes a credential, as at token_type or token_expires_in.
func isFigure(name, value string) bool {
	if !isNumber(value) && !isCommonWord(value) {
		return false
	}
	parts := words(name)
	if len(parts) == 0 {
		return false
	}
	switch parts[len(parts)-1] {
	case "type", "count", "limit", "budget", "usage", "length", "ttl", "expiry", "expires", "in", "at":
		return true
	}
	return false
}

// isStandIn reports whether a value only says where a secret comes from or would go.
func isStandIn(value string) bool {
	_, value = cutScheme(value)
	_, inside, _ := strings.Cut(value, "${")
	switch {
	case strings.Trim(value, "*.…$") == "", strings.HasPrefix(value, "$."), strings.HasPrefix(value, "$["):
		return true
	case strings.Contains(inside, "}"), inside != "" && strings.HasSuffix(inside, "("): // a template, whole or up to an inner quote
		return true
	case value[0] == '$':
		return value == strings.ToUpper(value) && nameStart(value, len(value)) == 1 && !isDigit(value[1])
	}
	return value[0] == '<' && strings.HasSuffix(value, ">") || strings.HasPrefix(value, "{{") || strings.HasPrefix(value, "YOUR_")
}

// isExample reports whether a value, as a whole, is one that documentation makes up.
func isExample(value string) bool {
	const longest = 64
	if len(value) > longest {
		return false
	}
	if isCommonWord(value) || strings.HasSuffix(value, "EXAMPLE") || strings.HasSuffix(value, "EXAMPLEKEY") { // AWS's manuals
		return true
	}
	parts := strings.FieldsFunc(strings.ToLower(value), func(r rune) bool { return strings.ContainsRune("-_ .…*", r) })
	return !slices.ContainsFunc(parts, func(part string) bool { return !isExampleWord(part) })
}

func isExampleWord(word string) bool {
	switch word {
	case "your", "my", "the", "a", "api", "key", "apikey", "token", "here", "goes", "example", "sample", "dummy", "placeholder", "redacted",
		"change", "replace", "insert", "me", "changeme", "with", "pass", "user", "client", "sk", "pk", "ant", "ghp", "live", "test", "todo":
		return true
	}
	return isCommonWord(word) || strings.Trim(word, "x") == ""
}

// isCode reports whether a value reads as an expression: json.token, headers['x'], trim(text).
func isCode(value string) bool {
	end := 0
	for end < len(value) && (isLetter(value[end]) || value[end] == '_') {
		end++
	}
	rest := value[end:]
	switch value[:end] {
	case "json", "text", "stdout", "stderr", "headers", "cookies", "files", "calls", "saved", "var", "local", "each",
		"env", "os", "process", "self", "args":
		return rest == "" || strings.IndexByte(".[(? ", rest[0]) >= 0
	}
	return end > 0 && strings.HasPrefix(rest, "(") && (strings.HasSuffix(rest, ")") || strings.HasSuffix(rest, "]") || rest == "(")
}

func isNumber(value string) bool {
	return strings.Trim(value, "-.") != "" && strings.Trim(value, "-.0123456789") == ""
}

// cutScheme splits "Bearer abc". A value without a scheme is all token.
func cutScheme(value string) (scheme, token string) {
	if scheme, token, found := strings.Cut(value, " "); found && len(scheme) <= len("negotiate") {
		switch strings.ToLower(scheme) {
		case "bearer", "basic", "token", "apikey", "api-key", "bot", "jwt", "dpop", "negotiate":
			return scheme, strings.TrimLeft(token, " ")
		}
	}
	return "", value
}

// cookieValues returns the values in "a=1; b=2", but not those of a Set-Cookie's attributes.
func cookieValues(header string) []string {
	var values []string
	for pair := range strings.SplitSeq(header, ";") {
		name, value, found := strings.Cut(strings.TrimSpace(pair), "=")
		switch strings.ToLower(name) {
		case "path", "domain", "expires", "max-age", "samesite", "priority":
		default:
			if found && !strings.ContainsAny(name, " /\"\n") && len(values) < 200 && strings.Count(value, "=") <= 8 {
				values = append(values, strings.Trim(value, `"`))
			}
		}
	}
	return values
}

// urlPasswords finds the password in scheme://user:password@host, or a long user without one.
func urlPasswords(text string) []span {
	const longUser = 20
	var found []span
	for at := 0; ; {
		next := strings.Index(text[at:], "://")
		if next < 0 {
			return found
		}
		at += next + len("://")
		authority := text[at:indexAny(text, at, "/?# \t\r\n\"\\<>")]
		end := strings.LastIndexByte(authority, '@')
		if end < 0 {
			continue
		}
		start := strings.IndexByte(authority[:end], ':') + 1
		if (start > 0 || end >= longUser) && !isStandIn(authority[start:end]) {
			found = append(found, span{at + start, at + end})
		}
	}
}

// indexAny returns the position of the first of chars at or after from, or the text's end.
func indexAny(text string, from int, chars string) int {
	if i := strings.IndexAny(text[from:], chars); i >= 0 {
		return from + i
	}
	return len(text)
}
