package scaffold

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"skilltest/runtime/proc"
)

func (p *Project) verifyPytest(ctx context.Context, loadings []*Loading) {
	pytest := p.findPytest(ctx)
	if pytest == nil {
		for _, loading := range loadings {
			loading.NotChecked = "pytest is not installed"
		}
		return
	}
	spec := proc.Spec{
		Argv: append(pytest, "--collect-only", "-qq", "--color=no", "--tb=short", "-p", "no:cacheprovider", "--disable-warnings", "-o", "addopts="),
		Env:  proc.Overlay(nil, map[string]string{"PYTHONDONTWRITEBYTECODE": "1"}),
	}
	for batch := range slices.Chunk(loadings, filesPerRun) {
		p.collect(ctx, spec, batch)
	}
}

func (p *Project) findPytest(ctx context.Context) []string {
	const probe = "import importlib.util, sys; sys.path.pop(0); sys.exit(not importlib.util.find_spec('pytest'))"
	if _, err := p.run(ctx, proc.Spec{Argv: []string{p.options.Python, "-B", "-c", probe}}, nil); err == nil {
		// "-m pytest" would let a module in the working folder stand in for one that pytest needs.
		return []string{p.options.Python, "-c", "import sys; sys.path.pop(0); import pytest; sys.exit(pytest.main())"}
	}
	if path, err := proc.LookPath("pytest", "", nil); err == nil {
		return []string{path}
	}
	return nil
}

// collect halves a batch that fails until it has the files to blame. Reading pytest's
// report would not do: a module that exits or hangs when imported leaves none.
func (p *Project) collect(ctx context.Context, spec proc.Spec, batch []*Loading) (loaded bool) {
	output, err := p.run(ctx, spec, batch)
	if err == nil { // a module can end the process with 0 too
		if !slices.ContainsFunc(batch, func(l *Loading) bool { return !strings.Contains(output, filepath.Base(l.File.Path)+": ") }) {
			return true
		}
		err = errors.New("pytest ended without listing its tests")
	}
	failure := cmp.Or(pytestCause(output), err.Error())
	if half := len(batch) / 2; half > 0 && ctx.Err() == nil {
		if first, second := p.collect(ctx, spec, batch[:half]), p.collect(ctx, spec, batch[half:]); !first || !second {
			return false
		}
		failure = "it loads alone, but not beside the other files:\n" + failure
	}
	for _, loading := range batch {
		loading.Failure = failure
	}
	return false
}

func pytestCause(output string) string {
	var causes []string
	for line := range strings.Lines(output) {
		if strings.Contains(line, " SystemExit") {
			return `the module exits when it is imported; put its top-level code under if __name__ == "__main__":`
		}
		if cause, is := strings.CutPrefix(strings.TrimSpace(line), "E   "); is {
			causes = append(causes, cause)
		}
	}
	if len(causes) > 0 {
		output = strings.Join(causes, "\n")
	}
	return lastLines(output, 6)
}
