package secret

import (
	"strconv"
	"strings"
)

// Aliases gives a masked form to each ID that holds a secret, and keeps the IDs of a list distinct.
// Where several read alike around the mask, the second becomes key[***#2]. That number depends
// on the list alone, so shards that know different secrets never give two cases one ID.
func (m *Masker) Aliases(lists ...[]string) map[string]string {
	aliases := map[string]string{}
	for _, ids := range lists {
		masked, stencils := map[string]string{}, Stencils{}
		for _, id := range ids {
			if shown := m.Mask(id); shown != id {
				masked[id] = shown
				stencils.Add(shown)
			}
		}
		if len(masked) > 0 {
			number(ids, masked, stencils, aliases)
		}
	}
	return aliases
}

func number(ids []string, masked map[string]string, stencils Stencils, aliases map[string]string) {
	seen, counts := map[string]bool{}, map[stencil]int{}
	for _, id := range ids {
		if seen[id] {
			continue
		}
		seen[id] = true
		for _, s := range stencils.fitting(id) {
			counts[s]++
		}
		shown, isMasked := masked[id]
		if !isMasked {
			continue
		}
		if s := stencilOf(shown); counts[s] > 1 {
			shown = strings.TrimSuffix(shown, s.after) + "#" + strconv.Itoa(counts[s]) + s.after
		}
		aliases[id] = shown
	}
}

// Unnumbered takes the number out of an alias, which leaves what Mask gives.
func Unnumbered(alias string) string {
	before, after := cutLastMark(alias)
	if digits, isNumbered := strings.CutPrefix(after, "#"); isNumbered {
		return before + Mark + strings.TrimLeft(digits, "0123456789")
	}
	return alias
}

func cutLastMark(text string) (before, after string) {
	at := strings.LastIndex(text, Mark)
	if at < 0 {
		return text, ""
	}
	return text[:at], text[at+len(Mark):]
}

// stencil is what a masked ID shows before its first mask and after its last.
type stencil struct{ before, after string }

func stencilOf(masked string) stencil {
	before, _, _ := strings.Cut(masked, Mark)
	_, after := cutLastMark(masked)
	return stencil{before, after}
}

// Stencils recognises IDs from their masked forms, without knowing the secrets. They
// are kept by the lengths of their two ends, so that an ID is not tried against each.
type Stencils map[[2]int]map[stencil]bool

// Add takes an ID as a report or a stored file gives it. One without a mask is ignored.
func (all Stencils) Add(alias string) {
	if !strings.Contains(alias, Mark) {
		return
	}
	s := stencilOf(Unnumbered(alias))
	lengths := [2]int{len(s.before), len(s.after)}
	if all[lengths] == nil {
		all[lengths] = map[stencil]bool{}
	}
	all[lengths][s] = true
}

// Fit reports whether an ID that was added may stand for this one.
func (all Stencils) Fit(id string) bool { return len(all.fitting(id)) > 0 }

func (all Stencils) fitting(id string) (found []stencil) {
	for lengths, stencils := range all {
		if lengths[0]+lengths[1] >= len(id) {
			continue
		}
		if s := (stencil{id[:lengths[0]], id[len(id)-lengths[1]:]}); stencils[s] {
			found = append(found, s)
		}
	}
	return found
}
