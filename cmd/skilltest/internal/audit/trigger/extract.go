// Package trigger finds what a skill says should trigger it, and compares queries
// with that by their words. A host decides by meaning, so every result is a hint.
package trigger

import (
	"fmt"
	"strings"

	"skilltest/cmd/skilltest/internal/audit/prose"
	"skilltest/dsl/skill"
)

// Kind says how a trigger is matched.
type Kind string

const (
	Phrase    Kind = "phrase"    // words that a user would say
	Situation Kind = "situation" // a described occasion, as after "Use when"
	Pattern   Kind = "pattern"   // a regular expression
)

// Trigger is one occasion for a skill.
type Trigger struct {
	Text string `json:"text"`
	Kind Kind   `json:"kind"`
	Line int    `json:"line"`
	test func(*Query) float64
}

// maxPhraseWords is the length past which a phrase is a described occasion.
const maxPhraseWords = 14

// Of returns a skill's triggers, in written order and without repeats.
func Of(s *skill.Skill) []Trigger {
	c := collector{seen: map[string]bool{}}
	c.line = s.KeyLines["triggers"]
	c.declared(s.Frontmatter["triggers"])
	if metadata, ok := s.Frontmatter["metadata"].(map[string]any); ok {
		c.line = s.KeyLines["metadata"]
		c.declared(metadata["triggers"])
	}
	for _, key := range []string{"description", "when_to_use", "when-to-use"} {
		c.line = s.KeyLines[key]
		for _, sentence := range prose.Sentences(s.Text(key)) {
			c.described(sentence, key != "description")
		}
	}
	return c.triggers
}

type collector struct {
	triggers []Trigger
	seen     map[string]bool
	line     int
}

func (c *collector) add(text string, kind Kind) {
	if kind != Pattern {
		text = strings.Trim(strings.Join(strings.Fields(text), " "), " .,:;-*`\"'。，：；…")
	}
	if kind == Phrase && prose.CountWords(text) > maxPhraseWords {
		kind = Situation
	}
	t, usable := newTrigger(text, kind)
	if key := strings.ToLower(text); usable && !strings.Contains(text, "→") && !c.seen[key] {
		t.Line, c.seen[key] = c.line, true
		c.triggers = append(c.triggers, t)
	}
}

func (c *collector) declared(value any) {
	switch value := value.(type) {
	case nil, bool:
	case string:
		for _, item := range listItems(value) {
			c.add(item, Phrase)
		}
	case []any:
		for _, item := range value {
			if text, ok := item.(string); ok {
				c.add(text, Phrase)
			} else {
				c.declared(item)
			}
		}
	case map[string]any:
		if pattern, ok := value["pattern"].(string); ok {
			c.add(pattern, Pattern)
		}
		for _, key := range []string{"keywords", "keyword", "phrases", "phrase"} {
			c.declared(value[key])
		}
	default:
		c.add(fmt.Sprint(value), Phrase)
	}
}

func listItems(text string) []string {
	items := listBreak().Split(text, -1)
	for i, item := range items {
		item = strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(item), "or "), "and ")
		items[i] = strings.TrimSuffix(strings.TrimSuffix(item, "。"), "等")
	}
	return items
}
