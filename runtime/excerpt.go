package runtime

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// excerptSize is well above what a report shows, so that masking sees each shown secret whole.
const excerptSize = 64 << 10

// Excerpt returns the start of a text, for evidence. It keeps no large text alive.
func Excerpt(text string) string {
	kept := text[:min(len(text), excerptSize)]
	switch {
	case isBinary(kept):
		return fmt.Sprintf("(%d bytes of binary data)", len(text))
	case len(kept) == len(text):
		return text
	}
	if end := strings.LastIndexAny(kept, "\n ,"); end > excerptSize/2 {
		kept = kept[:end]
	}
	return fmt.Sprintf("%s\n… %d more bytes", strings.ToValidUTF8(kept, string(utf8.RuneError)), len(text)-len(kept))
}

// TailExcerpt is Excerpt for a text whose end matters most.
func TailExcerpt(text string) string {
	kept := text[max(0, len(text)-excerptSize):]
	if start := strings.IndexAny(kept, "\n "); len(kept) < len(text) && !isBinary(kept) {
		return fmt.Sprintf("… %d earlier bytes\n%s", len(text)-len(kept)+start+1, kept[start+1:])
	}
	return Excerpt(text)
}

func isBinary(text string) bool { return strings.Contains(text, "\x00") && !utf8.ValidString(text) }
