package scaffold

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"skilltest/runtime/proc"
)

const (
	filesPerRun = 100 // keeps a command line short enough for Windows
	outputBytes = 64 << 10
)

// Loading is what a framework made of one test file.
type Loading struct {
	File       *File
	NotChecked string // why not
	Failure    string // why it does not load
	Note       string // what it needs in order to load
}

// Verify has pytest and Jest load the files, where they are installed. That
// imports the modules under test, and runs no test.
func (p *Project) Verify(ctx context.Context, files []*File) []*Loading {
	loadings := make([]*Loading, len(files))
	byFramework := map[string][]*Loading{}
	for i, file := range files {
		loadings[i] = &Loading{File: file}
		byFramework[file.Framework] = append(byFramework[file.Framework], loadings[i])
	}
	if len(byFramework[Pytest]) > 0 {
		p.verifyPytest(ctx, byFramework[Pytest])
	}
	p.verifyJest(ctx, byFramework[Jest])
	return loadings
}

// run gives a framework's output, and an error unless it exited with 0.
func (p *Project) run(ctx context.Context, spec proc.Spec, loadings []*Loading) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, p.options.Timeout)
	defer cancel()
	output := &proc.Tail{Limit: outputBytes}
	spec.Argv, spec.Stdout, spec.Stderr = slices.Clone(spec.Argv), output, output
	for _, loading := range loadings {
		spec.Argv = append(spec.Argv, loading.File.Path)
	}
	code, err := p.runner.Run(ctx, spec)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return "", fmt.Errorf("loading took over %s (--timeout); does the module wait for something when it is imported?", p.options.Timeout)
	case err == nil && code != 0:
		err = fmt.Errorf("exit code %d", code)
	}
	return strings.TrimSpace(output.String()), err
}

func lastLines(text string, n int) string {
	lines := strings.Split(text, "\n")
	return strings.Join(lines[max(len(lines)-n, 0):], "\n")
}
