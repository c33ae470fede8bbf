package host

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"skilltest/dsl/skill"
	"skilltest/runtime/action/agent/transcript"
	"skilltest/runtime/proc"
)

const (
	maxOutput   = 64 << 20 // bytes for one prompt
	stderrKept  = 64 << 10
	stderrShown = 5 // lines
)

// driver is one conversation with one kind of program.
type driver interface {
	// invoke gives the arguments and the input that put a prompt to the program.
	invoke(prompt string) (args []string, stdin string)
	// decode adds an event to the session. It passes over those that it does not know.
	decode(event gjson.Result)
	// finish is called when the program has ended, in whatever way.
	finish(exitCode int, stderr string)
}

// Run has the job's conversation. The transcript is never nil: beside an error, it shows how far the run got.
func (h *Host) Run(ctx context.Context, runner *proc.Runner, job *Job) (*transcript.Transcript, error) {
	s := newSession(h, job)
	program, err := h.Program()
	if err != nil {
		return s.Transcript, err
	}
	d, err := h.Kind.open(s)
	if err != nil {
		return s.Transcript, fmt.Errorf("cannot set up %s: %w", h.Name, err)
	}
	for _, prompt := range job.Prompts {
		if err := s.ask(ctx, runner, d, program, prompt); err != nil {
			return s.Transcript, err
		}
		if s.isOver() {
			break
		}
	}
	return s.Transcript, s.vouchForSkill()
}

// Program returns the path of the host's program.
func (h *Host) Program() (string, error) {
	return proc.LookPath(h.Command[0], h.Dir, proc.Overlay([]string{}, h.Env))
}

func (s *session) ask(ctx context.Context, runner *proc.Runner, d driver, program, prompt string) error {
	s.begin(prompt)
	args, stdin := d.invoke(prompt)
	stdout, stderr := &stream{session: s, driver: d}, &proc.Tail{Limit: stderrKept}
	exitCode, err := runner.Run(ctx, proc.Spec{
		Argv: slices.Concat([]string{program}, s.host.Command[1:], args),
		Dir:  s.job.Workspace.Dir, Env: s.environ(),
		Stdin: strings.NewReader(stdin), Stdout: stdout, Stderr: stderr,
	})
	if s.job.Log != nil {
		s.job.Log(stdout.all.String(), stderr.String())
	}
	if err == nil && !s.TextOnly {
		err = stdout.flush()
	}
	d.finish(exitCode, stderr.String())
	switch {
	case s.fault != nil:
		return s.fault
	case errors.Is(err, errEnough):
		return nil
	case err != nil:
		return withStderr(err, stderr)
	case exitCode != 0 && !s.OutOfTurns:
		return withStderr(fmt.Errorf("it exited with code %d", exitCode), stderr)
	case s.TextOnly:
		s.Turns++
		s.say(skill.DecodeText([]byte(stdout.all.String())))
	case !s.ended:
		return withStderr(errors.New("its output ended before the run did"), stderr)
	}
	return nil
}

func withStderr(err error, stderr *proc.Tail) error {
	text := strings.TrimSpace(stderr.String())
	if text == "" {
		return err
	}
	lines := strings.Split(text, "\n")
	return fmt.Errorf("%w: %s", err, strings.Join(lines[max(0, len(lines)-stderrShown):], "\n"))
}
