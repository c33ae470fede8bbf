package dsl

import (
	"net/url"
	"slices"
	"strings"

	"skilltest/matchers"
)

// splice is a string with saved values in it.
type splice struct {
	pieces []piece
	size   int
}

type piece struct {
	text string
	from *saved
}

func (s *splice) add(value any) bool {
	if inner, ok := value.(*splice); ok {
		s.pieces, s.size = append(s.pieces, inner.pieces...), s.size+inner.size
		return true
	}
	text, isText := scalarText(unwrap(value))
	from, _ := value.(*saved)
	s.pieces, s.size = append(s.pieces, piece{text, from}), s.size+len(text)
	return isText
}

func (s *splice) value() any {
	if slices.ContainsFunc(s.pieces, func(p piece) bool { return p.from != nil }) {
		return &splice{s.pieces, s.size}
	}
	return s.join(false)
}

func (s *splice) join(asURL bool) string {
	var text strings.Builder
	text.Grow(s.size)
	for _, p := range s.pieces {
		switch {
		case p.from == nil || !asURL:
			text.WriteString(p.text)
		case text.Len() > 0:
			text.WriteString(escapeInURL(p.text))
		case p.from.asURL != "":
			text.WriteString(p.from.asURL)
		default:
			text.WriteString(p.text)
		}
	}
	return text.String()
}

// escapeInURL is safe in a path and in a query. url.PathEscape would leave & = and +.
func escapeInURL(text string) string {
	if text == "." || text == ".." {
		return strings.ReplaceAll(text, ".", "%2E")
	}
	return strings.ReplaceAll(url.QueryEscape(text), "+", "%20")
}

func escapeStrings(value any, url string) any {
	switch value := value.(type) {
	case string:
		if !strings.HasPrefix(url, value) || value == "/" {
			return escapeInURL(value)
		}
	case []any:
		escaped := make([]any, len(value))
		for i, item := range value {
			escaped[i] = escapeStrings(item, url)
		}
		return escaped
	case *matchers.Object:
		escaped := matchers.NewObject(value.Len())
		for key, item := range value.All {
			escaped.Set(key, escapeStrings(item, url))
		}
		return escaped
	}
	return value
}
