package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"skilltest/dsl"
	"skilltest/runtime/plan"
)

// selectionFlags choose cases.
type selectionFlags struct {
	plan.Selection
}

func (f *selectionFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.Run, "run", nil, "only cases whose name is, contains or matches `PATTERN`, and what they need (repeatable)")
	cmd.Flags().StringSliceVar(&f.Tags, "tag", nil, "only cases with `TAG`, and what they need (repeatable)")
	cmd.Flags().StringSliceVar(&f.SkipTags, "skip-tag", nil, "never cases with `TAG` (repeatable)")
	cmd.Flags().Var((*shardFlag)(&f.Selection), "shard", "only part I of N, as `I/N`")
}

// choose applies the selection, and refuses an empty one unless it is a shard or keep made it so.
func (f *selectionFlags) choose(tools *toolkit, compiled *plan.Plan, paths []string, keep func(*plan.Node) bool) (*plan.Subset, error) {
	selection := f.Selection
	selection.Keep = keep
	subset, faults := compiled.Select(selection)
	if len(faults) > 0 || len(subset.Cases) > 0 {
		return subset, refuse(tools.masker, faults...)
	}
	if whole, _ := compiled.Select(plan.Selection{}); len(whole.Cases) == 0 {
		return nil, refuse(tools.masker, nothingFound("cases", paths))
	}
	if named, _ := compiled.Select(plan.Selection{Run: f.Run, Tags: f.Tags, SkipTags: f.SkipTags}); len(named.Cases) == 0 {
		return nil, refuse(tools.masker, dsl.Fault(dsl.Span{}, "nothing selected").Advise("No case fits all of --run, --tag and --skip-tag."))
	}
	return subset, nil
}

type shardFlag plan.Selection

func (s *shardFlag) Type() string { return "shard" }

func (s *shardFlag) String() string {
	if s.Shards == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Shard, s.Shards)
}

func (s *shardFlag) Set(value string) error {
	index, total, _ := strings.Cut(value, "/")
	s.Shard, _ = strconv.Atoi(index)
	s.Shards, _ = strconv.Atoi(total)
	if s.Shard < 1 || s.Shard > s.Shards {
		return fmt.Errorf("expected I/N with I from 1 to N, such as 2/4")
	}
	return nil
}
