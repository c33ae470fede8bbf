// Package prose reads English and Chinese Markdown: its lines, sentences and telling words.
package prose

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Pattern compiles a regular expression on first use, to keep start-up fast.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// Set is a list of names, with a space before and after each.
type Set string

// Has reports whether name is in the set.
func (s Set) Has(name string) bool {
	return name != "" && !strings.Contains(name, " ") && strings.Contains(string(s), " "+name+" ")
}

// Cues is a list of lower-case phrases, separated by "|". A phrase matches whole
// words, or the start of a word if it ends in "*".
type Cues string

// In reports whether text has one of the cues, in any letter case.
func (c Cues) In(text string) bool {
	start, _ := c.Find(text)
	return start >= 0
}

// Find returns the span of the earliest cue in text, the longest of equals, or -1.
func (c Cues) Find(text string) (start, end int) {
	text, start = lowerASCII(text), -1
	for cue := range strings.SplitSeq(string(c), "|") {
		cue, open := strings.CutSuffix(cue, "*")
		at := indexWord(text, cue, open)
		if at >= 0 && (start < 0 || at < start || at == start && at+len(cue) > end) {
			start, end = at, at+len(cue)
		}
	}
	return start, end
}

// HasWord reports whether word occurs in text other than as part of a longer word.
func HasWord(text, word string) bool { return word != "" && indexWord(text, word, false) >= 0 }

func indexWord(text, word string, open bool) int {
	for from := 0; ; {
		at := strings.Index(text[from:], word)
		if at < 0 {
			return -1
		}
		start, end := from+at, from+at+len(word)
		joinedLeft := start > 0 && IsWordByte(word[0]) && IsWordByte(text[start-1])
		joinedRight := !open && end < len(text) && IsWordByte(text[end-1]) && IsWordByte(text[end])
		if !joinedLeft && !joinedRight {
			return start
		}
		from = start + 1
	}
}

// IsWordByte reports whether b is an ASCII letter, digit or underscore.
func IsWordByte(b byte) bool {
	return b|0x20 >= 'a' && b|0x20 <= 'z' || b >= '0' && b <= '9' || b == '_'
}

// lowerASCII keeps every offset valid, which strings.ToLower does not.
func lowerASCII(text string) string {
	lower := []byte(text)
	for i, b := range lower {
		if b >= 'A' && b <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}

// IsUnspaced reports whether r is from a script written without spaces between words.
func IsUnspaced(r rune) bool {
	return r >= '一' && r <= '鿿' || r >= 0x2E80 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

// CountWords counts each Chinese character as a word, and bare punctuation as none.
func CountWords(text string) int {
	count, counted := 0, false
	for _, r := range text {
		switch {
		case counted && r > ' ' && r < utf8.RuneSelf: // most text, so tested first
		case IsUnspaced(r):
			count, counted = count+1, false
		case unicode.IsSpace(r):
			counted = false
		case !counted && (unicode.IsLetter(r) || unicode.IsDigit(r)):
			count, counted = count+1, true
		}
	}
	return count
}

// Sentences splits text at full stops and the like, but not inside double quotes.
func Sentences(text string) []string {
	var sentences []string
	start, quoted := 0, false
	add := func(end int) {
		if sentence := strings.TrimSpace(text[start:end]); sentence != "" {
			sentences = append(sentences, sentence)
		}
		start = end
	}
	for i, r := range text {
		switch {
		case strings.ContainsRune(`"“”「」`, r):
			quoted = r == '“' || r == '「' || r == '"' && !quoted
		case r == '.' && quoted && strings.HasPrefix(text[i:], `." `):
			add(i + 2)
		case !quoted && i >= start && endsSentence(text, i, r):
			add(i + utf8.RuneLen(r))
		}
	}
	add(len(text))
	return sentences
}

func endsSentence(text string, i int, r rune) bool {
	switch r {
	case '。', '！', '？':
		return true
	case '.', '!', '?':
		abbreviated := i >= 3 && Set(" e.g i.e ").Has(text[i-3:i]) || strings.HasSuffix(text[:i], " vs")
		return !abbreviated && i+1 < len(text) && (text[i+1] == ' ' || text[i+1] == '\n')
	}
	return false
}

// reach bounds Around, so that many mentions on one huge line cost no more than the line.
const reach = 240

// Around returns the rest of the sentence on each side of line[start:end].
func Around(line string, start, end int) (before, after string) {
	before, after = line[max(0, start-reach):start], line[end:min(len(line), end+reach)]
	from := 0
	for i, r := range before {
		if endsSentence(before, i, r) {
			from = i + utf8.RuneLen(r)
		}
	}
	for i, r := range after {
		if endsSentence(after, i, r) {
			return before[from:], after[:i]
		}
	}
	return before[from:], after
}
