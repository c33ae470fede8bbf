package trigger

import (
	"strings"

	"skilltest/cmd/skilltest/internal/audit/prose"
)

const (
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
	// wordInShi ends in a 时 that belongs to a word (过时, 超时) and does not mean "when".
	wordInShi   = prose.Pattern(`[过实及超小临耗定]时$`)
	chineseTail = prose.Pattern(`的?(?:时候|时|等场景|场景|等)(?:[^时]{0,4}(?:使用|触发|调用|启用|激活).*)?$`)
)

// described takes triggers from a sentence: a labelled list, quoted phrases, or the clauses after "when".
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
		if parts[i] = part; !wordInShi().MatchString(part) {
			parts[i] = chineseTail().ReplaceAllString(part, "")
		}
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
