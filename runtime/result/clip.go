package result

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// The most bytes that are kept of each kind of text.
const (
	valueLimit = 2 << 10
	textLimit  = 8 << 10
	curlLimit  = 64 << 10 // a command that is cut cannot be run
)

// Clip shortens long texts. Call it after masking: a secret that is cut in two is no longer found.
func (d *Document) Clip() {
	for _, c := range d.Cases {
		c.Clip()
	}
}

// Clip shortens the case's long texts. A second call changes nothing.
func (c *Case) Clip() {
	c.Reason = keepStart(c.Reason, valueLimit)
	for i := range c.Failures {
		f := &c.Failures[i]
		f.Message = keepStart(f.Message, valueLimit)
		f.Hint = keepStart(f.Hint, valueLimit)
		f.Diff = keepStart(f.Diff, textLimit)
		for j := range f.Operands {
			f.Operands[j].Value = keepStart(f.Operands[j].Value, valueLimit)
		}
	}
	evidence := c.Details().Evidence
	for i, e := range evidence {
		switch {
		case e.Tail:
			evidence[i].Text = keepEnd(e.Text, textLimit)
		case len(e.Text) > curlLimit || !isCurl(e.Text):
			evidence[i].Text = keepStart(e.Text, textLimit)
		}
	}
}

// isCurl also knows the form that pipes a body in.
func isCurl(text string) bool {
	return strings.HasPrefix(text, "curl ") || strings.HasPrefix(text, "printf ") && strings.Contains(text, "| curl ")
}

// noteRoom is left for the note, so that a clipped text is within its limit.
const noteRoom = 48

func keepStart(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	end := limit - noteRoom
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return fmt.Sprintf("%s… (%d more bytes)", text[:end], len(text)-end)
}

func keepEnd(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	start := len(text) - limit + noteRoom
	for start < len(text) && !utf8.RuneStart(text[start]) {
		start++
	}
	return fmt.Sprintf("(%d earlier bytes) …%s", start, text[start:])
}
