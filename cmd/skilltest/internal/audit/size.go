package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"skilltest/cmd/skilltest/internal/audit/prose"
	"skilltest/dsl/skill"
)

// A host puts all of SKILL.md into the model's context each time the skill loads.
const (
	maxLines = 500
	maxWords = 1500
)

func (a *Skill) checkSize(s *skill.Skill) {
	a.Lines = s.BodyLine - 1
	for range strings.Lines(s.Body) {
		a.Lines++
	}
	a.Words = prose.CountWords(s.Body)
	if a.Lines > maxLines {
		a.note(Advice, "too-many-lines", maxLines+1, "%d lines, over %d; %s", a.Lines, maxLines, suggestSplit(s))
	}
	if a.Words > maxWords {
		a.note(Advice, "too-many-words", s.BodyLine, "%d words, over %d; %s", a.Words, maxWords, suggestSplit(s))
	}
}

type section struct {
	title       string
	line, words int
}

// suggestSplit names the longest sections, as the ones most worth moving out.
func suggestSplit(s *skill.Skill) string {
	const suggested = 2
	var sections []section
	for block := range prose.Blocks(s.Body, s.BodyLine) {
		if title, starts := strings.CutPrefix(block.Text, "## "); starts && !block.Code {
			sections = append(sections, section{title: strings.TrimSpace(title), line: block.Line})
		} else if len(sections) > 0 {
			sections[len(sections)-1].words += prose.CountWords(block.Text)
		}
	}
	slices.SortStableFunc(sections, func(a, b section) int { return cmp.Compare(b.words, a.words) })
	advice, joint := "split it, moving detail to references/", ", such as"
	for _, section := range sections[:min(len(sections), suggested)] {
		advice += fmt.Sprintf("%s %q (line %d, %d words)", joint, section.title, section.line, section.words)
		joint = " and"
	}
	return advice
}
