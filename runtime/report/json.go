package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"skilltest/runtime/result"
)

// writeJSON writes the document with its cases last, one to a line, so that
// they need not be held as text all at once.
func writeJSON(out *bufio.Writer, doc *result.Document) error {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	emit := func(value any, drop string) error {
		buffer.Reset()
		err := encoder.Encode(value)
		writeInertJSON(out, bytes.TrimSuffix(buffer.Bytes(), []byte(drop)))
		return err
	}

	head := struct {
		result.Document
		Cases []struct{} `json:"cases,omitempty"` // hides the document's
	}{Document: *doc}
	head.Groups = orEmpty(doc.Groups)
	encoder.SetIndent("", "  ")
	if err := emit(&head, "\n}\n"); err != nil {
		return err
	}

	encoder.SetIndent("", "")
	_, _ = out.WriteString(",\n  \"cases\": [")
	var shown result.Case
	for i, c := range doc.Cases {
		_, _ = out.WriteString(when(i > 0, ","))
		_, _ = out.WriteString("\n    ")
		shown = *c
		shown.Failures = orEmpty(c.Failures)
		if err := emit(&shown, "\n"); err != nil {
			return err
		}
	}
	_, err := out.WriteString(when(len(doc.Cases) > 0, "\n  ") + "]\n}\n")
	return err
}

// orEmpty makes a list that is encoded as [], not as null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// writeInertJSON escapes what JSON allows in a string but a terminal or a CI
// runner would obey. Such characters occur nowhere else, so values are unchanged.
func writeInertJSON(out *bufio.Writer, text []byte) {
	written := 0
	for i := 0; i < len(text); i++ {
		if text[i] <= '~' && text[i] != '#' {
			continue
		}
		r, size := utf8.DecodeRune(text[i:])
		if isHidden(r) || r == '#' && i > 0 && text[i-1] == '#' {
			_, _ = out.Write(text[written:i])
			_, _ = fmt.Fprintf(out, `\u%04x`, r)
			written = i + size
		}
		i += size - 1
	}
	_, _ = out.Write(text[written:])
}
