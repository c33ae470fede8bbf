package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"skilltest/runtime"
	"skilltest/runtime/plan"
	"skilltest/runtime/result"
)

const defaultParallel = 16

// runCommand holds the flags of run.
type runCommand struct {
	specs      specFlags
	selection  selectionFlags
	output     output
	agents     agentFlags
	options    runtime.Options
	hosts      []string
	connectors string
	again      againFlags
	baseline   string
	ablate     bool
	log        string
}

func newRunCommand() *cobra.Command {
	var run runCommand
	cmd := &cobra.Command{
		Use:   "run [PATH...]",
		Short: "Run the specs below the paths, and give a verdict",
		Long: `Run the specs below the paths (default: this folder), and give a verdict.

Exit codes: 0 green, 1 a gate is missed, 2 bad usage or spec (nothing ran), 3 incomplete, 130 interrupted.`,
		Example: "  skilltest run\n  skilltest run skills/orders --tag http --report junit=junit.xml",
		RunE:    func(cmd *cobra.Command, paths []string) error { return run.execute(cmd, paths) },
	}
	run.specs.register(cmd)
	run.selection.register(cmd)
	run.again.register(cmd)
	run.output.register(cmd)
	run.agents.register(cmd)
	flags := cmd.Flags()
	flags.IntVar(&run.options.Parallel, "parallel", defaultParallel, "run at most `N` cases at a time")
	flags.BoolVar(&run.options.FailFast, "fail-fast", false, "start nothing but teardown after the first failure")
	flags.BoolVar(&run.options.Update, "update", false, "write the snapshots of cases whose other checks hold")
	flags.BoolVar(&run.options.Keep, "keep", false, "leave tmp folders, workspaces and transcripts to look at")
	flags.BoolVar(&run.options.AllTrials, "all-trials", false, "run every trial, even once the outcome is decided")
	flags.StringSliceVar(&run.hosts, "host", nil, "run agent cases on the host of this `NAME` or kind (repeat for a matrix)")
	flags.BoolVar(&run.output.noGate, "no-gate", false, "leave the gates to merge: exit 0 whatever failed, and 3 if a case could not be judged")
	flags.StringVar(&run.connectors, "connectors", "", "keep a skill from green if this `FILE`, PATH or the environment lacks what it needs (see audit)")
	flags.StringVar(&run.baseline, "baseline", "", "compare with the result stored in `FILE`, and apply max_regressions")
	flags.BoolVar(&run.ablate, "ablate", false, "run agent cases without their skill too, and report its lift")
	flags.StringVar(&run.log, "log", "", "add this run's history line to `FILE`, not to the project's history")
	return cmd
}

func (r *runCommand) execute(cmd *cobra.Command, paths []string) error {
	if err := r.check(cmd); err != nil {
		return err
	}
	if r.again.watch {
		return r.watch(cmd, paths)
	}
	tools := newToolkit()
	defer tools.runner.Close()
	compiled, err := r.specs.load(tools, paths)
	if err != nil {
		return err
	}
	narrowed, err := r.narrow(tools, compiled)
	if err != nil {
		return err
	}
	return r.runPlan(cmd, paths, tools, compiled, narrowed)
}

func (r *runCommand) check(cmd *cobra.Command) error {
	// An unset variable in a CI script must not quietly switch a check off.
	for _, name := range []string{"baseline", "changed", "log"} {
		if flag := cmd.Flags().Lookup(name); flag.Changed && flag.Value.String() == "" {
			return fmt.Errorf("--%s is empty", name)
		}
	}
	switch {
	case r.options.Parallel < 1:
		return errors.New("--parallel must be at least 1")
	case r.again.watch && r.output.json:
		return errors.New("--json prints one document, and --watch makes many; use --report json=FILE")
	case r.log != "":
		return errors.Join(checkLog(r.log, r.baseline), r.output.check(r.log))
	}
	return r.output.check()
}

// runPlan makes one whole run, and returns its exit status.
func (r *runCommand) runPlan(cmd *cobra.Command, paths []string, tools *toolkit, compiled *plan.Plan, narrowed narrowing) error {
	subset, err := r.selection.choose(tools, compiled, paths, narrowed.keep)
	if err != nil {
		return err
	}
	baseline, err := r.readBaseline(tools, compiled)
	if err != nil {
		return err
	}
	missing, err := findMissing(r.connectors, compiled)
	if err != nil {
		return err
	}
	ctx, stop := interruptible(tools.runner)
	defer stop()
	running := r.newExecution(ctx, tools)
	if tools.agents, err = r.agents.options(cmd, running, subset, r.hosts); err != nil {
		return err
	}
	if err := r.specs.imports.prepare(running, r.hosts); err != nil {
		return err
	}
	running.options.RedoFailed = narrowed.failed
	doc := running.matrix(subset, r.hosts)
	doc.Changed, doc.Notes = narrowed.ref, append(doc.Notes, narrowed.notes...)
	if r.selection.Shards > 0 {
		doc.Shard = &result.Shard{Index: r.selection.Shard, Total: r.selection.Shards}
	}
	if err := r.furtherPasses(running, subset, doc, baseline); err != nil {
		return err
	}
	addRerunCommands(doc, cmd, paths)
	missing.mark(doc)
	r.specs.imports.annotate(doc, compiled)
	running.conclude(doc, identities(compiled, r.hosts))
	unlogged := r.remember(compiled, doc)
	running.terminal.Document(doc)
	return r.output.finish(doc, unlogged)
}
