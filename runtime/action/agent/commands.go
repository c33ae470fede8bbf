package agent

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	"skilltest/dsl/skill"
	"skilltest/runtime"
	"skilltest/runtime/action/agent/workspace"
	"skilltest/runtime/proc"
	"skilltest/runtime/result"
)

const commandOutputKept = 16 << 10

// runInWorkspace runs one of the spec's own commands, unconfined and with skilltest's environment, as exec does.
// A program's relative path is from the spec, like every other path written there.
func (t *trial) runInWorkspace(ctx context.Context, spec proc.Spec, from string, env map[string]string) (code int, output string, err error) {
	w, err := t.files.Workspace()
	if err != nil {
		return 0, "", err
	}
	if len(spec.Argv) > 0 && filepath.Base(spec.Argv[0]) != spec.Argv[0] {
		if program, err := proc.LookPath(spec.Argv[0], from, nil); err == nil {
			spec.Argv = append([]string{program}, spec.Argv[1:]...)
		}
	}
	all := maps.Clone(t.job.Env)
	maps.Copy(all, env)
	log := &proc.Tail{Limit: commandOutputKept}
	spec.Shell, spec.Dir, spec.Env, spec.Stdout, spec.Stderr = skill.UnifyLineEnds(spec.Shell), w.Dir, proc.Overlay(nil, all), log, log
	code, err = t.options.Runner.Run(ctx, spec)
	return code, strings.TrimSpace(log.String()), err
}

// setUp runs the case's setup, and returns what it changed.
func (t *trial) setUp(ctx context.Context, w *workspace.Workspace) ([]workspace.Change, error) {
	spec := proc.Spec{Argv: t.call.Args.Strings("setup")}
	switch len(spec.Argv) {
	case 0:
		return nil, nil
	case 1:
		if program, err := proc.LookPath(spec.Argv[0], t.call.Args.Dir("setup"), nil); err == nil {
			spec.Argv = []string{program}
		} else {
			spec = proc.Spec{Shell: spec.Argv[0]}
		}
	}
	code, output, err := t.runInWorkspace(ctx, spec, t.call.Args.Dir("setup"), nil)
	if err == nil && code != 0 {
		err = fmt.Errorf("it exited with code %d", code)
	}
	if err != nil {
		t.evidence = append(t.evidence, result.Evidence{Title: "setup output", Text: output, Tail: true})
		return nil, fmt.Errorf("setup: %v", err) //nolint:errorlint // its time-out is not the host's
	}
	changes, _ := w.Changes() // if they are too many, that shows after the run
	return changes, nil
}

// runCheck runs the check block's command.
func (t *trial) runCheck(ctx context.Context) (runtime.Findings, error) {
	check := t.call.Expect.Block("check")
	if check == nil {
		return runtime.Findings{}, nil
	}
	spec := proc.Spec{Argv: check.Strings("command"), Shell: check.String("shell"), Stdin: strings.NewReader(t.record.Answer())}
	env := textMap(check.Object("env"))
	t.noticeSecrets(env)
	limited, cancel := context.WithTimeout(ctx, t.call.Timeout)
	defer cancel()
	code, output, err := t.runInWorkspace(limited, spec, check.Dir("command"), env)
	if code != 0 && output != "" {
		t.evidence = append(t.evidence, result.Evidence{Title: "check output", Text: output, Tail: true})
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return runtime.Findings{}, fmt.Errorf("check timed out after %s", t.call.Timeout)
	case err != nil:
		return runtime.Findings{}, fmt.Errorf("check: %w", err)
	case code == 0:
		return runtime.Findings{}, nil
	}
	written := "command"
	if check.Has("shell") {
		written = "shell"
	}
	failure := result.Failure{Check: "check", Message: fmt.Sprintf("the check exited with code %d", code), Position: runtime.Position(check.At(written, -1))}
	return runtime.Findings{Failures: []result.Failure{failure}}, nil
}
