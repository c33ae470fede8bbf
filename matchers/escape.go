package matchers

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// The short escapes of JSON, and what they stand for.
const (
	escapeLetters = `"\bfnrt/`
	escapedBytes  = "\"\\\b\f\n\r\t/"
)

// unescapeAt decodes the escape at a backslash. The size is 0 if it is not one of JSON's.
func unescapeAt(text string, at int) (r rune, size int) {
	if i := strings.IndexByte(escapeLetters, byteAt(text, at+1)); i >= 0 {
		return rune(escapedBytes[i]), 2
	}
	r, ok := codeUnitAt(text, at)
	if !ok {
		return 0, 0
	}
	if utf16.IsSurrogate(r) {
		low, _ := codeUnitAt(text, at+6)
		if pair := utf16.DecodeRune(r, low); pair != utf8.RuneError {
			return pair, 12
		}
	}
	return r, 6
}

func codeUnitAt(text string, at int) (rune, bool) {
	if len(text) < at+6 || text[at:at+2] != `\u` {
		return 0, false
	}
	unit, err := strconv.ParseUint(text[at+2:at+6], 16, 16)
	return rune(unit), err == nil
}

// unescape decodes the inside of a valid JSON string. A lone surrogate keeps its three bytes,
// because U+FFFD in its place would make different strings equal.
func unescape(text string) string {
	at := strings.IndexByte(text, '\\')
	if at < 0 {
		return text
	}
	var out strings.Builder
	out.Grow(len(text))
	for ; at >= 0; at = strings.IndexByte(text, '\\') {
		out.WriteString(text[:at])
		r, size := unescapeAt(text, at)
		if utf16.IsSurrogate(r) {
			out.Write([]byte{0xED, 0x80 | byte(r>>6)&0x3F, 0x80 | byte(r)&0x3F})
		} else {
			out.WriteRune(r)
		}
		text = text[at+size:]
	}
	out.WriteString(text)
	return out.String()
}

// Readable undoes the escapes that a JSON encoder is free to use or not, as Flask does for Chinese,
// Go for < and PHP for /. Those that JSON demands stay, and so does text that is not JSON.
func Readable(text string) string {
	if !strings.Contains(text, `\u`) && !strings.Contains(text, `\/`) || !json.Valid([]byte(text)) {
		return text
	}
	var out strings.Builder
	for at := strings.IndexByte(text, '\\'); at >= 0; at = strings.IndexByte(text, '\\') {
		r, size := unescapeAt(text, at)
		if r < ' ' || r == '"' || r == '\\' || utf16.IsSurrogate(r) {
			out.WriteString(text[:at+size])
		} else {
			out.WriteString(text[:at])
			out.WriteRune(r)
		}
		text = text[at+size:]
	}
	return out.String() + text
}

// appendQuoted appends text as a JSON string. Bytes that are not UTF-8 become U+FFFD.
func appendQuoted(out []byte, text string) []byte {
	out = append(out, '"')
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r < ' ' || r == '"' || r == '\\':
			if i := strings.IndexByte(escapedBytes, text[0]); i >= 0 {
				out = append(out, '\\', escapeLetters[i])
			} else {
				out = fmt.Appendf(out, `\u%04x`, r)
			}
		case r != utf8.RuneError || size > 1:
			out = append(out, text[:size]...)
		case text[0] == 0xED && byteAt(text, 1)&0xE0 == 0xA0 && byteAt(text, 2)&0xC0 == 0x80:
			out = fmt.Appendf(out, `\u%04x`, 0xD000|rune(text[1]&0x3F)<<6|rune(text[2]&0x3F))
			size = 3
		default:
			out = append(out, `\ufffd`...)
		}
		text = text[size:]
	}
	return append(out, '"')
}

func quote(text string) string { return string(appendQuoted(nil, text)) }
