package main

import (
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"skilltest/runtime/gate"
	"skilltest/runtime/result"
)

func newMergeCommand() *cobra.Command {
	var output output
	var baseline string
	cmd := &cobra.Command{
		Use:   "merge SHARD...",
		Short: "Join the results of shards, and apply the gates",
		Long: `Join the results of "run --shard I/N --report json=FILE" into that of one run, and apply the gates.
It needs every shard of one plan exactly once, and no specs.`,
		Example: "  skilltest merge shard-*.json --baseline main.json --report json=result.json",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := output.check(args...); err != nil {
				return err
			}
			doc, err := mergeFiles(args, baseline)
			if err != nil {
				return err
			}
			gate.Grade(doc)
			output.newTerminal().Document(doc)
			return output.finish(doc)
		},
	}
	output.register(cmd)
	cmd.Flags().StringVar(&baseline, "baseline", "", "compare with the result stored in `FILE`")
	return cmd
}

func mergeFiles(paths []string, baseline string) (*result.Document, error) {
	parts, faults := make([]gate.Part, len(paths)), make([]error, len(paths))
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for i, path := range paths {
		readers.Go(func() error {
			parts[i].Name = path
			parts[i].Document, faults[i] = readResult(path)
			return faults[i]
		})
	}
	if readers.Wait() != nil {
		return nil, errors.Join(faults...)
	}
	doc, err := gate.Merge(parts)
	if err != nil {
		return nil, err
	}
	if baseline != "" {
		return doc, compareWithFile(doc, baseline)
	}
	// Otherwise a regression that a shard found would vanish.
	if i := slices.IndexFunc(parts, func(part gate.Part) bool { return part.Comparison != nil }); i >= 0 {
		return nil, fmt.Errorf("%s was run with --baseline %s; give merge the same", parts[i].Name, parts[i].Comparison.Baseline)
	}
	return doc, nil
}
