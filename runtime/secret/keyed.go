package secret

import (
	"iter"
	"strings"
)

const longWord = 256

// span is a part of a text, in bytes.
type span struct{ start, end int }

// keyed is a value that follows a key.
type keyed struct {
	span
	name   string
	quoted bool
	nested bool // within a list or object at the key
}

// key is a name before a colon or an equals sign.
type key struct {
	name   string
	start  int
	quoted bool
	sign   string // ":", "=", "==" or "!="
	spaced bool   // a space follows the sign
	value  int    // where its value starts
}

// keyedValues yields the values at the wanted keys. It needs no whole document,
// so it reads JSON that is cut off, logs, diffs and source lines alike.
func keyedValues(text string, wanted func(name string) bool) iter.Seq[keyed] {
	return func(yield func(keyed) bool) {
		for at := 0; at < len(text); at++ {
			if text[at] != ':' && text[at] != '=' {
				continue
			}
			k, ok := keyAt(text, at)
			if !ok || !wanted(k.name) {
				continue
			}
			found, end := k.values(text)
			for _, value := range found {
				value.name = k.name
				if !isFigure(k.name, text[value.start:value.end]) && !yield(value) {
					return
				}
			}
			at = max(at, end-1)
		}
	}
}

func keyAt(text string, sign int) (key, bool) {
	k := key{sign: text[sign : sign+1]}
	after := sign + 1
	switch {
	case sign > 0 && text[sign-1:after] == "!=":
		k.sign, sign = "!=", sign-1
	case strings.HasPrefix(text[sign:], "=="):
		k.sign, after = "==", after+1
	}
	end := len(strings.TrimSuffix(strings.TrimRight(text[:sign], " \t"), "]"))
	if k.quoted = end > 0 && isQuote(text[end-1]); k.quoted {
		end--
	}
	k.start = nameStart(text, end)
	for k.quoted && k.start > 0 && (isNameByte(text[k.start-1]) || text[k.start-1] == ' ' || text[k.start-1] == '.') {
		k.start--
	}
	blanks := " \t"
	if k.quoted {
		blanks = " \t\r\n"
	}
	k.name, k.value = text[k.start:end], len(text)-len(strings.TrimLeft(text[after:], blanks))
	k.spaced = k.value > after
	return k, k.name != "" && k.value < len(text)
}

// values also returns where the search goes on.
func (k key) values(text string) ([]keyed, int) {
	first := text[k.value]
	switch {
	case isQuote(first) && !k.endsQuotedText(text):
		value := span{k.value + 1, closingQuote(text, k.value)}
		if content := text[value.start:value.end]; isStandIn(content) || k.sign != ":" && isCode(content) {
			return nil, value.end
		}
		return []keyed{{span: withoutScheme(text, value), quoted: true}}, value.end
	case first == '[' || first == '{':
		return leaves(text, k.value)
	}
	value, ok := k.bareValue(text)
	content := text[value.start:value.end]
	if !ok || isStandIn(content) || isKeyword(content) || isCode(content) || k.assignsInCode(text, value) {
		if len(content) > longWord { // or each key within it would read the rest again
			return nil, value.end
		}
		return nil, 0
	}
	return []keyed{{span: withoutScheme(text, value)}}, value.end
}

// assignsInCode tells source code, such as an agent writes, from a settings file or a query.
func (k key) assignsInCode(text string, value span) bool {
	content := strings.TrimRight(text[value.start:value.end], ",;")
	if content == k.name {
		return true
	}
	if k.sign != "=" {
		return false
	}
	name, rest := content, ""
	if i := strings.IndexAny(content, "(["); i > 0 {
		name, rest = content[:i], content[i:]
	}
	isName := !strings.ContainsFunc(name, func(r rune) bool { return r > 'z' || !isLetter(byte(r)) && r != '_' && r != '.' })
	isArgument := strings.HasPrefix(text[value.end:], ",") || strings.HasPrefix(text[value.end:], ")")
	isIndented := k.start > 0 && text[k.start-1] != '\n'
	return isName && (k.spaced && (isIndented || rest != "" || strings.Contains(name, ".")) || isArgument && strings.ContainsAny(content, "._(["))
}

