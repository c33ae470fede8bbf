package trigger

import (
	"strings"

	"skilltest/cmd/skilltest/internal/audit/prose"
)

// SaysWhen reports whether a description names an occasion for its skill.
func SaysWhen(description string) bool {
	for _, sentence := range prose.Sentences(description) {
		if (whenCues + "|" + listCues + "|" + looseWhenCues).In(withoutExclusion(sentence)) {
			return true
		}
	}
	return false
}

const (
	// openingCues start a sentence that is about when, and only that.
	openingCues prose.Cues = "use when|use whenever|use if|use this when|use this skill when|use this skill whenever|this skill should be used when|when|" +
		"trigger when|triggers when|triggers on|invoke when|activate when|当用户|当需要|当你|" + listCues
	// turnCues go on from the occasion to what the skill then does.
	turnCues prose.Cues = " - |—|–|;|；|this skill|to help|it will|时使用，|时触发，|时，|时,"
	// minWhatTerms is the fewest telling words that can say what a skill does.
	minWhatTerms = 2
	// detailedTerms is the length at which occasions alone show what it does.
	detailedTerms = 14
)

// SaysWhat reports whether a description says what its skill does, beside when to use it.
func SaysWhat(description string) bool {
	count := 0
	for _, sentence := range prose.Sentences(description) {
		sentence = withoutExclusion(sentence)
		if start, end := openingCues.Find(sentence); start == 0 {
			_, turn := turnCues.Find(sentence[end:])
			if turn == 0 {
				continue
			}
			sentence = sentence[end+turn:]
		}
		count += len(terms(strings.TrimSpace(sentence)))
	}
	return count >= minWhatTerms || len(terms(description)) >= detailedTerms && !strings.ContainsFunc(description, prose.IsUnspaced)
}
