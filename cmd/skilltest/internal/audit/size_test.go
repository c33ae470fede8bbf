package audit

import (
	"strings"
	"testing"

	"skilltest/dsl/skill"
)

func TestSizeLimits(t *testing.T) {
	for _, c := range []struct{ body, want string }{
		{strings.Repeat("a | -\n", 496), ""},
		{strings.Repeat("a\n", 497), "501 lines, over 500"},
		{strings.Repeat("word ", 1000) + strings.Repeat("字，", 500), ""},
		{"## A\na\n## B\n" + strings.Repeat("字", 1498), `1501 words, over 1500; split it, moving detail to references/, such as "B" (line 7, 1498 words)`},
	} {
		var audited Skill
		audited.checkSize(&skill.Skill{Body: c.body, BodyLine: 5})
		if len(audited.Findings) != min(len(c.want), 1) || c.want != "" && !strings.HasPrefix(audited.Findings[0].Message, c.want) {
			t.Errorf("got %v, want %q", audited.Findings, c.want)
		}
	}
}

func TestLengthsCountCharacters(t *testing.T) {
	for length, want := range map[int]int{1024: 0, 1025: 1} {
		var audited Skill
		audited.checkLength(&skill.Skill{Frontmatter: map[string]any{"description": strings.Repeat("字", length)}}, "description", maxDescription)
		if len(audited.Findings) != want {
			t.Errorf("%d characters: %v", length, audited.Findings)
		}
	}
}
