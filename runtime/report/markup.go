package report

import (
	"html"
	"regexp"
	"strings"
	"sync"
)

// Backslashes do not stop GitHub from linking an address or notifying an
// @name. Only code is left alone, so users' text is written as code.

func longestBackticks(text string) int {
	longest, run := 0, 0
	for i := range len(text) {
		if run++; text[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}

// codeSpan is also safe in a table, where a bar ends the cell even inside code.
func codeSpan(text string, inTable bool) string {
	text = clipBytes(strings.TrimSpace(cellText(text)), 300)
	if text == "" {
		return ""
	}
	if inTable {
		text = strings.ReplaceAll(strings.ReplaceAll(text, `\|`, `\ |`), "|", `\|`)
	}
	inner := longestBackticks(text)
	ticks, space := strings.Repeat("`", inner+1), when(inner > 0, " ")
	return ticks + space + disarm(text) + space + ticks
}

// codeBlock fences the text of a page.
func codeBlock(text string) string {
	fence := strings.Repeat("`", max(longestBackticks(text)+1, 3))
	return fence + "text\n" + text + "\n" + fence + "\n"
}

// inertWord matches words and figures in which no Markdown or GitHub feature can start.
var inertWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\(?(\pL+('s)?|[-+±]?\d+([.,/–]\d+)*(%|\pL*))\)?[,.:;]?|[·→≥])$`)
})

// prose writes a sentence that may quote users, with all but its inert words
// as code. It must not start a line, where a figure could begin a list.
func prose(text string, inTable bool) string {
	words := strings.Fields(clipBytes(text, 1000))
	for i, word := range words {
		if !inertWord().MatchString(word) {
			words[i] = codeSpan(word, inTable)
		}
	}
	return strings.Join(words, " ")
}

func tableRow(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

// folded takes its summary as HTML.
func folded(summary, text string, open bool) string {
	return "\n<details" + when(open, " open") + "><summary>" + summary + "</summary>\n\n" + codeBlock(clipBytes(text, problemBytes)) + "\n</details>\n"
}

func codeElement(text string) string {
	return "<code>" + html.EscapeString(disarm(clipBytes(cellText(text), 300))) + "</code>"
}
