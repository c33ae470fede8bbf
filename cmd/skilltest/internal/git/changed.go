// Package git asks git which files have changed.
package git

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"skilltest/runtime/proc"
)

// Changes is what differs in a work tree. Its paths are absolute.
type Changes struct {
	// Paths are files, or the folders of submodules. A rename gives both names.
	Paths []string
	// Links are all the tracked symbolic links, through which a change can reach other folders.
	Links []string
}

// Since returns what was committed, staged, edited, added or deleted in the
// repository around dir since its history left ref.
func Since(ctx context.Context, runner *proc.Runner, dir, ref string) (*Changes, error) {
	r := repository{runner, dir}
	root, err := r.line(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	r.dir = filepath.FromSlash(root)
	base, err := r.base(ctx, ref)
	if err != nil {
		return nil, err
	}
	var lists [3][]string
	for i, args := range [][]string{
		{"diff", "-z", "--name-only", "--no-renames", "--ignore-submodules=none", base, "--"},
		{"ls-files", "-z", "--others", "--exclude-standard"},
		{"ls-files", "-z", "--stage"},
	} {
		output, err := r.run(ctx, args...)
		if err != nil {
			return nil, err
		}
		lists[i] = strings.FieldsFunc(output, func(r rune) bool { return r == 0 })
	}
	var changes Changes
	for _, name := range slices.Concat(lists[0], lists[1]) {
		changes.Paths = append(changes.Paths, filepath.Join(r.dir, name))
	}
	for _, entry := range lists[2] {
		if about, name, _ := strings.Cut(entry, "\t"); strings.HasPrefix(about, "120000 ") {
			changes.Links = append(changes.Links, filepath.Join(r.dir, name))
		}
	}
	return &changes, nil
}

type repository struct {
	runner *proc.Runner
	dir    string
}

// base leaves out what only ref's side changed. A shallow clone may not know
// where the two sides part; then all that differs from ref counts.
func (r repository) base(ctx context.Context, ref string) (string, error) {
	commit, err := r.line(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if err != nil {
		return "", fmt.Errorf("%q is not a commit, branch or tag here; a shallow clone must fetch it first", ref)
	}
	if base, err := r.line(ctx, "merge-base", commit, "HEAD"); err == nil {
		return base, nil
	}
	return commit, nil
}

func (r repository) line(ctx context.Context, args ...string) (string, error) {
	output, err := r.run(ctx, args...)
	return strings.TrimSuffix(output, "\n"), err
}

func (r repository) run(ctx context.Context, args ...string) (string, error) {
	var stdout, stderr strings.Builder
	code, err := r.runner.Run(ctx, proc.Spec{Argv: append([]string{"git"}, args...), Dir: r.dir, Stdout: &stdout, Stderr: &stderr})
	if err == nil && code != 0 {
		err = fmt.Errorf("git %s: %s", args[0], strings.TrimSpace(stderr.String()))
	}
	return stdout.String(), err
}
