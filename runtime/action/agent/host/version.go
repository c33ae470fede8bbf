package host

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"skilltest/runtime/action/agent/workspace"
	"skilltest/runtime/proc"
)

// LaunchedVersion asks for the version behind a launcher, such as npx, a wrapper script or a version manager's
// shim, which stays the same when the agent program is updated. It starts nothing else, and gives "" then.
func (h *Host) LaunchedVersion(ctx context.Context, runner *proc.Runner, program string) string {
	if !h.Kind.IsAgentProgram() || h.isItself(program) {
		return ""
	}
	w, err := workspace.Create(nil)
	if err != nil {
		return ""
	}
	defer w.Remove()
	printed := &proc.Tail{Limit: stderrKept}
	// One that cannot tell its version is known by its file alone.
	_, _ = runner.Run(ctx, proc.Spec{
		Argv: slices.Concat([]string{program}, h.Command[1:], []string{"--version"}),
		Dir:  w.Dir, Env: proc.Overlay([]string{}, h.environment(&Job{Workspace: w})), Stdout: printed,
	})
	return strings.ReplaceAll(printed.String(), w.Root, "")
}

// isItself reports whether an update of the agent program would replace that file.
func (h *Host) isItself(program string) bool {
	real, _ := filepath.EvalSymlinks(program)
	file, err := os.Open(real)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 2))
	_, inPackage, isPackaged := strings.Cut(real, "node_modules")
	if isPackaged {
		return strings.Contains(inPackage, h.Kind.Program)
	}
	return string(start) != "#!" && strings.Contains(real, h.Kind.Program)
}
