package matchers

import (
	"errors"
	"fmt"
	"strings"
)

// filter decides about one node. Comparisons are the standard's, not those of expressions: a
// missing key or another type is simply unequal, since a filter runs over values of every shape.
type filter func(s *search, current any) bool

// nothing is what a query gives where it finds no value.
type nothing struct{}

// term is a part of a filter. Each field is set if the term can be used in that way.
type term struct {
	start int
	test  filter
	value func(s *search, current any) any
	nodes func(s *search, current any) []any
}

func (p *pathParser) asTest(t term) filter {
	if t.test == nil {
		p.at = t.start
		p.fail("this value must be compared with something", "")
	}
	return t.test
}

func (p *pathParser) asValue(t term) func(*search, any) any {
	if t.value == nil {
		p.at = t.start
		p.fail("one value is needed here, not a condition or a query that may find several", "")
	}
	return t.value
}

func (p *pathParser) disjunction() term {
	if p.depth++; p.depth > maxPathNesting {
		p.fail(fmt.Sprintf("nesting is over the limit of %d levels", maxPathNesting), "")
	}
	defer func() { p.depth-- }()
	return p.joined("||", func() term { return p.joined("&&", p.comparison) })
}

func (p *pathParser) joined(operator string, operand func() term) term {
	t := operand()
	for p.takeSpaced(operator) {
		left, right := p.asTest(t), p.asTest(operand())
		t = term{start: t.start, test: func(s *search, current any) bool {
			if settled := operator == "||"; left(s, current) == settled {
				return settled
			}
			return right(s, current)
		}}
	}
	return t
}

func (p *pathParser) comparison() term {
	start := p.at
	if p.takeSpaced("!") {
		test := p.asTest(p.primary())
		return term{start: start, test: func(s *search, current any) bool { return !test(s, current) }}
	}
	t := p.primary()
	for _, operator := range [...]string{"==", "!=", "<=", ">=", "<", ">"} {
		if p.takeSpaced(operator) {
			left, right := p.asValue(t), p.asValue(p.primary())
			return term{start: start, test: func(s *search, current any) bool {
				return s.holds(left(s, current), operator, right(s, current))
			}}
		}
	}
	return t
}

func (s *search) holds(a any, operator string, b any) bool {
	switch operator {
	case "==":
		if a == (nothing{}) || b == (nothing{}) {
			return a == (nothing{}) && b == (nothing{})
		}
		same, err := s.run.equal(a, b)
		if _, clashed := errors.AsType[*typeClash](err); !clashed {
			s.fail(err)
		}
		return same
	case "!=":
		return !s.holds(a, "==", b)
	case "<":
		sign, _ := order(a, b)
		return sign < 0
	case ">":
		return s.holds(b, "<", a)
	}
	return s.holds(a, operator[:1], b) || s.holds(a, "==", b)
}

func (p *pathParser) primary() (t term) {
	start := p.at
	defer func() { t.start = start }()
	switch c := p.peek(); {
	case p.takeSpaced("("):
		test := p.asTest(p.disjunction())
		if p.skip(); !p.take(")") {
			p.expected("')'", p.operatorHint())
		}
		return term{test: test}
	case c == '@' || c == '$':
		p.at++
		return queryTerm(p.query(), c == '$')
	case c == '\'' || c == '"':
		return literalTerm(p.quoted())
	}
	for c := p.peek(); isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' || strings.IndexByte("_.+-", c) >= 0; c = p.peek() {
		p.at++
	}
	word := p.source[start:p.at]
	if word != "" && p.peek() == '(' {
		return p.function(word)
	}
	v, err := ParseJSON(word)
	if err != nil {
		p.at = start
		p.expected("@, $, a function or a literal", "A key of the current item is @.key, and a string has quotes.")
	}
	return literalTerm(v)
}

func literalTerm(v any) term { return term{value: func(*search, any) any { return v }} }

func queryTerm(query *path, fromRoot bool) term {
	start := func(s *search, v any) any {
		if fromRoot {
			v = s.root
		}
		for _, key := range query.keys {
			var found bool
			if v, found = s.step(v, key); !found {
				return nothing{}
			}
		}
		return v
	}
	t := term{nodes: func(s *search, current any) []any {
		switch v := start(s, current); {
		case v == nothing{}:
			return nil
		case query.singular():
			return []any{v}
		default:
			return s.all(query, v)
		}
	}}
	t.test = func(s *search, current any) bool { return len(t.nodes(s, current)) > 0 }
	if query.singular() {
		t.value = start
	}
	return t
}

func (p *pathParser) operatorHint() string {
	switch rest := p.source[p.at:]; {
	case strings.HasPrefix(rest, "=~"):
		return "To match a pattern, write search(@.key, 'pattern')."
	case strings.HasPrefix(rest, "="), strings.HasPrefix(rest, "in"), strings.HasPrefix(rest, "and"), strings.HasPrefix(rest, "or"):
		return "A filter has == != < <= > >= && || and !."
	}
	return ""
}
