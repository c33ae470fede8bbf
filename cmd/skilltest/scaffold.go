package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"skilltest/cmd/skilltest/internal/scaffold"
	"skilltest/runtime/gate"
	"skilltest/runtime/proc"
)

type scaffoldCommand struct {
	options                   scaffold.Options
	symbols, dryRun, noVerify bool
	printTemplate, probe      string
}

func newScaffoldCommand() *cobra.Command {
	var s scaffoldCommand
	cmd := &cobra.Command{
		Use:   "scaffold PATH...",
		Short: "Write pytest or Jest skeletons for Python, JavaScript and TypeScript",
		Long: `Write a happy-path, a boundary and an error test for each public function and method.
The tests are skipped until you finish them, and an existing file is only appended to.
Sources are parsed, not run; but pytest or Jest then loads the tests, which imports them.`,
		Example: "  skilltest scaffold src/\n  skilltest scaffold scripts/price.py --dry-run\n  skilltest scaffold lib/ --symbols",
		RunE: func(_ *cobra.Command, paths []string) error {
			var runner proc.Runner
			defer runner.Close()
			ctx, stop := interruptible(&runner)
			defer stop()
			s.options.Paths = paths
			err := s.run(ctx, &runner)
			if ctx.Err() != nil {
				return exitStatus(gate.ExitInterrupted)
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&s.options.Framework, "framework", "", "take only the files for `pytest|jest` (default: by file extension)")
	flags.StringVar(&s.options.Out, "out", "", "write tests to `DIR` (default: tests for pytest, beside the source for Jest)")
	flags.BoolVar(&s.options.Private, "private", false, "include names that start with _, and what is private or not exported")
	flags.BoolVar(&s.dryRun, "dry-run", false, "print what would be written, and write nothing")
	flags.BoolVar(&s.symbols, "symbols", false, "print the functions and methods as JSON, and write nothing")
	flags.BoolVar(&s.noVerify, "no-verify", false, "do not load the tests with pytest or Jest, so that no source is imported")
	flags.StringVar(&s.options.Templates, "templates", "", "use pytest.tmpl or jest.tmpl from `DIR`")
	flags.StringVar(&s.printTemplate, "print-template", "", "print the built-in template for `pytest|jest`")
	flags.StringVar(&s.options.Python, "python", "", "the Python `PROGRAM` that parses and runs pytest (default: python3)")
	flags.DurationVar(&s.options.Timeout, "timeout", time.Minute, "the limit on each run of pytest or Jest")
	flags.StringVar(&s.probe, scaffold.ProbeFlag, "", "")
	flags.Lookup(scaffold.ProbeFlag).Hidden = true
	return cmd
}

func (s *scaffoldCommand) run(ctx context.Context, runner *proc.Runner) error {
	if s.probe != "" {
		scaffold.Probe(s.probe)
		return nil
	}
	if s.printTemplate != "" {
		text, err := scaffold.BuiltInTemplate(s.printTemplate)
		fmt.Print(text)
		return err
	}
	if len(s.options.Paths) == 0 {
		return errors.New("name a source file or a folder, as in: skilltest scaffold src")
	}
	project, err := scaffold.Read(ctx, runner, s.options)
	if err != nil {
		return err
	}
	log := scaffold.Log{Out: os.Stdout, Err: os.Stderr}
	log.Faults(project)
	if s.symbols {
		err = project.WriteSymbols(os.Stdout)
	} else {
		err = s.write(ctx, project, &log)
	}
	if err == nil && log.Failed {
		return exitStatus(gate.ExitMissed)
	}
	return err
}

func (s *scaffoldCommand) write(ctx context.Context, project *scaffold.Project, log *scaffold.Log) error {
	files, err := project.Plan()
	if err != nil {
		return err
	}
	log.Empty(project)
	var written []*scaffold.File
	for _, file := range files {
		if file.Err == nil && file.Added > 0 && !s.dryRun {
			file.Err = file.Write()
		}
		if log.File(file, s.dryRun); file.Err == nil {
			written = append(written, file)
		}
	}
	if !s.dryRun && !s.noVerify {
		if loadings := project.Verify(ctx, written); ctx.Err() == nil {
			log.Loadings(loadings)
		}
	}
	return nil
}
