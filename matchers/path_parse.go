package matchers

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	maxPathBytes   = 8 << 10
	maxPathNesting = 64
	maxPathIndex   = 1<<53 - 1
	bracketHint    = "A key with other characters goes in brackets, as in $['my key'], and a position too, as in $.items[0]."
)

// pathParser reads RFC 9535, and also allows hyphens in dotted names. After an error it stands at
// the end of the source, so every loop ends.
type pathParser struct {
	source    string
	at, depth int
	err       *SyntaxError
}

func compilePath(source string) (*path, error) {
	p := &pathParser{source: source}
	if len(source) > maxPathBytes {
		p.fail(fmt.Sprintf("it is over the limit of %d KiB", maxPathBytes>>10), "")
	}
	if !p.take("$") {
		p.fail("it must start with $", "")
	}
	compiled := p.query()
	if p.at < len(source) {
		p.expected("'.' or '['", bracketHint)
	}
	if p.err != nil {
		return nil, p.err
	}
	return compiled, nil
}

func (p *pathParser) fail(problem, hint string) {
	if p.err == nil {
		p.err = &SyntaxError{Message: "invalid JSONPath: " + problem, Hint: hint, Offset: p.at}
	}
	p.at = len(p.source)
}

func (p *pathParser) expected(what, hint string) {
	p.fail("expected "+what+", found "+describeAt(p.source, p.at), hint)
}

func (p *pathParser) peek() byte { return byteAt(p.source, p.at) }

func (p *pathParser) take(token string) bool {
	found := strings.HasPrefix(p.source[p.at:], token)
	if found {
		p.at += len(token)
	}
	return found
}

// takeSpaced takes a token and the white space around it, or nothing.
func (p *pathParser) takeSpaced(token string) bool {
	start := p.at
	if p.skip(); !p.take(token) {
		p.at = start
		return false
	}
	p.skip()
	return true
}

func (p *pathParser) skip() { p.at = skipSpace(p.source, p.at) }

// query reads the segments after $ or @.
func (p *pathParser) query() *path {
	var segments []segment
	for next := byteAt(p.source, skipSpace(p.source, p.at)); next == '.' || next == '['; next = byteAt(p.source, skipSpace(p.source, p.at)) {
		p.skip()
		s := segment{descendant: p.take("..")}
		if !s.descendant && p.take(".") || p.peek() != '[' {
			s.selectors = []selector{p.dotted()}
		} else {
			s.selectors = p.bracketed()
		}
		segments = append(segments, s)
	}
	if p.err != nil {
		return &path{}
	}
	compiled, err := newPath(segments)
	if err != nil {
		p.fail(err.Error(), "")
	}
	return compiled
}

func (p *pathParser) dotted() selector {
	if p.take("*") {
		return wildcard{}
	}
	start := p.at
	for c := p.peek(); c == '_' || c >= utf8.RuneSelf || 'a' <= c|0x20 && c|0x20 <= 'z' || p.at > start && (isDigit(c) || c == '-'); c = p.peek() {
		p.at++
	}
	if p.at == start {
		p.expected("a name or '*'", bracketHint)
	}
	return p.source[start:p.at]
}

func (p *pathParser) bracketed() []selector {
	p.takeSpaced("[")
	selectors := []selector{p.selector()}
	for p.takeSpaced(",") {
		selectors = append(selectors, p.selector())
	}
	if p.skip(); !p.take("]") {
		p.expected("',' or ']'", p.operatorHint())
	}
	return selectors
}

func (p *pathParser) selector() selector {
	switch {
	case p.peek() == '\'' || p.peek() == '"':
		return p.quoted()
	case p.take("*"):
		return wildcard{}
	case p.takeSpaced("?"):
		return p.asTest(p.disjunction())
	}
	s := slicer{from: p.integer(), step: 1}
	if !p.takeSpaced(":") {
		if s.from == nil {
			p.expected("a quoted name, a position, a slice, '*' or a filter", "Examples are ['key'], [0], [-1], [1:3], [*] and [?@.qty > 0].")
			return nil
		}
		return numberOf(*s.from)
	}
	if s.to = p.integer(); p.takeSpaced(":") {
		if step := p.integer(); step != nil {
			s.step = *step
		}
	}
	return s
}

func (p *pathParser) integer() *int {
	start := p.at
	for p.take("-"); isDigit(p.peek()); {
		p.at++
	}
	text := p.source[start:p.at]
	if text == "" {
		return nil
	}
	i, err := strconv.Atoi(text)
	if err != nil || strconv.Itoa(i) != text || int64(i) > maxPathIndex || int64(i) < -maxPathIndex {
		p.at = start
		p.fail("a position is a whole number below 2^53, with no leading zero", "")
	}
	return &i
}

func (p *pathParser) quoted() string {
	closer := p.peek()
	var text []byte
	for p.at++; p.peek() != closer; {
		switch c := p.peek(); {
		case c < ' ':
			p.expected("the closing quote", "")
			return ""
		case c != '\\':
			text = append(text, c)
			p.at++
		case byteAt(p.source, p.at+1) == closer:
			text = append(text, closer)
			p.at += 2
		default:
			r, size := unescapeAt(p.source, p.at)
			if size == 0 || utf16.IsSurrogate(r) || r == '"' && size == 2 {
				p.fail("this escape does not exist", `A backslash is written \\.`)
				return ""
			}
			text = utf8.AppendRune(text, r)
			p.at += size
		}
	}
	p.at++
	return string(text)
}
