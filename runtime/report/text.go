package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// visible spells out whatever a terminal or viewer would obey or hide: escape
// codes, line breaks, direction controls and broken UTF-8. Tabs are kept.
func visible(text string) string {
	if isPlainASCII(text) {
		return text
	}
	var out strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, `\x%02x`, text[0])
		case isHidden(r):
			out.WriteString(strings.Trim(fmt.Sprintf("%+q", r), "'"))
		default:
			out.WriteString(text[:size])
		}
		text = text[size:]
	}
	return out.String()
}

// visibleLines is visible for text whose line breaks are kept.
func visibleLines(text string) string {
	lines := splitLines(text)
	for i, line := range lines {
		lines[i] = visible(line)
	}
	return strings.Join(lines, "\n")
}

// visibleEach never returns nil.
func visibleEach(texts []string) []string {
	shown := make([]string, len(texts))
	for i, text := range texts {
		shown[i] = visibleLines(text)
	}
	return shown
}

func isHidden(r rune) bool {
	switch r {
	case '\t':
		return false
	case '\u200b', '\u2028', '\u2029', '\ufeff', '\ufffe', '\uffff':
		return true
	}
	return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
}

func isPlainASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

// splitLines returns the lines of text, without their LF or CRLF.
func splitLines(text string) []string {
	lines := strings.Split(strings.TrimRight(text, "\r\n"), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSuffix(line, "\r")
	}
	return lines
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return strings.TrimSpace(line)
}

// cellText makes text fit for a table: visible, and of a width that can be measured.
func cellText(text string) string {
	return strings.ReplaceAll(visible(text), "\t", " ")
}

// width is the number of terminal columns that cell text takes.
func width(text string) int {
	if isPlainASCII(text) {
		return len(text)
	}
	return uniseg.StringWidth(text)
}

// shorten cuts cell text to at most limit columns, and marks the cut.
func shorten(text string, limit int) string {
	if width(text) <= limit {
		return text
	}
	used := 0
	for graphemes := uniseg.NewGraphemes(text); graphemes.Next(); {
		if used += graphemes.Width(); used >= limit {
			start, _ := graphemes.Positions()
			return text[:start] + "…"
		}
	}
	return text
}

// clipBytes cuts text to about limit bytes, between characters.
func clipBytes(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

// disarm keeps a CI runner from taking a line of the log for a command. GitHub
// looks for "::" after leading space and for "##[" anywhere; Azure Pipelines
// and TeamCity have markers of the second kind.
func disarm(line string) string {
	if rest := strings.TrimLeftFunc(line, unicode.IsSpace); strings.HasPrefix(rest, "::") {
		line = line[:len(line)-len(rest)] + `\` + rest
	}
	if strings.Contains(line, "##") {
		for _, marker := range [...]string{"[", "vso[", "teamcity["} {
			line = strings.ReplaceAll(line, "##"+marker, `##\`+marker)
		}
	}
	return line
}

// joinPresent joins the parts that are not empty.
func joinPresent(separator string, parts ...string) string {
	var out strings.Builder
	for _, part := range parts {
		if part != "" && out.Len() > 0 {
			out.WriteString(separator)
		}
		out.WriteString(part)
	}
	return out.String()
}

// when returns text if the condition holds, for optional parts of a line.
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
