package secret

import (
	"html"
	"sort"
	"strconv"
	"strings"
	"unicode/utf16"
)

// deepestEncoding is how many layers of escaping are seen through.
const deepestEncoding = 4

// escaping is one way of writing characters. Encoders differ in what they
// escape, so the text is decoded, and the secrets are not encoded.
type escaping struct {
	starts string // the bytes that may begin an escape
	// read gives the meaning and length of the escape at a position; the length is 0 if there is none.
	read func(text string, at int) (string, int)
}

func backslashes() escaping { return escaping{`\`, readBackslash} }
func percents() escaping    { return escaping{"%", readPercent} }

func escapings() [5]escaping {
	return [...]escaping{backslashes(), percents(), {"'", readShellQuote}, {"&", readEntity}, {"\r\n", readWrap}}
}

// view is a decoded text that knows where each part came from.
type view struct {
	text    string
	escapes []escape
}

type escape struct{ decoded, source span }

func decode(text string, how escaping) (view, bool) {
	var decoded strings.Builder
	var escapes []escape
	copied := 0
	for at := indexAny(text, 0, how.starts); at < len(text); at = indexAny(text, max(copied, at+1), how.starts) {
		if meaning, length := how.read(text, at); length > 0 {
			decoded.WriteString(text[copied:at])
			escapes = append(escapes, escape{span{decoded.Len(), decoded.Len() + len(meaning)}, span{at, at + length}})
			decoded.WriteString(meaning)
			copied = at + length
		}
	}
	if escapes == nil {
		return view{text: text}, false
	}
	decoded.WriteString(text[copied:])
	return view{decoded.String(), escapes}, true
}

// source maps a part of the view, which must not be empty, to whole escapes of its source.
func (v view) source(part span) span {
	return span{v.sourceOfByte(part.start).start, v.sourceOfByte(part.end - 1).end}
}

func (v view) sourceOfByte(at int) span {
	next := sort.Search(len(v.escapes), func(i int) bool { return v.escapes[i].decoded.start > at })
	if next > 0 {
		last := v.escapes[next-1]
		if at < last.decoded.end {
			return last.source
		}
		at += last.source.end - last.decoded.end
	}
	return span{at, at + 1}
}

// readBackslash reads the escapes of JSON and Go.
func readBackslash(text string, at int) (string, int) {
	rest := text[at:]
	switch {
	case len(rest) < 2:
		return "", 0
	case rest[1] == 'u':
		first, second := hexAt(rest, 2, 4), hexAt(rest, 8, 4)
		if utf16.IsSurrogate(first) && second >= 0 && rest[6:8] == `\u` {
			return string(utf16.DecodeRune(first, second)), 12
		} else if first >= 0 {
			return string(first), 6
		}
	case rest[1] == 'x' && hexAt(rest, 2, 2) >= 0:
		return string([]byte{byte(hexAt(rest, 2, 2))}), 4
	}
	if i := strings.IndexByte(`"'\/bfnrt`, rest[1]); i >= 0 {
		return "\"'\\/\b\f\n\r\t"[i : i+1], 2
	}
	return "", 0
}

// readShellQuote reads a quote within the shell's single quotes.
func readShellQuote(text string, at int) (string, int) {
	for _, spelling := range [...]string{`'\''`, `'"'"'`} {
		if strings.HasPrefix(text[at:], spelling) {
			return "'", len(spelling)
		}
	}
	return "", 0
}

func readPercent(text string, at int) (string, int) {
	if code := hexAt(text, at+1, 2); code >= 0 {
		return string([]byte{byte(code)}), 3
	}
	return "", 0
}

func readEntity(text string, at int) (string, int) {
	name, _, closed := strings.Cut(text[at:min(len(text), at+len("&#x10ffff;"))], ";")
	if entity := name + ";"; closed {
		if meaning := html.UnescapeString(entity); meaning != entity {
			return meaning, len(entity)
		}
	}
	return "", 0
}

// readWrap reads a line break within base64, which most encoders put after 60 to 76 characters.
func readWrap(text string, at int) (string, int) {
	const narrowest = 60
	if at < narrowest || strings.ContainsAny(text[at-narrowest:at], " \r\n\",.:") {
		return "", 0
	}
	if strings.HasPrefix(text[at:], "\r\n") {
		return "", 2
	}
	return "", 1
}

// hexAt gives -1 where the text has no such digits.
func hexAt(text string, at, digits int) rune {
	if at+digits <= len(text) {
		if code, err := strconv.ParseUint(text[at:at+digits], 16, 16); err == nil {
			return rune(code)
		}
	}
	return -1
}
