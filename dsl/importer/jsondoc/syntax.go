package jsondoc

import (
	"encoding/json"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// explainSyntax reports the first syntax error with the case that it is in and its likely cause.
func (d *Doc) explainSyntax(text []byte) {
	err := json.Unmarshal(text, new(json.RawMessage))
	syntax, _ := errors.AsType[*json.SyntaxError](err)
	offset := int(syntax.Offset) - 1
	cause, hint := syntax.Error(), ""
	switch {
	case strings.Contains(cause, "unexpected end"):
		offset = len(strings.TrimRight(d.Text, " \t\r\n"))
		cause, hint = "the file ends too early", "add the missing closing quote, } or ]"
	case strings.Contains(cause, "max depth"):
		cause = "values are nested deeper than the limit of " + strconv.Itoa(MaxDepth)
	default:
		offset, cause, hint = diagnose(d.Text, offset, cause)
	}
	d.Errorf(newCursor(text).moveTo(offset), hint, "not valid JSON%s: %s", nearCase(d.Text[:offset]), cause)
}

func diagnose(text string, offset int, original string) (at int, cause, hint string) {
	found, _ := utf8.DecodeRuneInString(text[offset:])
	before := strings.TrimRight(text[:offset], " \t\r\n")
	afterValue := strings.Contains(original, "after object key:value") || strings.Contains(original, "after array element")
	switch {
	case strings.Contains(original, "escape"):
		return offset, "a backslash that starts no escape", `write a backslash as \\`
	case strings.Contains(original, "in string literal"):
		return offset, "a line break or tab inside text", `close the quote, or write \n or \t`
	case (found == '}' || found == ']') && strings.HasSuffix(before, ","):
		return len(before) - 1, "a comma before " + string(found), "remove the comma"
	case found == '`':
		return offset, "a Markdown fence", "remove the lines of backticks"
	case found == '/' || found == '#':
		return offset, "JSON has no comments", `remove it, or put it in a "note" field`
	case strings.ContainsRune("'“”‘’", found):
		return offset, "the wrong kind of quote", `use straight double quotes (")`
	case strings.ContainsRune("，：｛｝［］【】\u00a0\u3000", found):
		return offset, "a full-width or special character, " + strconv.QuoteRune(found), "type its plain ASCII form"
	case strings.Contains(original, "top-level"):
		return offset, "more follows the end of the document", "check for an extra } or ], or put the items in one list"
	case afterValue && (found == '}' || found == ']'):
		return offset, "a " + string(found) + " that closes nothing", "check for a missing or extra } or ] above"
	case afterValue && len(before) < offset && strings.ContainsRune(`"{[`, found):
		return len(before), "a comma is missing", "add a comma here"
	case afterValue:
		return offset, "unexpected " + strconv.QuoteRune(found) + " after a value", `write a quote inside text as \", or add a comma`
	case strings.Contains(original, "after object key"):
		return offset, "a colon is missing after the name", "add a colon"
	}
	return offset, "unexpected " + strconv.QuoteRune(found), "put names and text, {{variables}} included, in double quotes; write true, false and null in lower case"
}

func nearCase(before string) string {
	start := strings.LastIndex(before, `"id"`)
	if start < 0 {
		return ""
	}
	if match := regexp.MustCompile(`^"id"\s*:\s*"?([^",\s}][^",\n}]*)`).FindStringSubmatch(before[start:]); match != nil {
		return ", in or after case " + Quote(match[1])
	}
	return ""
}

// Quote quotes a user's text for a message, shortened if it is long.
func Quote(text string) string {
	const most = 60
	if utf8.RuneCountInString(text) > most {
		text = string([]rune(text)[:most]) + "…"
	}
	return strconv.Quote(text)
}
