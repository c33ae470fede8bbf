package dsl

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"golang.org/x/text/unicode/norm"
)

// lowerLiteral keeps a number's digits and a string's bytes as they are written.
func (l *lowering) lowerLiteral(literal cty.Value, at Span) term {
	value, err := fromCty(literal, &spellings{})
	if err != nil {
		return l.refuse(faultFrom(at, "", err))
	}
	written := at.text()
	switch value := value.(type) {
	case json.Number:
		if string(value) != written && json.Valid([]byte(written)) {
			return constant{json.Number(written)}
		}
	case string:
		if value != written {
			return constant{denormalize(value, written)}
		}
	}
	return constant{value}
}

// denormalize undoes what cty's NFC did to a literal, which has also lost its escapes or its heredoc's indent.
func denormalize(value, written string) string {
	if strings.Contains(written, `\u`) || strings.Contains(written, `\U`) {
		if unescaped, err := strconv.Unquote(`"` + written + `"`); err == nil {
			written = unescaped
		}
	}
	if norm.NFC.IsNormalString(written) {
		return value
	}
	var restored strings.Builder
	for written != "" {
		letter := written[:norm.NFC.NextBoundaryInString(written, true)]
		if written = written[len(letter):]; len(letter) == 1 {
			continue
		}
		if before, after, found := strings.Cut(value, norm.NFC.String(letter)); found {
			restored.WriteString(before + letter)
			value = after
		}
	}
	return restored.String() + value
}
