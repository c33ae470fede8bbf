package main

import (
	"errors"

	"github.com/spf13/cobra"

	"skilltest/runtime"
	"skilltest/runtime/gate"
	"skilltest/runtime/result"
)

// runCommand holds the flags of run.
type runCommand struct {
	specs      specFlags
	selection  selectionFlags
	output     output
	agents     agentFlags
	options    runtime.Options
	hosts      []string
	noGate     bool
	connectors string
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
	run.output.register(cmd)
	run.agents.register(cmd)
	flags := cmd.Flags()
	flags.IntVar(&run.options.Parallel, "parallel", 16, "run at most `N` cases at a time")
	flags.BoolVar(&run.options.FailFast, "fail-fast", false, "start nothing but teardown after the first failure")
	flags.BoolVar(&run.options.Update, "update", false, "write the snapshots of cases whose other checks hold")
	flags.BoolVar(&run.options.Keep, "keep", false, "leave tmp folders, workspaces and transcripts to look at")
	flags.BoolVar(&run.options.AllTrials, "all-trials", false, "run every trial, even once the outcome is decided")
	flags.StringSliceVar(&run.hosts, "host", nil, "run agent cases on the host of this `NAME` or kind (repeat for a matrix)")
	flags.BoolVar(&run.noGate, "no-gate", false, "exit 0 whatever the verdict, and leave the gates to merge")
	flags.StringVar(&run.connectors, "connectors", "", "keep a skill from green if this `FILE`, PATH or the environment lacks what it needs (see audit)")
	return cmd
}

func (r *runCommand) execute(cmd *cobra.Command, paths []string) error {
	if r.options.Parallel < 1 {
		return errors.New("--parallel must be at least 1")
	}
	if err := r.output.check(); err != nil {
		return err
	}
	tools := newToolkit()
	defer tools.runner.Close()
	compiled, err := r.specs.load(tools, paths)
	if err != nil {
		return err
	}
	subset, err := r.selection.choose(tools, compiled, paths, nil)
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
	doc := running.matrix(subset, r.hosts)
	if r.selection.Shards > 0 {
		doc.Shard = &result.Shard{Index: r.selection.Shard, Total: r.selection.Shards}
	}
	addRerunCommands(doc, cmd, paths)
	missing.mark(doc)
	running.conclude(doc)
	running.terminal.Document(doc)
	err = r.output.finish(doc)
	if r.noGate && (err == exitStatus(gate.ExitMissed) || err == exitStatus(gate.ExitIncomplete)) { //nolint:errorlint // finish does not wrap it
		return nil
	}
	return err
}
