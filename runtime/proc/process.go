package proc

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"syscall"
	"time"
)

const (
	// stopGrace is how long a process has between the signal to end and the kill.
	stopGrace = 2 * time.Second
	// linger lets a child such as tee finish writing after the leader has exited.
	linger = 250 * time.Millisecond
)

// ErrStopped is what Wait returns for a process that Stop ended.
var ErrStopped = errors.New("the process was stopped")

// SignalError is what Wait returns for a process that died of a signal that skilltest did not send.
type SignalError struct{ Signal syscall.Signal }

func (e *SignalError) Error() string { return "killed by signal " + signalName(e.Signal) }

// Process is a running program and everything that it starts.
type Process struct {
	cmd     *exec.Cmd
	tree    *tree
	streams *streams
	stop    chan error    // holds the first reason to stop
	ended   chan struct{} // the tree is gone
	done    chan struct{} // and its output is written
	code    int
	err     error
}

func launch(spec Spec, reaper *reaper) (*Process, error) {
	// A script that was just written is busy while another goroutine's fork holds it open.
	for wait := time.Millisecond; ; wait *= 2 {
		process, err := launchOnce(spec, reaper)
		if !errors.Is(err, syscall.ETXTBSY) || wait > time.Second {
			return process, err
		}
		time.Sleep(wait)
	}
}

func launchOnce(spec Spec, reaper *reaper) (*Process, error) {
	cmd, err := command(spec)
	if err != nil {
		return nil, err
	}
	reaper.label(cmd)
	p := &Process{cmd: cmd, stop: make(chan error, 1), ended: make(chan struct{}), done: make(chan struct{})}
	if p.streams, err = connect(cmd, spec); err != nil {
		return nil, err
	}
	if p.tree, err = startTree(cmd); err != nil {
		p.streams.abandon()
		return nil, explainStart(cmd, err)
	}
	p.streams.pump(p.requestStop)
	return p, nil
}

// PID returns the id of the process that was started.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Done is closed once the process and its children have ended and their output is written.
func (p *Process) Done() <-chan struct{} { return p.done }

// Wait waits for Done. The error is nil if the process exited by itself, with
// any code. Otherwise the code is -1, and the error is the context's,
// ErrStopped, a *SignalError, or that of an output's writer.
func (p *Process) Wait() (exitCode int, err error) {
	<-p.done
	return p.code, p.err
}

// Stop asks the process and its children to end, kills those that do not, and
// returns when they are gone. It may be called more than once.
func (p *Process) Stop() {
	p.requestStop(ErrStopped)
	<-p.ended
	waitFor(p.done, stopGrace) // a writer that nobody reads from must not hold the caller
}

func (p *Process) requestStop(reason error) {
	select {
	case p.stop <- reason:
	default:
	}
}

func (p *Process) supervise(ctx context.Context, forget func()) {
	exited := make(chan struct{})
	go func() {
		_ = p.cmd.Wait() // ProcessState says the same
		close(exited)
	}()
	var reason error
	select {
	case <-exited:
		waitFor(p.streams.drained, linger)
	case <-ctx.Done():
		reason = ctx.Err()
	case reason = <-p.stop:
	}
	p.tree.end(stopGrace)
	<-exited
	forget()
	close(p.ended)

	p.code = -1
	if p.err = cmp.Or(reason, p.streams.finish(), p.signalDeath()); p.err == nil {
		p.code = p.cmd.ProcessState.ExitCode()
	}
	close(p.done)
}

func (p *Process) signalDeath() error {
	if p.cmd.ProcessState == nil {
		return errors.New("the process's exit status was lost")
	}
	if status, ok := p.cmd.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return &SignalError{status.Signal()}
	}
	return nil
}

func waitFor(event <-chan struct{}, limit time.Duration) {
	select {
	case <-event:
	case <-time.After(limit):
	}
}
