package main

import (
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"skilltest/runtime/action/agent"
	"skilltest/runtime/plan"
)

// agentFlags are the flags of run that bear on agent cases alone.
type agentFlags struct {
	noCache, record, replay bool
	maxCost                 float64
	maxTrials               int
	budget                  *agent.Budget // one for all the runs of --watch
}

func (f *agentFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.noCache, "no-cache", false, "run every trial live, even if an earlier one could be reused")
	flags.BoolVar(&f.record, "record", false, "also write trials to the recordings folder, to be committed")
	flags.BoolVar(&f.replay, "replay", false, "take trials from the recordings alone, and start no agent")
	flags.Float64Var(&f.maxCost, "max-cost", 0, "start no more trials once they have cost this many `USD`")
	flags.IntVar(&f.maxTrials, "max-trials", 0, "start at most `N` live trials")
}

// options vets the flags, and gives what every pass over the subset shares.
func (f *agentFlags) options(cmd *cobra.Command, running *execution, subset *plan.Subset, hosts []string) (agent.Options, error) {
	switch {
	case f.replay && (f.record || f.noCache):
		return agent.Options{}, errors.New("--replay runs nothing live, so it cannot go with --record or --no-cache")
	case f.maxTrials < 0 || f.maxCost < 0 || math.IsNaN(f.maxCost) || math.IsInf(f.maxCost, 0):
		return agent.Options{}, errors.New("--max-cost and --max-trials must be numbers from 0 up")
	}
	for _, name := range hosts {
		if err := agent.CheckHostFlag(name, declaredHosts(subset.Plan)); err != nil {
			return agent.Options{}, err
		}
	}
	maxCost, maxTrials := float64(agent.NoLimit), agent.NoLimit
	if cmd.Flags().Changed("max-cost") {
		maxCost = f.maxCost
	}
	if cmd.Flags().Changed("max-trials") {
		maxTrials = f.maxTrials
	}
	if f.budget == nil {
		f.budget = agent.NewBudget(maxCost, maxTrials)
	}
	f.budget.BeforeFirstTrial = func() {
		most := mostTrials(subset) * max(1, len(hosts))
		if ablate, _ := cmd.Flags().GetBool("ablate"); ablate {
			most *= 2
		}
		if maxTrials != agent.NoLimit {
			most = min(most, maxTrials)
		}
		running.terminal.Note(fmt.Sprintf("live trials: at most %d, and fewer where one is reused or an outcome is decided early", most))
	}
	return agent.Options{NoCache: f.noCache, Record: f.record, Replay: f.replay, Keep: running.options.Keep, Budget: f.budget}, nil
}

func declaredHosts(p *plan.Plan) (names []string) {
	for _, file := range p.Spec.Files {
		names = append(names, file.Scope.ResourceNames("host")...)
	}
	return names
}

func mostTrials(subset *plan.Subset) (most int) {
	for _, node := range subset.Cases {
		if node.HasTrials() {
			trials, _ := node.Trials()
			most += trials * max(1, node.Settings.Attempts)
		}
	}
	return most
}
