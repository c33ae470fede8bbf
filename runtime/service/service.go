// Package service starts a server, waits until it is ready, and stops it with all its children.
package service

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"strconv"
	"time"

	"skilltest/runtime/proc"
)

const (
	// DefaultTimeout is how long setup, and then the start, may each take.
	DefaultTimeout = 90 * time.Second
	logLimit       = 32 << 10
)

// Config describes a service. Give Argv or Shell.
type Config struct {
	Name       string
	Argv       []string
	Shell, Dir string
	Env        map[string]string // added to skilltest's own, beside PORT
	Port       int               // 0: a free one
	Setup      []string          // shell lines, run in order in Dir first
	Ready      string            // a path that must answer below 400; empty: the port must be open
	Timeout    time.Duration     // 0: DefaultTimeout

	readyIsGuess bool // the app may not have that path, or may guard it
}

// Failure says why a service is not running. Reason names the service.
type Failure struct{ Reason, Log string }

func (f *Failure) Error() string { return f.Reason }

// Service is a running server.
type Service struct {
	config  Config
	host    string // the loopback address on which it answered
	log     *proc.Tail
	process *proc.Process
}

// Start runs the setup, starts the server and waits until it is ready. Its error
// is a *Failure. ctx bounds only the start: the server then runs until Stop, so
// that teardown can still use it after an interrupt.
func Start(ctx context.Context, runner *proc.Runner, config Config) (*Service, error) {
	config.Timeout = cmp.Or(config.Timeout, DefaultTimeout)
	s := &Service{config: config, log: &proc.Tail{Limit: logLimit}}
	if err := s.start(ctx, runner); err != nil {
		return nil, s.failure(err)
	}
	return s, nil
}

func (s *Service) start(ctx context.Context, runner *proc.Runner) (err error) {
	if s.config.Port == 0 {
		if s.config.Port, err = FreePort(); err != nil {
			return fmt.Errorf("has no free port: %w", err)
		}
	}
	if info, err := os.Stat(cmp.Or(s.config.Dir, ".")); err != nil || !info.IsDir() {
		return fmt.Errorf("cannot run in %s, which is not a folder", s.config.Dir)
	}
	if err := s.setUp(ctx, runner); err != nil {
		return err
	}
	if err := checkFree(s.config.Port); err != nil {
		return err
	}
	spec := s.spec(s.config.Shell)
	spec.Argv = s.config.Argv
	if s.process, err = runner.Start(context.WithoutCancel(ctx), spec); err != nil {
		return fmt.Errorf("did not start: %w", err)
	}
	if err := s.awaitReady(ctx); err != nil {
		s.Stop()
		return err
	}
	return nil
}

func (s *Service) spec(shell string) proc.Spec {
	// Python holds back what it writes to a pipe, which would leave the log of a stuck server empty.
	env := proc.Overlay(nil, map[string]string{"PORT": strconv.Itoa(s.config.Port), "PYTHONUNBUFFERED": "1"})
	return proc.Spec{Shell: shell, Dir: s.config.Dir, Env: proc.Overlay(env, s.config.Env), Stdout: s.log, Stderr: s.log}
}

func (s *Service) setUp(ctx context.Context, runner *proc.Runner) error {
	limited, cancel := context.WithTimeout(ctx, s.config.Timeout)
	defer cancel()
	for _, line := range s.config.Setup {
		switch code, err := runner.Run(limited, s.spec(line)); {
		case code == 0:
		case ctx.Err() != nil:
			return errInterrupted
		case limited.Err() != nil:
			return fmt.Errorf("did not finish its setup within %s: %s", s.config.Timeout, line)
		default:
			return fmt.Errorf("failed in its setup (%s): %s", ending(code, err), line)
		}
	}
	return nil
}

func (s *Service) failure(err error) *Failure {
	return &Failure{Reason: fmt.Sprintf("service %q %v", s.config.Name, err), Log: s.Log()}
}

func ending(code int, err error) string {
	if err != nil {
		return err.Error()
	}
	return "exit code " + strconv.Itoa(code)
}

// URL returns the server's origin, with the loopback address on which it listens.
func (s *Service) URL() string { return "http://" + s.address(s.host) }

func (s *Service) address(host string) string {
	return net.JoinHostPort(host, strconv.Itoa(s.config.Port))
}

// Port returns the port on which the server listens.
func (s *Service) Port() int { return s.config.Port }

// Done is closed when the server has ended.
func (s *Service) Done() <-chan struct{} { return s.process.Done() }

// Err returns a *Failure once the server has ended, and nil while it runs.
func (s *Service) Err() error {
	select {
	case <-s.Done():
		return s.failure(fmt.Errorf("died (%s)", ending(s.process.Wait())))
	default:
		return nil
	}
}

// Log returns the end of what the setup and the server wrote.
func (s *Service) Log() string { return s.log.String() }

// Stop ends the server and its children, and returns when they are gone.
func (s *Service) Stop() { s.process.Stop() }
