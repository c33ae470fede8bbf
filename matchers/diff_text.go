package matchers

import (
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

const maxDiffLines = 200

// SameText checks that got is want, byte for byte.
func SameText(want, got string) *Mismatch {
	if want == got {
		return nil
	}
	common := 0
	for common < min(len(want), len(got)) && want[common] == got[common] {
		common++
	}
	return &Mismatch{
		Message: fmt.Sprintf("the text differs, from line %d", strings.Count(want[:common], "\n")+1),
		Hint:    invisibleDifference(want, got),
		Diff:    diffLines(want, got),
	}
}

func diffLines(want, got string) string {
	var lines []string
	total := -2 // the file names come first
	for line := range strings.Lines(udiff.Unified("expected", "actual", want, got)) {
		if total++; total <= 0 || total > maxDiffLines {
			continue
		}
		if strings.HasPrefix(line, `\`) {
			line = "@ no newline at the end"
		}
		lines = append(lines, cutText(strings.TrimSuffix(line, "\n")))
	}
	if total > maxDiffLines {
		lines = append(lines, "@ and "+plural(total-maxDiffLines, "more line"))
	}
	return strings.Join(lines, "\n")
}

func invisibleDifference(want, got string) string {
	switch {
	case strings.ReplaceAll(want, "\r\n", "\n") == strings.ReplaceAll(got, "\r\n", "\n"):
		return "Only the line endings differ: CRLF on one side, LF on the other."
	case strings.TrimRight(want, "\r\n") == strings.TrimRight(got, "\r\n"):
		return "Only the newlines at the end differ."
	case strings.Join(strings.Fields(want), " ") == strings.Join(strings.Fields(got), " "):
		return "Only white space differs."
	}
	return ""
}
