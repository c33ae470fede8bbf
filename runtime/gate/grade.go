// Package gate turns case results into verdicts, and compares and merges runs. It does no I/O.
package gate

import (
	"slices"

	"skilltest/matchers"
	"skilltest/runtime/result"
)

// Exit codes of a run.
const (
	ExitOK          = 0
	ExitMissed      = 1
	ExitUsage       = 2
	ExitIncomplete  = 3
	ExitInterrupted = 130
)

// Grade fills in the figures and verdicts of a document from its cases and
// gates, and from what Compare found. Grading again changes nothing.
func Grade(doc *result.Document) {
	doc.Counts, doc.Reasons = countsOf(doc.Cases), nil
	members := byGroup(doc.Cases)
	var compiler matchers.Compiler
	for _, g := range doc.Groups {
		cases := members[g.ID]
		measure(g, cases)
		judge(g, cases, &compiler)
		if doc.Interrupted && g.Counts.Skip > 0 && !missed(g) {
			g.Verdict = result.Incomplete
			g.Reasons = append(g.Reasons, "the run was interrupted")
		}
	}
	doc.Verdict = runVerdict(doc.Groups)
	switch {
	case slices.ContainsFunc(doc.Groups, missed):
	case doc.Interrupted:
		doc.Verdict, doc.Reasons = result.Incomplete, []string{"the run was interrupted"}
	case len(doc.Cases) == 0 && (doc.Shard != nil || doc.Changed != ""):
		doc.Verdict, doc.Reasons = result.Skipped, []string{"nothing to run"}
	case doc.Verdict != result.Incomplete && tallyOf(doc.Cases).counted() == 0:
		doc.Verdict, doc.Reasons = result.Incomplete, []string{"no case counted towards a pass rate"}
	}
}

// runVerdict is that of the worst group. A gate that is known to be missed is
// worse than an open question, which is worse than a yellow that is allowed.
func runVerdict(groups []*result.Group) result.Verdict {
	deciding := filter(groups, missed)
	if len(deciding) == 0 {
		deciding = groups
	}
	for _, verdict := range []result.Verdict{result.Red, result.Incomplete, result.Yellow} {
		if slices.ContainsFunc(deciding, func(g *result.Group) bool { return g.Verdict == verdict }) {
			return verdict
		}
	}
	return result.Green
}

func missed(g *result.Group) bool {
	return g.Verdict == result.Red || g.Verdict == result.Yellow && (g.Gate == nil || g.Gate.Allow != result.Yellow)
}

// ExitCode returns the exit code for a graded document.
func ExitCode(doc *result.Document) int {
	switch {
	case doc.Interrupted:
		return ExitInterrupted
	case doc.Error != "":
		return ExitUsage
	case slices.ContainsFunc(doc.Groups, missed):
		return ExitMissed
	case slices.Contains([]result.Verdict{result.Green, result.Yellow, result.Skipped}, doc.Verdict):
		return ExitOK
	}
	return ExitIncomplete
}

// ExitCodeUngated is ExitCode for a shard, whose gates are left to a merge. No merge can judge a case that is open.
func ExitCodeUngated(doc *result.Document) int {
	switch {
	case doc.Interrupted:
		return ExitInterrupted
	case slices.ContainsFunc(doc.Cases, open):
		return ExitIncomplete
	}
	return ExitOK
}

func countsOf(cases []*result.Case) result.Counts {
	var counts result.Counts
	for _, c := range cases {
		counts.Add(c.Status)
	}
	return counts
}
