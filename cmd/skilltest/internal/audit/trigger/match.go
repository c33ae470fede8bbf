package trigger

import (
	"regexp"
	"slices"
	"strings"

	"skilltest/cmd/skilltest/internal/audit/prose"
)

// Query is what a user asks, prepared for matching.
type Query struct {
	text  string
	words string // its tokens, joined by spaces
	terms map[string]bool
}

// NewQuery prepares text for matching.
func NewQuery(text string) *Query {
	q := &Query{text: text, words: strings.Join(tokens(text), " "), terms: map[string]bool{}}
	for _, term := range terms(text) {
		q.terms[term] = true
	}
	return q
}

// Matches reports whether the query has the trigger's words, in any order:
// two thirds of a phrase's, or half of a situation's.
func (t Trigger) Matches(q *Query) bool {
	if t.Kind == Situation {
		return t.test(q) >= 0.5
	}
	return t.test(q) >= 2.0/3
}

// MatchesFully reports whether the query has all of the trigger's words.
func (t Trigger) MatchesFully(q *Query) bool { return t.test(q) == 1 }

// placeholder is the part of a phrase that the user fills in.
var placeholder = prose.Pattern(`<[^<>]*>|\[[^\[\]]*\]|\{[^{}]*\}|\b(?:X+|Y|xx+)\b`)

// HasPlaceholder reports whether the trigger is a form to fill in, such as "deploy <app>".
func (t Trigger) HasPlaceholder() bool { return placeholder().MatchString(t.Text) }

func newTrigger(text string, kind Kind) (t Trigger, usable bool) {
	if kind == Pattern {
		if pattern, err := regexp.Compile("(?i)" + text); err == nil {
			return Trigger{Text: text, Kind: kind, test: func(q *Query) float64 { return share(pattern.MatchString(q.text)) }}, text != ""
		}
		kind = Phrase
	}
	fixed := text
	if strings.ContainsAny(text, "<[{XYx") {
		fixed = placeholder().ReplaceAllString(text, " ")
	}
	literal, own := strings.Join(tokens(fixed), " "), terms(fixed)
	test := func(q *Query) float64 {
		if prose.HasWord(q.words, literal) {
			return 1
		}
		return q.share(own)
	}
	// One word cut from a longer clause, such as "editing", is no occasion by itself.
	usable = kind == Phrase && literal != "" || len(own) > 1 || len(own) == 1 && !strings.HasSuffix(literal, "ing") && !isUnspaced(own[0])
	return Trigger{Text: text, Kind: kind, test: test}, usable
}

func share(all bool) float64 {
	if all {
		return 1
	}
	return 0
}

// share is the part of terms that the query has. A pair of characters that only
// straddles two words it has, as 索代 does in 搜索代码, counts with them.
func (q *Query) share(terms []string) float64 {
	found := 0
	for i, term := range terms {
		straddles := isUnspaced(term) && i > 0 && i+1 < len(terms) && q.terms[terms[i-1]] && q.terms[terms[i+1]]
		if q.terms[term] || straddles {
			found++
		}
	}
	return float64(found) / float64(max(len(terms), 1))
}

// SharedTerms counts the telling words that the query and text have in common.
func (q *Query) SharedTerms(text string) int {
	shared := slices.DeleteFunc(terms(text), func(term string) bool { return !q.terms[term] })
	slices.Sort(shared)
	return len(slices.Compact(shared))
}
