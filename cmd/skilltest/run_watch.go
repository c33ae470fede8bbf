package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"skilltest/cmd/skilltest/internal/affected"
	"skilltest/cmd/skilltest/internal/watch"
	"skilltest/dsl"
	"skilltest/dsl/skill"
	"skilltest/runtime/gate"
	"skilltest/runtime/state"
)

// watcher runs a plan again and again.
type watcher struct {
	*runCommand
	cmd   *cobra.Command
	paths []string
	// begun is set once there has been a run. From then on, saved holds the edits that no run has seen.
	begun  bool
	saved  []string
	broken bool // the last round ended in an error, whose repair deserves an answer
}

func (r *runCommand) watch(cmd *cobra.Command, paths []string) error {
	found, faults := dsl.Discover(paths, r.specs.exclude)
	if len(faults) > 0 {
		return refuse(newToolkit().masker, faults...)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	w, own := &watcher{runCommand: r, cmd: cmd, paths: paths}, r.ownFiles(found.Root())
	before := watch.Take(append(r.globalInputs(), found.Root()), func(path string) bool { return own(path) || isClutter(path) })
	var followedUp []string
	for ctx.Err() == nil {
		said := w.round(before.Links)
		after := before.Again()
		// What changed meanwhile is mostly the run's own doing. Sources are the user's,
		// unless one changes again during the very run that it caused.
		edits := slices.DeleteFunc(after.Since(before), func(path string) bool {
			return !before.Has(path) || !isSource(path) || slices.Contains(followedUp, path)
		})
		if followedUp = append(followedUp, edits...); len(edits) == 0 && ctx.Err() == nil {
			if said {
				r.output.newTerminal().Note("watching for changes; Ctrl-C ends it")
			}
			followedUp = nil
			edits, after = after.Wait(ctx)
		}
		w.saved, before = append(w.saved, edits...), after
	}
	return exitStatus(gate.ExitInterrupted)
}

// round runs what the saved files can affect, and reports whether it printed anything.
func (w *watcher) round(links []string) bool {
	tools := newToolkit()
	defer tools.runner.Close()
	compiled, err := w.specs.load(tools, w.paths)
	var narrowed narrowing
	if err == nil && !w.begun {
		narrowed, err = w.narrow(tools, compiled)
	} else if err == nil {
		narrowed = w.affectedBy(compiled, w.saved, links)
		if !w.selects(compiled, narrowed.keep) && !w.broken {
			w.saved = nil
			return false
		}
		narrowed.ref = "the last run"
	}
	if err == nil {
		err = w.runPlan(w.cmd, w.paths, tools, compiled, narrowed)
	}
	_, graded := errors.AsType[exitStatus](err)
	if w.broken = err != nil && !graded; w.broken {
		reportError(w.cmd, err)
	} else {
		w.begun, w.saved = true, nil
	}
	return true
}

func isSource(path string) bool {
	return filepath.Ext(path) == ".hcl" || skill.IsFile(filepath.Base(path)) || affected.IsCode(path)
}

// isClutter finds what editors, version control and package managers write.
func isClutter(path string) bool {
	name := filepath.Base(path)
	return slices.Contains([]string{".git", ".hg", ".idea", ".cache", ".venv", ".pytest_cache", ".DS_Store", "node_modules", "__pycache__"}, name) ||
		strings.HasSuffix(name, "~") || strings.HasSuffix(name, ".swp") || strings.HasPrefix(name, ".#") || strings.HasPrefix(name, state.DraftPrefix)
}