// endsQuotedText tells the quote in "?token=" or "Password: ", which opens no value.
func (k key) endsQuotedText(text string) bool {
	next := k.value + 1
	return !k.quoted && (next == len(text) || strings.IndexByte(",)}] \r\n", text[next]) >= 0)
}

func (k key) bareValue(text string) (span, bool) {
	word := span{k.value, indexAny(text, k.value, " \t\r\n\"'`\\&")}
	if isStandIn(text[word.start:word.end]) {
		return word, false
	}
	for word.end > word.start && strings.IndexByte(",;)}]", text[word.end-1]) >= 0 {
		word.end--
	}
	content := text[word.start:word.end]
	switch {
	case k.quoted && k.spaced || k.quoted && k.sign == ":" || len(k.sign) == 2:
		word.end = indexAny(text[:word.end], word.start, ",}]")
		return word, isNumber(text[word.start:word.end])
	case k.sign == "=" && !k.spaced:
		if line, starts := k.restOfLine(text); starts && k.name == strings.ToUpper(k.name) && !strings.ContainsAny(text[line.start:line.end], " =") {
			return line, true
		}
		return word, true
	case !k.spaced:
		return word, false
	}
	if line, starts := k.restOfLine(text); starts && k.isField(text[line.start:line.end]) {
		return line, true
	}
	if scheme, _ := cutScheme(text[k.value:min(len(text), k.value+len("negotiate "))]); scheme != "" && len(content) == len(scheme) {
		word.end = indexAny(text, word.end+1, " \t\r\n\"'`\\,")
		_, content = cutScheme(text[word.start:word.end])
	}
	// In prose, only a word that no language has counts.
	return word, len(content) >= 8 && strings.ContainsAny(content, "0123456789") && !strings.ContainsAny(content, "([")
}

// restOfLine gives the value of a key that starts a line, or a quoted header as in a curl command.
func (k key) restOfLine(text string) (span, bool) {
	before := strings.TrimRight(text[:k.start], " \t+-<>")
	stops := "\r\n"
	switch {
	case before == "" || before[len(before)-1] == '\n':
	case isQuote(before[len(before)-1]) && len(before) == k.start:
		stops += `\` + before[len(before)-1:]
	default:
		return span{}, false
	}
	return span{k.value, len(strings.TrimRight(text[:indexAny(text, k.value, stops)], " \t"))}, text[k.value] != '\\' && !strings.Contains(stops, text[k.value:k.value+1])
}

// isField tells a header or a setting from a sentence that starts with a credential word.
func (k key) isField(value string) bool {
	_, token := cutScheme(value)
	name := strings.ToLower(k.name)
	hasPairs := k.sign == ":" && strings.Contains(value, "=") && (strings.HasSuffix(name, "cookie") || strings.HasSuffix(name, "authorization"))
	return hasPairs || !strings.Contains(token, " ")
}

// leaves finds the strings within a list or object, apart from its keys.
func leaves(text string, open int) ([]keyed, int) {
	var found []keyed
	at := open
	for depth := 0; at < len(text); at++ {
		switch c := text[at]; {
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			if depth--; depth == 0 {
				return found, at
			}
		case isQuote(c):
			value := span{at + 1, closingQuote(text, at)}
			at = value.end
			rest, content := strings.TrimLeft(text[min(at+1, len(text)):], " "), text[value.start:value.end]
			if !strings.HasPrefix(rest, ":") && !isStandIn(content) && !isCommonWord(content) {
				found = append(found, keyed{span: withoutScheme(text, value), quoted: true, nested: true})
			}
		case c == '\\' || c == '(': // escaped JSON is read once it is decoded, and a call is code
			return found, at
		}
	}
	return found, at
}

// closingQuote gives the end of the line where the string is not closed.
func closingQuote(text string, open int) int {
	for at := open + 1; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case text[open], '\n':
			return at
		}
	}
	return len(text)
}

func withoutScheme(text string, value span) span {
	_, token := cutScheme(text[value.start:value.end])
	return span{value.end - len(token), value.end}
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }
