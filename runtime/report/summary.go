package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"skilltest/runtime/result"
)

// groupSummary is a group's figures in words, the same in every report.
type groupSummary struct {
	Verdict result.Verdict `json:"verdict"`
	Name    string         `json:"name"`
	Rate    string         `json:"rate"`
	Gate    string         `json:"gate"`
	Counts  string         `json:"counts"`
	Times   string         `json:"times"`
	Usage   string         `json:"usage"`
	Reasons []string       `json:"reasons"`
	Facts   []string       `json:"facts"`
	group   *result.Group
}

func summarize(g *result.Group) groupSummary {
	summary := groupSummary{
		group:   g,
		Verdict: g.Verdict,
		Name:    cellText(groupName(g)) + when(g.Partial, " (partial)"),
		Counts:  counts(g.Counts),
		Usage:   usage(g.Usage),
		Reasons: visibleEach(g.Reasons),
		Facts:   visibleEach(groupFacts(g)),
	}
	var thresholds []float64
	if g.Gate != nil && !g.Partial {
		thresholds = []float64{g.Gate.Green, g.Gate.Yellow}
		if g.PassRate != nil { // alone, it would be taken for a rate
			summary.Gate = "green ≥ " + threshold(g.Gate.Green)
		}
	}
	if g.PassRate != nil {
		summary.Rate = percent(*g.PassRate, thresholds...)
	}
	if g.Slowest != "" {
		summary.Times = fmt.Sprintf("mean %s, slowest %s (%s)", Duration(g.MeanMS), Duration(g.SlowestMS), shorten(cellText(g.Slowest), 32))
	}
	return summary
}

func groupName(g *result.Group) string {
	return cmp.Or(g.Name, g.ID) + when(g.Host != "", " @"+g.Host)
}

func groupFacts(g *result.Group) []string {
	facts := []string{certainty(g), when(len(g.Missing) > 0 && len(g.Reasons) == 0, "not connected: "+listed(g.Missing))}
	if t := g.Triggers; t != nil {
		if t.Precision != nil {
			facts = append(facts, "trigger precision "+share(t.Precision))
		}
		if t.Recall != nil {
			facts = append(facts, "trigger recall "+share(t.Recall))
		}
	}
	if g.Ablation != nil {
		facts = append(facts, ablationFacts(g.Ablation)...)
	}
	if g.Change != nil && g.Change.PassRate != nil && g.Change.PassRate.Delta != 0 {
		facts = append(facts, "against the baseline "+rateShift(g.Change.PassRate)+when(g.Change.Partial, ", on the cases judged in both"))
	}
	return slices.DeleteFunc(facts, func(fact string) bool { return fact == "" })
}

// certainty says how far a pass rate that rests on agent trials can be trusted.
func certainty(g *result.Group) string {
	if g.Interval == nil {
		return ""
	}
	text := "95% interval " + interval(*g.Interval)
	if g.Noise == nil {
		return text
	}
	text += ": within noise of the " + threshold(g.Noise.Threshold) + " threshold"
	if g.Noise.Trials == 0 {
		return text + ", too close for more trials to settle"
	}
	return text + "; about " + Plural(g.Noise.Trials, "trial") + " would settle it"
}

func ablationFacts(a *result.Ablation) []string {
	facts := []string{"ablation: no case was judged both with and without the skill"}
	if a.With != nil && a.Without != nil {
		facts = []string{"skill lift " + points(a.Lift) + ": " + share(a.With) + " with it, " + share(a.Without) + " without"}
	}
	var extraTokens, extraCost string
	if n := a.Extra.Tokens; n != nil {
		extraTokens = signed(float64(*n), tokens(new(max(*n, -*n))))
	}
	if usd := a.Extra.CostUSD; usd != nil {
		extraCost = signed(*usd, cost(new(math.Abs(*usd))))
	}
	extra := joinPresent(", ", extraTokens, extraCost)
	return append(facts,
		when(extra != "", "the skill's extra cost, for one trial of each case: "+extra),
		when(len(a.ProveNothing) > 0, "pass without the skill, and so prove nothing: "+listed(a.ProveNothing)),
		when(len(a.Unjudged) > 0, "left out of the ablation: "+listed(a.Unjudged)))
}

// runSummary is what follows the verdict of the whole run.
func runSummary(doc *result.Document) string {
	var total result.Usage
	for _, g := range doc.Groups {
		total = total.Add(g.Usage)
	}
	var shard string
	if doc.Shard != nil {
		shard = fmt.Sprintf("shard %d/%d", doc.Shard.Index, doc.Shard.Total)
	}
	cases := cmp.Or(counts(doc.Counts), "no cases") + " in " + Duration(doc.DurationMS)
	return joinPresent(" · ", cases, usage(total), shard, when(doc.Partial, "partial"), when(doc.Interrupted, "interrupted"))
}

// runNotes are the document's notes, and where its agent trials came from.
func runNotes(doc *result.Document) []string {
	notes := slices.Clone(doc.Notes)
	if sources, labels := trialSources(doc.Cases); sources != "" {
		notes = append(notes, "trials: "+sources)
		notes = append(notes, labels...)
	}
	return notes
}

// rejected says whether a group's verdict stops a release.
func rejected(g *result.Group) bool {
	allowed := g.Verdict == result.Yellow && g.Gate != nil && g.Gate.Allow == result.Yellow
	return !allowed && g.Verdict != result.Green && g.Verdict != result.Skipped
}

// runFault is why the run is not accepted, where no group's verdict says so. Otherwise it is empty.
func runFault(doc *result.Document) string {
	switch {
	case doc.Error != "":
		return doc.Error
	case doc.Interrupted:
		return "the run was interrupted"
	case doc.Verdict != result.Red && doc.Verdict != result.Incomplete:
		return ""
	case len(doc.Reasons) > 0:
		return strings.Join(doc.Reasons, "; ")
	}
	return when(!slices.ContainsFunc(doc.Groups, rejected), "the run is "+string(doc.Verdict))
}

// groupFault says why a group was rejected.
func groupFault(g *result.Group) string {
	return joinPresent(": ", groupName(g)+" is "+string(g.Verdict), strings.Join(g.Reasons, "; "))
}

func title(doc *result.Document) string {
	return "skilltest: " + strings.ToUpper(cmp.Or(string(doc.Verdict), "error"))
}

// worstFirst orders groups for reports that may not show them all.
func worstFirst(groups []groupSummary) {
	order := []result.Verdict{result.Red, result.Incomplete, result.Yellow, result.Green, result.Skipped}
	slices.SortStableFunc(groups, func(a, b groupSummary) int {
		return slices.Index(order, a.Verdict) - slices.Index(order, b.Verdict)
	})
}
