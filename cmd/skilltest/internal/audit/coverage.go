package audit

import (
	"fmt"
	"slices"
	"strings"

	"skilltest/cmd/skilltest/internal/audit/prose"
	"skilltest/cmd/skilltest/internal/audit/trigger"
	"skilltest/dsl/skill"
)

// minSharedTerms is how many words of its description make a query look meant for a skill that lists no phrases.
const minSharedTerms = 2

func (a *Skill) checkCoverage(s *skill.Skill, queries []Query) {
	for _, t := range trigger.Of(s) {
		a.Coverage.Triggers = append(a.Coverage.Triggers, CoveredTrigger{Trigger: t})
	}
	for _, query := range queries {
		a.checkQuery(s, query)
	}
	var uncovered []string
	line := 0
	for _, t := range slices.Backward(a.Coverage.Triggers) {
		if t.Cases == 0 {
			uncovered, line = append(uncovered, t.Text), t.Line
		}
	}
	if slices.Reverse(uncovered); len(queries) > 0 && len(uncovered) > 0 {
		a.note(Hint, "uncovered-trigger", line, "no case covers %s", quoteAll(uncovered))
	}
}

func (a *Skill) checkQuery(s *skill.Skill, query Query) {
	words := trigger.NewQuery(query.Text)
	matches, hasPhrases := []string{}, false
	for i := range a.Coverage.Triggers {
		t := &a.Coverage.Triggers[i]
		hasPhrases = hasPhrases || t.Kind != trigger.Situation
		// A near miss is the point of a should-not case, so only a whole trigger counts against it.
		if query.Should && t.Matches(words) {
			t.Cases++
			matches = append(matches, t.Text)
		} else if !query.Should && t.MatchesFully(words) {
			matches = append(matches, t.Text)
		}
	}
	a.Coverage.Queries = append(a.Coverage.Queries, MatchedQuery{query, matches})
	switch {
	case !query.Should && len(matches) > 0:
		a.noteIn(query.File, Hint, "unwanted-match", query.Line, "%q should not trigger the skill, but matches %s", abridge(query.Text), quoteAll(matches))
	case !query.Should, len(matches) > 0:
	case len(s.Name) > 2 && prose.HasWord(query.Text, s.Name):
	case !hasPhrases && words.SharedTerms(s.Description) >= minSharedTerms:
	default:
		a.noteIn(query.File, Hint, "unmatched-query", query.Line, "%q should trigger the skill, but matches no trigger", abridge(query.Text))
	}
}

func abridge(text string) string {
	const limit = 100
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit]) + "…"
	}
	return text
}

func quoteAll(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = fmt.Sprintf("%q", text)
	}
	return strings.Join(quoted, ", ")
}

// collisions leaves out second skills of a name, which are one skill kept for several hosts.
func collisions(skills []*Skill) []Collision {
	triggers := make([][]trigger.Trigger, len(skills))
	named := map[string]bool{}
	for i, s := range skills {
		for _, t := range s.Coverage.Triggers {
			if !named[s.Name] {
				triggers[i] = append(triggers[i], t.Trigger)
			}
		}
		named[s.Name] = true
	}
	all := []Collision{}
	for _, group := range trigger.Collisions(triggers) {
		collision := Collision{Trigger: group[0].Trigger.Text}
		for _, claim := range group {
			s := skills[claim.Skill]
			collision.Skills = append(collision.Skills, Claim{s.Name, claim.Trigger.Text, s.File, claim.Trigger.Line})
		}
		all = append(all, collision)
	}
	return all
}
