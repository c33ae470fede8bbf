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

const (
	maxPhraseWords = 14

	listCues prose.Cues = "triggers:|trigger:|triggers on:|trigger on:|triggers include|trigger terms|trigger words|trigger phrases|trigger keywords|keywords:|" +
		"触发词|触发关键词|触发短语|触发语：|关键词：|关键词:|触发：|触发:"
	whenCues prose.Cues = "when|whenever|any time|anytime|use if|use for|use on|use it for|use this for|use this skill for|use this skill if|used for|use to|use before|use after|" +
		"use during|use this before|use this after|invoke for|invoke to|triggers on|triggers for|trigger on|trigger for|trigger if|triggered by|activates on|activates for|applies to|" +
		"当用户|当你|当需要|当要|当遇到|用户提到|用户需要|用户想|用户要|适用于|适用场景|使用场景|触发场景|触发条件|触发时机|场景包括|用于|适合"
	// looseWhenCues show that a description says when, without marking where the occasion starts.
	looseWhenCues prose.Cues = "trigger*|given a|use immediately|use proactively|use it|use this|skill before|skill after|在用户|如果用户|用户说|" +
		"use at|use as|use in|use with|use only|use whenever|if the user|if you|if a user|for use|useful for|ideal for|" +
		"should be used|时使用|时触发|时调用|时启用|时激活|时，|时,|场景|触发"
	exclusionCues prose.Cues = "not for|not use|not be used|don't use|never use|not trigger|don't trigger|not apply|not intended|not when|skip when|skip for|skip if|" +
		"不适用|不适合|不用于|不要用|不要使用|不触发|不要触发|不应触发|不负责|请勿|勿用"
	speechCues prose.Cues = "say*|ask*|mention*|phrase*|request*|like|such as|e.g.|说|提到|问|输入|例如|比如"
)

var (
	quoted      = prose.Pattern(`"([^"\n]+)"|“([^”]+)”|「([^」]+)」|『([^』]+)』|‘([^’]+)’|(?:^|[\s(:,;，、：\p{Han}])'([^'\s](?:[^']|\b'\b)*)'\B`)
	aside       = prose.Pattern(`\([^()]*\)|（[^（）]*）`)
	listBreak   = prose.Pattern(`[,;，、；|\n]| / `)
	clauseBreak = prose.Pattern(`[,;，、；：—]|: | - |\n\s*[-*] |\bor\b|或者|或`)
	clauseHead  = prose.Pattern(`^(?:and |when |(?:the )?users? (?:\w+ly )?(?:asks|wants|needs|mentions|says|requests)(?: to| about| for)? |并且?|也?适?用于|用户|明确|希望|需要|想要|提到|要求)+`)
	chineseTail = prose.Pattern(`的?(?:时候|时|等场景|场景|等)(?:[^时]{0,4}(?:使用|触发|调用|启用|激活).*)?$`)
)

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

func (c *collector) described(sentence string, isWhen bool) {
	sentence = withoutExclusion(sentence)
	listStart, listEnd := listCues.Find(sentence)
	_, whenEnd := whenCues.Find(sentence)
	if listStart >= 0 && !whenCues.In(sentence[listEnd:]) {
		c.described(sentence[:listStart], isWhen)
		c.labelledList(sentence[listEnd:])
		return
	}
	occasion := isWhen || whenEnd > 0
	if occasion || speechCues.In(sentence) || looseWhenCues.In(sentence) {
		sentence = sentence[:whenEnd] + c.quotes(sentence[whenEnd:])
	}
	if occasion {
		for _, clause := range clauses(sentence[whenEnd:]) {
			c.add(clause, Situation)
		}
	}
}

func (c *collector) labelledList(text string) {
	if label, rest, found := strings.Cut(strings.Replace(text, "：", ":", 1), ":"); found && prose.CountWords(label) < 4 && !quoted().MatchString(label) {
		text = rest
	}
	rest := c.quotes(text)
	for _, item := range listItems(aside().ReplaceAllString(rest, "")) {
		// Between quoted phrases stand words such as "or".
		if rest == text || len(terms(item)) > 0 {
			c.add(item, Phrase)
		}
	}
}

// quotes collects the quoted phrases and returns the text between them.
func (c *collector) quotes(text string) string {
	var rest strings.Builder
	from := 0
	for _, at := range quoted().FindAllStringSubmatchIndex(text, -1) {
		for i := 2; i < len(at); i += 2 {
			if at[i] >= 0 {
				for phrase := range strings.SplitSeq(text[at[i]:at[i+1]], " / ") {
					c.add(phrase, Phrase)
				}
			}
		}
		rest.WriteString(text[from:at[0]] + ",")
		from = at[1]
	}
	return rest.String() + text[from:]
}

func clauses(text string) []string {
	parts := clauseBreak().Split(aside().ReplaceAllString(text, ""), -1)
	for i, part := range parts {
		part = clauseHead().ReplaceAllString(strings.Trim(part, " \n.。"), "")
		parts[i] = chineseTail().ReplaceAllString(part, "")
	}
	return parts
}

// withoutExclusion drops what a sentence says the skill is not for.
func withoutExclusion(sentence string) string {
	if start, _ := exclusionCues.Find(sentence); start >= 0 {
		return sentence[:start]
	}
	return sentence
}
