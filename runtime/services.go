package runtime

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"skilltest/dsl"
	"skilltest/runtime/plan"
	"skilltest/runtime/result"
	"skilltest/runtime/service"
)

// services starts each service when a case first needs it, and stops it after the last.
type services struct {
	run     *run
	mu      sync.Mutex
	byBlock map[*dsl.Resource]*managed
	started []*managed // in order, so each after those that it needs
}

type managed struct {
	users    atomic.Int64 // cases that have yet to end
	failures atomic.Int64
	once     sync.Once
	running  atomic.Pointer[service.Service]
	err      error
}

func newServices(r *run) *services {
	s := &services{run: r, byBlock: map[*dsl.Resource]*managed{}}
	for _, node := range r.Cases {
		for _, block := range node.Services {
			s.of(block).users.Add(1)
		}
	}
	return s
}

func (s *services) of(block *dsl.Resource) *managed {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byBlock[block] == nil {
		s.byBlock[block] = &managed{}
	}
	return s.byBlock[block]
}

func (s *services) get(block *dsl.Resource) (dsl.Address, error) {
	if address, given := s.run.Running[block]; given {
		return addressOf(address), nil
	}
	m := s.of(block)
	m.once.Do(func() {
		var running *service.Service
		if running, m.err = s.start(block); m.err == nil {
			m.running.Store(running)
			s.mu.Lock()
			defer s.mu.Unlock()
			s.started = append(s.started, m)
		}
	})
	if m.err != nil {
		return dsl.Address{}, m.err
	}
	running := m.running.Load()
	return dsl.Address{URL: running.URL(), Port: running.Port()}, running.Err()
}

// release notes that a case has ended. A service comes before those that it needs, and so stops before them.
func (s *services) release(node *plan.Node) {
	for _, block := range node.Services {
		m := s.of(block)
		if isLast, running := m.users.Add(-1) == 0, m.running.Load(); isLast && !block.Pinned && running != nil {
			running.Stop()
		}
	}
}

func (s *services) stopAll() {
	for _, m := range slices.Backward(s.started) {
		m.running.Load().Stop()
	}
}

// dyingTime is how long a server that dropped a connection may take to be seen dead.
const dyingTime = 200 * time.Millisecond

// died returns the failure of a service that ended under a case which did not pass.
func (s *services) died(node *plan.Node, outcome *Outcome) error {
	for _, block := range node.Services {
		running := s.of(block).running.Load()
		if running == nil {
			continue
		}
		if outcome.NoAnswer != "" {
			select {
			case <-running.Done():
			case <-time.After(dyingTime):
			}
		}
		if err := running.Err(); err != nil {
			return err
		}
	}
	return nil
}

// failureLogLines is how much of a running service's log goes with a failed case.
const failureLogLines = 25

// Servers often log an exception after they have sent its 500. The first few failures wait for that.
const (
	logDelay     = 150 * time.Millisecond
	delayedCases = 16
)

func (s *services) logs(node *plan.Node) []result.Evidence {
	var evidence []result.Evidence
	for _, block := range node.Services {
		m := s.of(block)
		if running := m.running.Load(); running != nil {
			if m.failures.Add(1) <= delayedCases {
				time.Sleep(logDelay)
			}
			log := running.Log()
			s.run.Masker.Learn(log) // before the cut, which could part a secret from its key
			lines := strings.SplitAfter(log, "\n")
			evidence = append(evidence, logEvidence("log of service "+block.Label, strings.Join(lines[max(0, len(lines)-failureLogLines-1):], ""))...)
		}
	}
	return evidence
}

func logEvidence(title, log string) []result.Evidence {
	if strings.TrimSpace(log) == "" {
		return nil
	}
	return []result.Evidence{{Title: title, Text: log, Tail: true}}
}

// Service implements dsl.Live.
func (c *caseRun) Service(block *dsl.Resource) (dsl.Address, error) { return c.services.get(block) }

// serviceLive is what a service block sees of the run.
type serviceLive struct {
	*services
	block *dsl.Resource
}

func (l serviceLive) Saved(*dsl.Scope, string) (any, bool)             { return nil, false }
func (l serviceLive) Tmp(*dsl.Scope) (string, error)                   { return l.run.scratch.folder(l.block) }
func (l serviceLive) Service(block *dsl.Resource) (dsl.Address, error) { return l.get(block) }
