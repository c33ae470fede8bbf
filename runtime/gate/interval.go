package gate

import (
	"math"

	"skilltest/runtime/result"
)

const (
	z95 = 1.959963984540054
	// mostTrials is where advice to run more trials stops being of use.
	mostTrials = 100_000
)

// wilson is the score interval, which stays honest for few cases and for rates near 0 or 1.
func wilson(t tally) result.Interval {
	n, p := float64(t.counted()), t.rate()
	centre := p + z95*z95/(2*n)
	spread := z95 * math.Sqrt(p*(1-p)/n+z95*z95/(4*n*n))
	scale := 1 + z95*z95/n
	interval := result.Interval{Low: (centre - spread) / scale, High: (centre + spread) / scale}
	if t.passed == 0 {
		interval.Low = 0
	}
	if t.failed == 0 {
		interval.High = 1
	}
	return interval
}

func rateOf(t tally) *result.Rate {
	if t.counted() == 0 {
		return nil
	}
	return &result.Rate{Count: t.passed, Of: t.counted(), Value: t.rate(), Interval: wilson(t)}
}

// uncertainty treats only agent cases as samples: the others would end the same way again.
func uncertainty(g *result.Group, all tally, agents []*result.Case) (*result.Interval, *result.Noise) {
	noisy := tallyOf(agents)
	if noisy.counted() == 0 {
		return nil, nil
	}
	fixed, sampled, n := float64(all.passed-noisy.passed), float64(noisy.counted()), float64(all.counted())
	own := wilson(noisy)
	interval := &result.Interval{Low: (fixed + sampled*own.Low) / n, High: (fixed + sampled*own.High) / n}
	if !gated(g) {
		return interval, nil
	}
	thresholds := []float64{g.Gate.Green, g.Gate.Yellow}
	if g.Gate.Allow == result.Yellow {
		thresholds = []float64{g.Gate.Yellow, g.Gate.Green}
	}
	for _, threshold := range thresholds { // the one that decides the exit code comes first
		if interval.Low < threshold && threshold < interval.High {
			needed := casesToSettle(noisy.rate(), (threshold*n-fixed)/sampled)
			noise := &result.Noise{Threshold: threshold}
			if trials := math.Ceil(needed * trialsPerCase(agents)); trials <= mostTrials {
				noise.Trials = int(trials)
			}
			return interval, noise
		}
	}
	return interval, nil
}

// casesToSettle solves for the sample at which the score interval of rate ends at threshold.
func casesToSettle(rate, threshold float64) float64 {
	gap := rate - threshold
	return math.Ceil(z95 * z95 * threshold * (1 - threshold) / (gap * gap))
}

func trialsPerCase(agents []*result.Case) float64 {
	trials := 0
	for _, c := range agents {
		trials += max(1, len(c.Agent.Trials))
	}
	return float64(trials) / float64(len(agents))
}
