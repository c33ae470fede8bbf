package symbols

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// skipToken returns the end of the comment, string, bracketed group or single byte at text[i].
func skipToken(text string, i int) int {
	rest := text[i:]
	switch {
	case strings.HasPrefix(rest, "//"):
		return i + endOf(rest, 2, "\n")
	case strings.HasPrefix(rest, "/*"):
		return i + endOf(rest, 2, "*/")
	case strings.HasPrefix(rest, "=>"):
		return i + 2
	case rest[0] == '"', rest[0] == '\'', rest[0] == '`', rest[0] == '/' && startsPattern(text[:i]):
		return i + quotedEnd(rest)
	case rest[0] == '(', rest[0] == '[', rest[0] == '{':
		for i++; i < len(text) && !strings.ContainsRune(")]}", rune(text[i])); {
			i = skipToken(text, i)
		}
	}
	return min(i+1, len(text))
}

func endOf(text string, from int, closer string) int {
	if n := strings.Index(text[from:], closer); n >= 0 {
		return from + n + len(closer)
	}
	return len(text)
}

// startsPattern tells a regular expression from a division by what precedes the slash.
func startsPattern(before string) bool {
	before = strings.TrimRightFunc(before, unicode.IsSpace)
	return before != "" && strings.ContainsRune("=(,:[!&|?>", rune(before[len(before)-1]))
}

func quotedEnd(text string) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0]:
			return i + 1
		}
	}
	return len(text)
}

func isComment(text string) bool {
	return strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*")
}

func skipSpace(text string) string {
	for text = strings.TrimLeftFunc(text, unicode.IsSpace); isComment(text); {
		text = strings.TrimLeftFunc(text[skipToken(text, 0):], unicode.IsSpace)
	}
	return text
}

// typeEnd finds where a parameter's type stops.
func typeEnd(text string) int { return indexOutside(text, ",)=") }

func typeParametersEnd(text string) int { return indexOutside(text, ">") }

// indexOutside finds the first of some bytes that is in no string, comment or brackets, angled ones included.
func indexOutside(text, stops string) int {
	angles := 0
	for i := 0; i < len(text); i = skipToken(text, i) {
		switch {
		case strings.HasPrefix(text[i:], "=>"):
		case angles == 0 && strings.IndexByte(stops, text[i]) >= 0:
			return i
		case text[i] == '<':
			angles++
		case text[i] == '>':
			angles--
		}
	}
	return len(text)
}

// SplitType splits a type, in either language, at each separator that is outside brackets and strings.
func SplitType(text string, separator byte) []string {
	var parts []string
	for text != "" {
		end := indexOutside(text, string(separator))
		if part := strings.TrimSpace(text[:end]); part != "" {
			parts = append(parts, part)
		}
		text = text[min(end+1, len(text)):]
	}
	return parts
}

// tidy puts a piece of a signature on one line, without its comments.
func tidy(text string) string {
	var kept strings.Builder
	for i := 0; i < len(text); {
		end := i + 1
		if isComment(text[i:]) || strings.ContainsRune("\"'`", rune(text[i])) {
			end = skipToken(text, i)
		}
		if isComment(text[i:]) {
			kept.WriteByte(' ')
		} else {
			kept.WriteString(text[i:end])
		}
		i = end
	}
	return strings.TrimPrefix(strings.Join(strings.Fields(kept.String()), " "), "| ")
}

// doc holds the types in a JSDoc comment.
type doc struct {
	parameters map[string]Argument
	returns    Text
}

var docTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`@(param|arg|argument|returns?)[ \t]+\{(.+?)\}(?:[ \t]+(\[?)([\p{L}\d_$.]*)|\s|\*|$)`)
})

// readDoc reads the JSDoc comment with which the text before a declaration ends.
func readDoc(before string) doc {
	for _, word := range []string{"async", "default", "export", ""} {
		before = strings.TrimSuffix(strings.TrimRightFunc(before, unicode.IsSpace), word)
	}
	found := doc{parameters: map[string]Argument{}}
	if !strings.HasSuffix(before, "*/") {
		return found
	}
	for _, tag := range docTag().FindAllStringSubmatch(before[max(strings.LastIndex(before, "/*"), 0):], -1) {
		written, optional := strings.CutSuffix(tag[2], "=")
		if strings.HasPrefix(tag[1], "return") {
			found.returns = Text(written)
		} else {
			found.parameters[tag[4]] = Argument{Type: Text(written), Optional: optional || tag[3] != ""}
		}
	}
	return found
}
