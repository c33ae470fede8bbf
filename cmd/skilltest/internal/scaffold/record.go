package scaffold

import (
	"fmt"
	"strconv"
	"strings"
)

// record is what the comments in a test file say of earlier runs. Templates
// have no part in them, so that no template can make a second run add tests.
type record struct {
	source  string // relative to the test file's folder
	alias   string
	covered map[string]bool
}

const (
	sourceMark  = "skilltest scaffold: "
	coveredMark = "scaffolded: "
	lineWidth   = 88
)

func commentStart(framework string) string {
	if framework == Pytest {
		return "# "
	}
	return "// "
}

func readRecord(text, framework string) record {
	found := record{covered: map[string]bool{}}
	for line := range strings.Lines(text) {
		comment, isComment := strings.CutPrefix(strings.TrimSpace(line), commentStart(framework))
		if !isComment {
			continue
		}
		if names, is := strings.CutPrefix(comment, coveredMark); is {
			for name := range strings.FieldsSeq(names) {
				found.covered[name] = true
			}
		} else if rest, is := strings.CutPrefix(comment, sourceMark); is {
			if _, err := fmt.Sscanf(rest, "%q as %s", &found.source, &found.alias); err != nil {
				found.source, found.alias = "", ""
			}
		}
	}
	return found
}

func sourceComment(framework, source, alias string) string {
	return commentStart(framework) + sourceMark + strconv.Quote(source) + " as " + alias + "\n"
}

func coveredComment(framework string, names []string) string {
	var lines []string
	for _, name := range names {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(name) < lineWidth {
			lines[last] += " " + name
		} else {
			lines = append(lines, commentStart(framework)+coveredMark+name)
		}
	}
	return strings.Join(lines, "\n") + "\n"
}
