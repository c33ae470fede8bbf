package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"skilltest/runtime"
	"skilltest/runtime/action/agent/host"
	"skilltest/runtime/action/agent/transcript"
)

const (
	// defaultParallel suits both an account's rate limit and programs that take 600 MB each.
	defaultParallel = 4
	firstWait       = time.Second
	waitGrowth      = 3
	maxWaiting      = 2 * time.Minute
)

// queue is the way to one host.
type queue struct {
	slots   chan struct{} // nil for no limit
	stopped atomic.Pointer[error]
}

func (a *Action) queueOf(h *hostChoice) *queue {
	parallel := h.block.Int("parallel")
	if h.Kind.IsAgentProgram() {
		parallel = cmp.Or(parallel, defaultParallel)
	}
	// Specs that each declare the same host share an account, and so a queue.
	return a.options.Budget.queues.get(digest(h.Name, h.Kind.Name, h.Model, h.Command, h.Env, parallel), func() *queue {
		if parallel == 0 {
			return &queue{}
		}
		return &queue{slots: make(chan struct{}, parallel)}
	})
}

func enter(ctx context.Context, slots chan struct{}) error {
	if slots == nil {
		return nil
	}
	select {
	case slots <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func leave(slots chan struct{}) {
	if slots != nil {
		<-slots
	}
}

// stop makes every later run on the host fail at once.
func (q *queue) stop(err error) error {
	later := fmt.Errorf("not run: %w", err)
	q.stopped.CompareAndSwap(nil, &later)
	return err
}

func (q *queue) check() error {
	if err := q.stopped.Load(); err != nil {
		return *err
	}
	return nil
}

// purpose says what a conversation is for.
type purpose uint8

const (
	aTrial            purpose = iota
	aTrialWithEffects         // whose calls still count, or leave a mark, if it is thrown away
	aVerdict
)

// conversation is one run of a host. It may spend maxCost, unless that is 0.
type conversation func(ctx context.Context, maxCost float64) (*transcript.Transcript, error)

// converse has a conversation when the host has room and the budget allows, and waits out a rate limit.
func (a *Action) converse(ctx context.Context, h *hostChoice, timeout time.Duration, purpose purpose, run conversation) error {
	q, budget := a.queueOf(h), a.options.Budget
	if budget.limitsCost() && h.hasNoCost() {
		return costUnknown(h)
	}
	if err := enter(ctx, q.slots); err != nil {
		return err
	}
	defer leave(q.slots)
	for wait, waited := firstWait, time.Duration(0); ; wait, waited = wait*waitGrowth, waited+wait {
		if err := q.check(); err != nil {
			return err
		}
		allowance, err := budget.reserve(ctx, purpose != aVerdict && waited == 0)
		if err != nil {
			return err
		}
		got, err := q.runWithin(ctx, h, timeout, allowance, run)
		budget.settle(got)
		fault, isFault := errors.AsType[*host.Fault](err)
		switch {
		case !isFault || !fault.RateLimited():
			return err
		case purpose == aTrialWithEffects && len(got.Tools()) > 0:
			return err
		case waited+wait > min(maxWaiting, timeout):
			return q.stop(fmt.Errorf("host %q is still rate-limited after %s of waiting: %s", h.Name, waited, fault.Message))
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// runWithin runs once, and stops the host if another run could only go the same way.
func (q *queue) runWithin(ctx context.Context, h *hostChoice, timeout time.Duration, allowance float64, run conversation) (*transcript.Transcript, error) {
	if err := q.check(); err != nil {
		return nil, err // it was stopped while this run waited for the budget
	}
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	got, err := run(limited, allowance)
	fault, isFault := errors.AsType[*host.Fault](err)
	switch {
	case ctx.Err() != nil:
		return got, ctx.Err()
	case err == nil && allowance > 0 && got.CostUSD == nil && (got.Tokens != nil || !h.Kind.IsAgentProgram()): // or it was cut short
		return got, q.stop(costUnknown(h))
	case err == nil:
		return got, nil
	case errors.Is(err, context.DeadlineExceeded):
		return got, fmt.Errorf("host %q timed out after %s", h.Name, timeout)
	case errors.Is(err, host.ErrOverBudget):
		return got, runtime.Pending("--max-cost was reached during the trial")
	case isFault && fault.RefusedKey():
		return got, q.stop(fmt.Errorf("host %q could not log in: %s", h.Name, fault.Message))
	}
	return got, err
}

func costUnknown(h *hostChoice) error {
	return fmt.Errorf("--max-cost cannot be kept, as %s; use --max-trials", notReported(h.Name, "a cost"))
}
