// Package proc starts processes and ends them with all their children. No
// other package starts one.
package proc

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"sync"
)

// Spec describes a process. Give Argv or Shell.
type Spec struct {
	// Argv[0] is a path, which resolves from Dir, or a name on Env's PATH.
	Argv []string
	// Shell is a script for /bin/sh or, on Windows, cmd.exe.
	Shell string
	Dir   string
	// Env is the whole environment. Nil inherits skilltest's.
	Env   []string
	Stdin io.Reader
	// A writer that fails stops the process, and Wait returns its error.
	Stdout, Stderr io.Writer
}

// Runner keeps track of the processes of one run. The zero value is ready.
type Runner struct {
	// starting is held shared from before a process starts until it is known, so that shut misses none.
	starting sync.RWMutex

	mu     sync.Mutex
	live   map[*Process]struct{}
	closed bool
	reaper reaper
}

// ErrClosed is what Start returns after Close or KillAll.
var ErrClosed = errors.New("skilltest is shutting down")

// Start starts a process, which is stopped when ctx ends. If the program
// cannot be started, the error is a *StartError.
func (r *Runner) Start(ctx context.Context, spec Spec) (*Process, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	r.starting.RLock()
	defer r.starting.RUnlock()
	if err := r.open(); err != nil {
		return nil, err
	}
	process, err := launch(spec, &r.reaper)
	if err != nil {
		return nil, err
	}
	r.track(process)
	go process.supervise(ctx, func() { r.forget(process) })
	return process, nil
}

// Run starts a process and waits for it.
func (r *Runner) Run(ctx context.Context, spec Spec) (exitCode int, err error) {
	process, err := r.Start(ctx, spec)
	if err != nil {
		return -1, err
	}
	return process.Wait()
}

// KillAll ends every process at once, without asking first, and lets no other start.
func (r *Runner) KillAll() {
	for _, process := range r.shut() {
		process.tree.kill()
	}
}

// Close stops what still runs, and lets nothing else start.
func (r *Runner) Close() error {
	var stopping sync.WaitGroup
	for _, process := range r.shut() {
		stopping.Go(process.Stop)
	}
	stopping.Wait()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.reaper.dismiss()
	return nil
}

func (r *Runner) open() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return ErrClosed
	}
	if r.live == nil {
		r.live = map[*Process]struct{}{}
		r.reaper.start()
	}
	return nil
}

func (r *Runner) shut() []*Process {
	r.starting.Lock()
	defer r.starting.Unlock()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closed = true
	return slices.Collect(maps.Keys(r.live))
}

func (r *Runner) track(process *Process) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.live[process] = struct{}{}
	r.reaper.watch(process.PID())
}

func (r *Runner) forget(process *Process) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.live, process)
	r.reaper.forget(process.PID())
}
