package matchers

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	maxDepth          = 1000 // levels of lists and objects in a value
	maxExponentDigits = 9
	// A container this long gets an index. Scanning a shorter one costs less than keeping its index.
	indexedSpan = 1024
)

// ParseJSON validates text and returns its value. Lists and objects are lazy: they refer to text,
// and are decoded only as far as they are read. A leading byte order mark is ignored, and of
// repeated keys the last one counts.
func ParseJSON(text string) (any, error) {
	text = strings.TrimPrefix(text, "\uFEFF")
	if len(text) > math.MaxInt32 {
		return nil, fmt.Errorf("JSON of %d bytes is over the limit of 2 GiB", len(text))
	}
	s := scanner{document: &document{text: text}}
	start := skipSpace(text, 0)
	end := s.value(start, 0)
	if end >= 0 {
		if end = skipSpace(text, end); end < len(text) {
			s.expected(end, "the end of the text")
		}
	}
	if s.err != nil {
		return nil, s.err
	}
	return s.valueAt(start), nil
}

// scanner validates a document and indexes its long containers in the same pass. Each method
// takes an offset and returns the offset after what it read, or -1 once err is set.
type scanner struct {
	*document
	children []int32 // starts of the elements or keys of every container that is still open
	err      error
}

func (s *scanner) value(at, depth int) int {
	switch c := byteAt(s.text, at); {
	case c == '"':
		return s.string(at)
	case c == '{' || c == '[':
		return s.container(at, depth+1)
	case c == '-' || isDigit(c):
		return s.number(at)
	}
	for _, word := range [...]string{"true", "false", "null"} {
		if strings.HasPrefix(s.text[at:], word) {
			return at + len(word)
		}
	}
	return s.expected(at, "a value")
}

func (s *scanner) container(start, depth int) int {
	if depth > maxDepth {
		return s.failWith(start, overLimit("nesting is over the limit of %d levels", maxDepth))
	}
	closer, first := closerOf(s.text[start]), len(s.children)
	at := skipSpace(s.text, start+1)
	for more := byteAt(s.text, at) != closer; more; {
		if len(s.children) == cap(s.children) {
			s.children = slices.Grow(s.children, max(len(s.children), 16)) // append grows too gently
		}
		s.children = append(s.children, int32(at))
		if at = s.child(at, depth, closer == '}'); at < 0 {
			return at
		}
		at = skipSpace(s.text, at)
		if more = byteAt(s.text, at) == ','; more {
			at = skipSpace(s.text, at+1)
		}
	}
	if byteAt(s.text, at) != closer {
		return s.expected(at, fmt.Sprintf("',' or '%c'", closer))
	}
	if at-start >= indexedSpan {
		s.addIndex(start, at, slices.Clone(s.children[first:]))
	}
	s.children = s.children[:first]
	return at + 1
}

func (s *scanner) child(at, depth int, keyed bool) int {
	if keyed {
		if byteAt(s.text, at) != '"' {
			return s.expected(at, "a key in double quotes")
		}
		if at = s.string(at); at < 0 {
			return at
		}
		if at = skipSpace(s.text, at); byteAt(s.text, at) != ':' {
			return s.expected(at, "':'")
		}
		at = skipSpace(s.text, at+1)
	}
	return s.value(at, depth)
}

func (s *scanner) string(at int) int {
	text := s.text
	for at++; at < len(text); at++ {
		switch c := text[at]; {
		case c > '"' && c != '\\':
		case c == '"':
			return at + 1
		case c < ' ':
			return s.fail(at, "a control character in a string must be escaped")
		case c == '\\':
			_, size := unescapeAt(text, at)
			if size == 0 {
				return s.fail(at, "this escape does not exist in JSON")
			}
			at += size - 1
		}
	}
	return s.expected(at, `the closing '"'`)
}

func (s *scanner) number(at int) int {
	if s.text[at] == '-' {
		at++
	}
	if byteAt(s.text, at) == '0' {
		at++
	} else {
		at = s.digits(at)
	}
	if byteAt(s.text, at) == '.' {
		at = s.digits(at + 1)
	}
	if byteAt(s.text, at)|0x20 != 'e' {
		return at
	}
	at++
	if c := byteAt(s.text, at); c == '+' || c == '-' {
		at++
	}
	end := s.digits(at)
	if end > 0 && len(strings.TrimLeft(s.text[at:end], "0")) > maxExponentDigits {
		return s.failWith(at, overLimit("an exponent is over the limit of %d digits", maxExponentDigits))
	}
	return end
}

func (s *scanner) digits(start int) int {
	at := start
	for isDigit(byteAt(s.text, at)) {
		at++
	}
	if at == start {
		return s.expected(at, "a digit")
	}
	return at
}

func (s *scanner) expected(at int, what string) int {
	return s.fail(at, "expected "+what+", found "+describeAt(s.text, at))
}

func describeAt(text string, at int) string {
	if r, size := utf8.DecodeRuneInString(text[at:]); size > 0 {
		return fmt.Sprintf("%q", r)
	}
	return "the end of the text"
}

func (s *scanner) fail(at int, problem string) int { return s.failWith(at, errors.New(problem)) }

func (s *scanner) failWith(at int, problem error) int {
	before := s.text[:at]
	line := strings.Count(before, "\n") + 1
	column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
	s.err = fmt.Errorf("invalid JSON at %d:%d: %w", line, column, problem)
	return -1
}

// byteAt returns 0 outside text.
func byteAt(text string, at int) byte {
	if uint(at) < uint(len(text)) {
		return text[at]
	}
	return 0
}

func skipSpace(text string, at int) int {
	for at < len(text) && text[at] <= ' ' && isSpace(text[at]) {
		at++
	}
	return at
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func closerOf(opener byte) byte {
	if opener == '{' {
		return '}'
	}
	return ']'
}
