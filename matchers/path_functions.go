package matchers

import (
	"regexp"
	"strings"
)

// function reads a call of one of the standard's five, from its opening parenthesis.
func (p *pathParser) function(name string) term {
	start := p.at - len(name)
	p.takeSpaced("(")
	args := []term{p.disjunction()}
	for p.takeSpaced(",") {
		args = append(args, p.disjunction())
	}
	if p.skip(); !p.take(")") {
		p.expected("',' or ')'", "")
	}
	switch {
	case name == "length" && len(args) == 1:
		return lengthTerm(p.asValue(args[0]))
	case (name == "count" || name == "value") && len(args) == 1 && args[0].nodes != nil:
		return nodesTerm(args[0].nodes, name == "count")
	case (name == "match" || name == "search") && len(args) == 2:
		return p.patternTerm(args[0], args[1], name == "match")
	}
	p.at = start
	p.fail("there is no such function, or it takes other arguments",
		"The functions are length(value), count(query), value(query), match(text, pattern) and search(text, pattern).")
	return term{}
}

func lengthTerm(argument func(*search, any) any) term {
	return term{value: func(s *search, current any) any {
		v, err := sizedParam.convert(s.run, argument(s, current))
		if err != nil {
			return nothing{}
		}
		size, err := length(s.run, []any{v})
		s.fail(err)
		return canonical(size)
	}}
}

func nodesTerm(query func(*search, any) []any, counts bool) term {
	return term{value: func(s *search, current any) any {
		switch nodes := query(s, current); {
		case counts:
			return numberOf(len(nodes))
		case len(nodes) == 1:
			return nodes[0]
		}
		return nothing{}
	}}
}

// patternTerm refuses a bad literal pattern. One that comes from the document matches nothing.
func (p *pathParser) patternTerm(subject, pattern term, whole bool) term {
	textOf, sourceOf := p.asValue(subject), p.asValue(pattern)
	var literal *regexp.Regexp
	if c := byteAt(p.source, pattern.start); p.err == nil && (c == '\'' || c == '"') {
		var err error
		if literal, err = compilePattern(filterPattern(sourceOf(nil, nil).(string), whole)); err != nil {
			p.at = pattern.start
			p.fail(wordsOf(err))
		}
	}
	return term{test: func(s *search, current any) bool {
		text, isText := textOf(s, current).(string)
		compiled := literal
		if source, ok := sourceOf(s, current).(string); ok && literal == nil && s.afford(4*len(source)) {
			compiled, _ = s.run.compiler().Pattern(filterPattern(source, whole))
		}
		if !isText || compiled == nil {
			return false
		}
		s.fail(s.run.search(text, compiled))
		return s.err == nil && compiled.MatchString(text)
	}}
}

// filterPattern turns an I-Regexp (RFC 9485) into Go's, whose dot also matches a carriage return.
func filterPattern(source string, whole bool) string {
	var out strings.Builder
	inClass, escaped := false, false
	for _, r := range source {
		switch {
		case escaped:
			escaped = false
		case r == '\\':
			escaped = true
		case r == '[' || r == ']':
			inClass = r == '['
		case r == '.' && !inClass:
			out.WriteString(`[^\n\r]`)
			continue
		}
		out.WriteRune(r)
	}
	if whole {
		return `\A(?:` + out.String() + `)\z`
	}
	return out.String()
}
