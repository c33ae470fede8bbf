package trigger

import (
	"slices"
	"strings"
)

// Claim is a trigger of the skill at an index of the caller's list.
type Claim struct {
	Skill   int
	Trigger Trigger
}

// minParts keeps a lone word from colliding with every longer phrase that has it.
const minParts = 2

// Collisions groups the triggers of different skills that one query would match
// word for word: a phrase, with the same phrase or a longer one that contains it.
// It looks up each phrase's parts, so the cost is linear in the number of skills.
func Collisions(skills [][]Trigger) [][]Claim {
	var groups [][]Claim
	byPhrase := map[string]int{}
	eachClaim(skills, func(claim Claim, parts []string) {
		key := strings.Join(parts, " ")
		if _, known := byPhrase[key]; !known {
			byPhrase[key], groups = len(groups), append(groups, nil)
		}
		groups[byPhrase[key]] = append(groups[byPhrase[key]], claim)
	})
	eachClaim(skills, func(claim Claim, parts []string) {
		if claim.Trigger.Kind != Phrase {
			return
		}
		for size := minParts; size < min(len(parts), maxPhraseWords); size++ {
			for start := 0; start+size <= len(parts); start++ {
				if at, known := byPhrase[strings.Join(parts[start:start+size], " ")]; known && groups[at][0].Trigger.Kind == Phrase {
					groups[at] = append(groups[at], claim)
				}
			}
		}
	})
	for i, group := range groups {
		groups[i] = onePerSkill(group)
	}
	return slices.DeleteFunc(groups, func(group []Claim) bool { return len(group) < 2 })
}

func eachClaim(skills [][]Trigger, visit func(Claim, []string)) {
	for index, triggers := range skills {
		for _, t := range triggers {
			if t.Kind != Situation || len(terms(t.Text)) >= minParts {
				visit(Claim{index, t}, parts(t.Text))
			}
		}
	}
}

// parts splits text into stems and single Chinese characters. A slash command is one part.
func parts(text string) []string {
	if strings.HasPrefix(text, "/") {
		return []string{strings.ToLower(text)}
	}
	var all []string
	for _, token := range tokens(text) {
		if isUnspaced(token) {
			all = append(all, strings.Split(token, "")...)
		} else {
			all = append(all, stem(token))
		}
	}
	return all
}

func onePerSkill(group []Claim) []Claim {
	seen := map[int]bool{}
	return slices.DeleteFunc(group, func(claim Claim) bool {
		repeated := seen[claim.Skill]
		seen[claim.Skill] = true
		return repeated
	})
}
