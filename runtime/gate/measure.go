package gate

import (
	"math"
	"slices"

	"skilltest/runtime/result"
)

// measure fills in a group's figures.
func measure(g *result.Group, cases []*result.Case) {
	g.Counts, g.PassRate = countsOf(cases), nil
	if t := tallyOf(cases); t.counted() > 0 {
		g.PassRate = new(t.rate())
	}
	measureTime(g, filter(cases, ran))
	g.Usage = result.Usage{}
	agents := filter(cases, isAgent)
	for _, c := range agents {
		g.Usage = g.Add(c.Agent.Usage)
	}
	g.Interval, g.Noise = uncertainty(g, tallyOf(cases), agents)
	g.Triggers = triggersOf(agents)
	g.Ablation = ablationOf(agents)
}

func isAgent(c *result.Case) bool { return c.Details().Agent != nil }

func measureTime(g *result.Group, cases []*result.Case) {
	g.MeanMS, g.SlowestMS, g.Slowest, g.P95MS = 0, 0, "", 0
	if len(cases) == 0 {
		return
	}
	times := make([]float64, len(cases))
	for i, c := range cases {
		times[i] = timeOf(c)
		if times[i] > g.SlowestMS {
			g.SlowestMS, g.Slowest = times[i], c.Name
		}
	}
	g.MeanMS = totalTime(cases) / float64(len(cases))
	slices.Sort(times)
	g.P95MS = times[(95*len(times)+99)/100-1] // nearest rank
}

// timeOf gives an agent case the time of its slowest trial, which stays the
// same when the trials come from the cache.
func timeOf(c *result.Case) float64 {
	var slowest float64
	if isAgent(c) {
		for _, trial := range c.Agent.Trials {
			slowest = max(slowest, trial.DurationMS)
		}
	}
	if slowest == 0 {
		return c.DurationMS
	}
	return slowest
}

func totalTime(cases []*result.Case) float64 {
	var total float64
	for _, c := range cases {
		total += timeOf(c)
	}
	return total
}

// meter reads one figure of a usage, or nil.
type meter func(result.Usage) *float64

func costOf(u result.Usage) *float64 { return u.CostUSD }

func tokensOf(u result.Usage) *float64 {
	if u.Tokens == nil {
		return nil
	}
	return new(float64(*u.Tokens))
}

// total sums a figure over agent cases. If a trial did not report it, the sum
// would be too low, and the case of that trial is returned instead.
func (read meter) total(cases []*result.Case) (sum float64, silent *result.Case) {
	for _, c := range filter(cases, isAgent) {
		if slices.ContainsFunc(c.Agent.Trials, func(t result.Trial) bool { return read(t.Usage) == nil }) {
			return 0, c
		}
		if amount := read(c.Agent.Usage); amount != nil {
			sum += *amount
		}
	}
	return withoutDust(sum), nil
}

// withoutDust undoes the error of adding binary fractions, so that 0.1 + 0.2 dollars meet a limit of 0.3.
func withoutDust(amount float64) float64 { return math.Round(amount*1e12) / 1e12 }
