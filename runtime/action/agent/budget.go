package agent

import (
	"context"
	"fmt"
	"sync"

	"skilltest/runtime"
	"skilltest/runtime/action/agent/transcript"
)

// NoLimit stands for a limit that was not set.
const NoLimit = -1

// Budget bounds what a whole run spends, on every host. Reused trials are free.
type Budget struct {
	// BeforeFirstTrial, if set, is called once, before the first live trial starts.
	BeforeFirstTrial func()

	maxCost   float64
	maxTrials int
	// queues are here so that a host that was stopped stays so in later passes.
	queues memo[string, *queue]

	mu      sync.Mutex
	trials  int
	running int
	spent   float64
	dearest float64       // the highest cost of one run so far
	priced  bool          // some run has told its cost
	settled chan struct{} // closed and replaced as each run ends
}

// NewBudget returns a budget. Either limit may be NoLimit.
func NewBudget(maxCostUSD float64, maxTrials int) *Budget {
	return &Budget{maxCost: maxCostUSD, maxTrials: maxTrials, settled: make(chan struct{})}
}

func (b *Budget) limitsCost() bool { return b.maxCost >= 0 }

// reserve waits until a run may start, and returns what it may spend, or 0 for no limit. Follow it with settle.
// A cost is known only afterwards, so runs overlap only while the budget would cover each at the dearest price yet.
func (b *Budget) reserve(ctx context.Context, isTrial bool) (allowance float64, err error) {
	for {
		b.mu.Lock()
		allowance, mustWait, err := b.take(isTrial)
		settled := b.settled
		b.mu.Unlock()
		if !mustWait {
			return allowance, err
		}
		select {
		case <-settled:
		case <-ctx.Done():
			return 0, ctx.Err()
		}
	}
}

func (b *Budget) take(isTrial bool) (allowance float64, mustWait bool, err error) {
	const roundingError = 1e-9 // of sums such as ten times 0.1
	if isTrial && b.maxTrials >= 0 && b.trials >= b.maxTrials {
		return 0, false, runtime.Pending(fmt.Sprintf("the budget ran out: --max-trials %d", b.maxTrials))
	}
	if b.limitsCost() {
		if b.spent+roundingError >= b.maxCost {
			return 0, false, runtime.Pending(fmt.Sprintf("the budget ran out: --max-cost %g", b.maxCost))
		}
		allowance = b.maxCost - b.spent - float64(b.running)*b.dearest
		if b.running > 0 && (!b.priced || allowance < b.dearest) {
			return 0, true, nil
		}
	}
	if b.running++; isTrial {
		if b.trials++; b.trials == 1 && b.BeforeFirstTrial != nil {
			b.BeforeFirstTrial()
		}
	}
	return allowance, false, nil
}

// settle charges a run. One that broke off before it told its cost is charged the dearest price yet.
func (b *Budget) settle(run *transcript.Transcript) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case run == nil:
	case run.CostUSD != nil:
		b.spent, b.dearest = b.spent+*run.CostUSD, max(b.dearest, *run.CostUSD)
		b.priced = b.priced || run.Turns > 0
	case run.Turns > 0:
		b.spent += b.dearest
	}
	b.running--
	close(b.settled)
	b.settled = make(chan struct{})
}
