package matchers

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

const (
	maxListedNames = 8
	maxNameLength  = 200 // longer names are data, and not worth a quadratic comparison
)

// Nearest returns the candidate that name most likely stands for, or "" if none is close. Letter
// case and the separators of snake_case and kebab-case cost nothing, and a transposition is one
// edit. Of equally close candidates the first wins.
func Nearest(name string, candidates []string) string {
	if len(name) > maxNameLength {
		return ""
	}
	folded := foldName(name)
	nearest, least := "", min(max(len(folded)/3, 1), 3)+1
	for _, candidate := range candidates {
		if candidate == name || len(candidate) > maxNameLength {
			continue
		}
		other := foldName(candidate)
		if abs(len(other)-len(folded)) >= least {
			continue
		}
		// A name of which nothing is left after the edits is not close, however short it is.
		if edits := editDistance(folded, other); edits < least && edits < max(len(folded), len(other)) {
			nearest, least = candidate, edits
		}
	}
	return nearest
}

// Suggest returns a hint for an unknown name: the nearest candidate, else all of them if they are
// few, else "".
func Suggest(name string, candidates []string) string {
	if nearest := Nearest(name, candidates); nearest != "" {
		return fmt.Sprintf("Did you mean %s?", quote(nearest))
	}
	if len(candidates) == 0 || len(candidates) > maxListedNames {
		return ""
	}
	var names []string
	for _, candidate := range candidates {
		if len(candidate) > maxNameLength {
			return ""
		}
		if quoted := quote(candidate); !slices.Contains(names, quoted) {
			names = append(names, quoted)
		}
	}
	last := len(names) - 1
	if last == 0 {
		return fmt.Sprintf("The only name here is %s.", names[0])
	}
	return fmt.Sprintf("The names here are %s and %s.", strings.Join(names[:last], ", "), names[last])
}

func foldName(name string) []rune {
	folded := make([]rune, 0, len(name))
	for _, r := range name {
		if r != '_' && r != '-' && r != ' ' {
			folded = append(folded, unicode.ToLower(r))
		}
	}
	return folded
}

// editDistance counts insertions, deletions, substitutions and swaps of neighbours.
func editDistance(a, b []rune) int {
	width := len(b) + 1
	rows := make([]int, 3*width)
	older, previous, current := rows[:width], rows[width:2*width], rows[2*width:]
	for j := range previous {
		previous[j] = j
	}
	for i := range a {
		current[0] = i + 1
		for j := range b {
			substitution := previous[j]
			if a[i] != b[j] {
				substitution++
			}
			current[j+1] = min(substitution, previous[j+1]+1, current[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				current[j+1] = min(current[j+1], older[j-1]+1)
			}
		}
		older, previous, current = previous, current, older
	}
	return previous[len(b)]
}

func abs(n int) int { return max(n, -n) }
