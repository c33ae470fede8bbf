package report

import (
	"strings"

	"skilltest/runtime/result"
)

// problem is a case that needs explaining, with the cases that the same explanation covers.
type problem struct {
	*result.Case
	alike   []*result.Case // ended in just the same way
	blocked []*result.Case // did not run because of it, or of one alike
}

// isProblem tells a case that needs explaining from one that passed cleanly or was left out on purpose.
func isProblem(c *result.Case) bool {
	switch c.Status {
	case result.Pass:
		return c.Degraded
	case result.Skip:
		return c.CountsAs != ""
	}
	return true
}

// excused says whether a case failed without counting against its group.
func excused(c *result.Case) bool { return c.Status == result.Fail && c.Optional && !c.Critical }

// findProblems folds the cases that need explaining, in written order. With
// foldFailures unset only errors and cases that never ran are folded.
func findProblems(cases []*result.Case, foldFailures bool) []*problem {
	causes := newCauses(cases)
	var problems []*problem
	bySignature := map[string]*problem{}
	byCase := map[*result.Case]*problem{}
	var blocked []*result.Case
	for _, c := range cases {
		if !isProblem(c) && c.Details().BlockedBy == "" {
			continue
		}
		if causes.root(c) != c {
			blocked = append(blocked, c)
			continue
		}
		key := signature(c, foldFailures)
		found := bySignature[key]
		if found == nil {
			found = &problem{Case: c}
			bySignature[key] = found
			problems = append(problems, found)
		} else {
			found.alike = append(found.alike, c)
		}
		byCase[c] = found
	}
	for _, c := range blocked {
		cause := byCase[causes.root(c)]
		cause.blocked = append(cause.blocked, c)
	}
	return problems
}

// signature is equal for cases that one explanation serves.
func signature(c *result.Case, foldFailures bool) string {
	judged := c.Status == result.Fail || c.Status == result.Pass
	// Agents that miss the same check still have different transcripts to read.
	if judged && (!foldFailures || c.Details().Agent != nil) {
		return c.ID
	}
	parts := []string{string(c.Status), when(c.Optional, "optional"), c.Reason}
	for _, f := range c.Failures {
		parts = append(parts, f.Message, f.Diff, when(judged, location(f.Position)))
		for _, operand := range f.Operands {
			parts = append(parts, operand.Value)
		}
	}
	return strings.Join(parts, "\x00")
}

// causes follows chains of blocked cases back to the problem that began them.
type causes struct {
	byID  map[string]*result.Case
	roots map[*result.Case]*result.Case
}

func newCauses(cases []*result.Case) causes {
	byID := map[string]*result.Case{}
	for _, c := range cases {
		if isProblem(c) || c.Details().BlockedBy != "" {
			byID[c.ID] = c
		}
	}
	return causes{byID: byID, roots: map[*result.Case]*result.Case{}}
}

// root is c itself unless another problem blocked it. A loop, which only an
// edited document can hold, ends where it closes.
func (k causes) root(c *result.Case) *result.Case {
	var chain []*result.Case
	for k.roots[c] == nil {
		k.roots[c] = c
		if blocker := k.byID[c.Details().BlockedBy]; blocker != nil {
			chain = append(chain, c)
			c = blocker
		}
	}
	root := k.roots[c]
	for _, link := range chain {
		k.roots[link] = root
	}
	return root
}

// headline says in one line why a case did not pass.
func headline(c *result.Case) string {
	if len(c.Failures) > 0 && (c.Reason == "" || c.Status == result.Fail) {
		return firstLine(c.Failures[0].Message)
	}
	return firstLine(c.Reason)
}

// caseName is a case's name with its host, where a matrix runs it on several.
func caseName(c *result.Case) string {
	if name, ok := strings.CutPrefix(c.ID, c.File+":"); ok && strings.HasPrefix(name, c.Name+"@") {
		return name
	}
	return c.Name
}
