package mcp

import (
	"cmp"
	"context"
	"sync"
	"time"

	"skilltest/dsl"
	"skilltest/runtime/proc"
)

// pool keeps one session for each server of a run.
type pool struct {
	runner *proc.Runner
	mocks  Mocks

	mu      sync.Mutex
	current map[serverKey]*session
	all     []*session
}

// serverKey tells apart blocks that read alike, and evaluations of one block that differ.
type serverKey struct {
	declared    dsl.Span
	fingerprint string
}

func keyOf(server *dsl.Args) serverKey { return serverKey{server.At("", -1), Fingerprint(server)} }

// get returns the server's session once it has started, or failed to.
func (p *pool) get(ctx context.Context, server *dsl.Args, caseTimeout time.Duration) (*session, error) {
	endpoint, err := p.mocks.Endpoint(server)
	if err != nil {
		return nil, err
	}
	key := keyOf(server)
	p.mu.Lock()
	s, known := p.current[key]
	if !known {
		s = newSession(endpoint, cmp.Or(server.Int("max_bytes"), defaultMaxBytes))
		p.current[key], p.all = s, append(p.all, s)
	}
	p.mu.Unlock()
	if !known {
		s.open(ctx, p.runner, cmp.Or(server.Duration("timeout"), caseTimeout))
	}
	select {
	case <-s.ready:
		return s, ctx.Err()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// retire lets the next case connect afresh to a server that has a URL. A
// process is never started twice: later cases would miss the state that it held.
func (p *pool) retire(server *dsl.Args, broken *session) {
	key := keyOf(server)
	p.mu.Lock()
	defer p.mu.Unlock()
	if broken.endpoint.URL != "" && p.current[key] == broken {
		delete(p.current, key)
	}
}

func (p *pool) close() error {
	p.mu.Lock()
	sessions := p.all
	p.all = nil
	clear(p.current)
	p.mu.Unlock()
	var closing sync.WaitGroup
	for _, s := range sessions {
		closing.Go(s.close)
	}
	closing.Wait()
	return p.mocks.Close()
}
