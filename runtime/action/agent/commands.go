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

// pathHint explains the commonest reason for a command's failure: it runs in the workspace, and names a file beside the spec.
func (t *trial) pathHint(argv []string, from string) string {
	w, err := t.files.Workspace()
	for i := 1; err == nil && i < len(argv); i++ {
		if word := argv[i]; fileVersion(filepath.Join(from, word)) != "" && fileVersion(filepath.Join(w.Dir, word)) == "" {
			return fmt.Sprintf(`. It runs in the workspace; for the file beside the spec, write "${path.dir}/%s"`, filepath.ToSlash(filepath.Clean(word)))
		}
	}
	return ""
}

// setupCommands reads setup as a program and its arguments or, like a service's, as lines for the shell.
func setupCommands(words []string, from string) (specs []proc.Spec) {
	program, err := proc.LookPath(words[0], from, nil)
	switch {
	case err == nil:
		return []proc.Spec{{Argv: append([]string{program}, words[1:]...)}}
	case len(words) > 1 && !strings.ContainsAny(words[0], " \t\n"):
		return []proc.Spec{{Argv: words}}
	}
	for _, line := range words {
		specs = append(specs, proc.Spec{Shell: line})
	}
	return specs
}

// setUp runs the case's setup, and returns what it changed.
func (t *trial) setUp(ctx context.Context, w *workspace.Workspace) ([]workspace.Change, error) {
	if len(t.call.Args.Strings("setup")) == 0 {
		return nil, nil
	}
	from := t.call.Args.Dir("setup")
	for _, spec := range setupCommands(t.call.Args.Strings("setup"), from) {
		code, output, err := t.runInWorkspace(ctx, spec, from, nil)
		if err == nil && code != 0 {
			err = fmt.Errorf("it exited with code %d%s", code, t.pathHint(spec.Argv, from))
		}
		if err != nil {
			t.evidence = append(t.evidence, result.Evidence{Title: "setup output", Text: output, Tail: true})
			return nil, fmt.Errorf("setup: %v", err) //nolint:errorlint // its time-out is not the host's
		}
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
	env := check.TextMap("env")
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
	failure.Hint = strings.TrimPrefix(t.pathHint(spec.Argv, check.Dir("command")), ". ")
	return runtime.Findings{Failures: []result.Failure{failure}}, nil
}
