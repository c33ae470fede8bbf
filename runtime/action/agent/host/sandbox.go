package host

import (
	"context"
	"errors"
	"fmt"
	goruntime "runtime"
	"strings"
	"sync"

	"skilltest/runtime/proc"
)

// sandboxNeeds says what it takes for a program to confine its commands.
type sandboxNeeds struct {
	none     bool     // the program has no sandbox
	programs []string // on Linux
	// always is set where even reading is done by commands.
	always bool
}

// Sandboxes finds out, once a run, whether this machine can confine commands. The zero value is ready.
type Sandboxes struct {
	once sync.Once
	err  error
}

// Require returns an error that names the fix, if the host would run commands unconfined without having said so.
func (s *Sandboxes) Require(ctx context.Context, runner *proc.Runner, h *Host, access Access) error {
	needs := h.Kind.sandbox
	runsCommands := access == Full || access == ReadOnly && needs.always
	if !h.Sandbox || !h.Kind.IsAgentProgram() || !runsCommands {
		return nil
	}
	if err := s.available(ctx, runner, h); err != nil {
		return fmt.Errorf("no sandbox for the agent's commands: %w. To let them run unconfined, as on a throw-away "+
			"machine, set sandbox = false in a host block with kind = %q", err, h.Kind.Name)
	}
	return nil
}

func (s *Sandboxes) available(ctx context.Context, runner *proc.Runner, h *Host) error {
	switch {
	case h.Kind.sandbox.none:
		return fmt.Errorf("%s has none", h.Kind.Name)
	case goruntime.GOOS == "darwin":
		return nil // Seatbelt comes with the system
	case goruntime.GOOS != "linux":
		return errors.New("skilltest uses one only on Linux and macOS")
	}
	env := proc.Overlay([]string{}, h.Env)
	for _, program := range h.Kind.sandbox.programs {
		if _, err := proc.LookPath(program, h.Dir, env); err != nil {
			return fmt.Errorf("%s is not on PATH; install bubblewrap and socat", program)
		}
	}
	// In many containers bwrap is there but may not make namespaces, and the agent would see every command fail.
	s.once.Do(func() {
		output := &proc.Tail{Limit: stderrKept}
		code, err := runner.Run(context.WithoutCancel(ctx), proc.Spec{
			Argv: []string{"bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "/bin/sh", "-c", ":"},
			Env:  proc.Overlay(nil, h.Env), Stderr: output,
		})
		if s.err = err; err == nil && code != 0 {
			s.err = fmt.Errorf("bubblewrap does not work here (%s); allow user namespaces", strings.TrimSpace(output.String()))
		}
	})
	return s.err
}
