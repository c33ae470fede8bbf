// Package exec is the action that runs a program.
package exec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"skilltest/dsl"
	"skilltest/matchers"
	"skilltest/runtime"
	"skilltest/runtime/proc"
	"skilltest/runtime/result"
	"skilltest/runtime/secret"
)

// Action runs exec blocks.
type Action struct {
	runner *proc.Runner
	masker *secret.Masker
}

// New returns the exec action.
func New(runner *proc.Runner, masker *secret.Masker) runtime.Action { return &Action{runner, masker} }

// run is one execution of a block.
type run struct {
	args           *dsl.Args
	spec           proc.Spec
	limit          int
	stdout, stderr string
}

// Run runs the program once.
func (a *Action) Run(ctx context.Context, call *runtime.Call) (*runtime.Outcome, error) {
	r := a.prepare(call.Args)
	limited, cancel := context.WithTimeout(ctx, call.Timeout)
	defer cancel()
	began := time.Now()
	stdout, stderr := &proc.Buffer{Limit: r.limit}, &proc.Buffer{Limit: r.limit}
	r.spec.Stdout, r.spec.Stderr = stdout, stderr
	code, err := a.runner.Run(limited, r.spec)
	outcome := &runtime.Outcome{Duration: time.Since(began), Evidence: r.evidence}
	var lostOut, lostErr error
	r.stdout, lostOut = stdout.Take()
	r.stderr, lostErr = stderr.Take()
	err = cmp.Or(err, lostOut, lostErr)
	a.masker.LearnSome(r.stderr) // the runtime does so for stdout

	_, signalled := errors.AsType[*proc.SignalError](err)
	switch {
	case err == nil:
		r.observe(outcome, code)
	case ctx.Err() != nil:
		return outcome, ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		outcome.NoAnswer = fmt.Sprintf("timed out after %s", call.Timeout)
	case signalled:
		outcome.NoAnswer = "the program was " + err.Error()
	case errors.Is(err, proc.ErrOverflow):
		return outcome, fmt.Errorf("the program wrote more than the limit of %d bytes; raise max_bytes to allow it", r.limit)
	default:
		return outcome, err
	}
	return outcome, nil
}

func (a *Action) prepare(args *dsl.Args) *run {
	r := &run{args: args, limit: cmp.Or(args.Int("max_bytes"), defaultMaxBytes)}
	r.spec = proc.Spec{
		Argv:  args.Strings("command"),
		Shell: args.String("shell"),
		Dir:   cmp.Or(args.String("dir"), args.Dir(writtenAs(args))),
		Env:   a.environment(args.Object("env")),
	}
	if args.Has("stdin") {
		r.spec.Stdin = strings.NewReader(args.String("stdin"))
		a.masker.LearnSome(args.String("stdin"))
	}
	for i, word := range r.spec.Argv {
		if a.masker.Learn(word); r.isCredential(i) {
			a.masker.Add(word)
		}
	}
	return r
}

func writtenAs(args *dsl.Args) string {
	if args.Has("shell") {
		return "shell"
	}
	return "command"
}

// isCredential reports whether an argument follows a flag such as --api-key, but not --token-file or --no-password.
func (r *run) isCredential(argument int) bool {
	if argument == 0 || strings.HasPrefix(r.spec.Argv[argument], "-") {
		return false
	}
	flag, isLong := strings.CutPrefix(r.spec.Argv[argument-1], "--")
	butLastWord := flag[:max(0, strings.LastIndexAny(flag, "-_"))]
	return isLong && !strings.Contains(flag, "=") && !strings.HasPrefix(flag, "no-") &&
		secret.IsCredentialName(flag) && (!secret.IsCredentialName(butLastWord) || strings.HasSuffix(flag, "key"))
}

func (a *Action) environment(env *matchers.Object) []string {
	if env.Len() == 0 {
		return nil
	}
	vars := make(map[string]string, env.Len())
	for name, value := range env.All {
		vars[name], _ = value.(string)
		a.masker.Notice(name, vars[name])
	}
	return proc.Overlay(nil, vars)
}

func (r *run) observe(outcome *runtime.Outcome, code int) {
	values := matchers.NewObject(3)
	values.Set("exit_code", code)
	values.Set("stdout", r.stdout)
	values.Set("stderr", r.stderr)
	outcome.Text, outcome.Values, outcome.Files = r.stdout, values, runtime.DirFiles(r.spec.Dir)
	if code != 0 {
		outcome.Unsuccessful = fmt.Sprintf("exit code is %d, not 0", code)
	}
}

func (r *run) evidence() []result.Evidence {
	var pieces []result.Evidence
	for _, piece := range []result.Evidence{
		{Title: "command", Text: runtime.Excerpt(r.commandLine())},
		{Title: "stdin", Text: runtime.Excerpt(r.args.String("stdin"))},
		{Title: "stdout", Text: runtime.Excerpt(r.stdout)},
		{Title: "stderr", Text: runtime.TailExcerpt(r.stderr), Tail: true},
	} {
		if piece.Text != "" {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// commandLine repeats the run when it is pasted into a shell.
func (r *run) commandLine() string {
	line := "cd " + proc.Quote(r.spec.Dir) + " && "
	for name, value := range r.args.Object("env").All {
		line += proc.Quote(name) + "=" + proc.Quote(fmt.Sprint(value)) + " "
	}
	if r.spec.Shell != "" {
		return line + proc.Quote("sh", "-c", strings.TrimRight(r.spec.Shell, "\n"))
	}
	words := slices.Clone(r.spec.Argv)
	for i := range words {
		if r.isCredential(i) { // even one that is too short to be masked anywhere else
			words[i] = secret.Mark
		}
	}
	return line + proc.Quote(words...)
}
