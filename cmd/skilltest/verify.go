package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"skilltest/cmd/skilltest/internal/verify"
	"skilltest/dsl"
	"skilltest/dsl/skill"
	"skilltest/runtime"
	"skilltest/runtime/action/agent"
	"skilltest/runtime/plan"
	"skilltest/runtime/result"
)

type verifyCommand struct {
	run     runCommand
	options verify.Options
	host    string
}

func newVerifyCommand() *cobra.Command {
	var v verifyCommand
	cmd := &cobra.Command{
		Use:   "verify [APP]",
		Short: "Check a backend against the finished tasks in .plan",
		Long: `Check a backend against .plan/features.json and .plan/test-cases.json, in layers:
unit tests, API contracts, test cases and acceptance criteria. With APP, only that app's tasks.

Exit codes: 0 passed, 1 failed, 2 nothing to verify or bad usage, 3 not fully verified, 130 interrupted.`,
		Example: "  skilltest verify\n  skilltest verify order-service --report html=verify.html\n  skilltest verify --start 'bin/server' --port 4000 --health /up",
		Args:    cobra.MaximumNArgs(1),
		RunE:    func(_ *cobra.Command, args []string) error { return v.execute(append(args, "")[0]) },
	}
	v.run.output.register(cmd)
	v.run.specs.registerValues(cmd)
	flags, o := cmd.Flags(), &v.options
	flags.StringVarP(&o.Root, "dir", "C", ".", "the `FOLDER` that holds .plan")
	flags.StringVar(&o.Framework, "framework", "", "treat the app as one of this framework (`NAME`), and detect nothing")
	flags.StringVar(&o.Start, "start", "", "start the app with this shell `COMMAND`")
	flags.IntVar(&o.Port, "port", 0, "the `PORT` that the app listens on")
	flags.StringVar(&o.Health, "health", "", "a `PATH` that answers below 400 once the app is ready")
	flags.StringVar(&o.TestCommand, "test-command", "", "run the unit tests with this shell `COMMAND`")
	flags.StringVar(&o.BaseURL, "base-url", "", "use the service that is running at `URL`, and start none")
	flags.BoolVar(&o.AllowWrites, "allow-writes", false, "send generated POST, PUT, PATCH and DELETE requests to --base-url")
	flags.StringArrayVarP(&o.Headers, "header", "H", nil, "add `'NAME: VALUE'` to contracts' requests (repeatable)")
	flags.StringVar(&v.host, "host", "", "let an agent on the host of this `NAME` or kind judge the criteria that no case covers")
	return cmd
}

func (v *verifyCommand) execute(app string) error {
	tools := newToolkit()
	defer tools.runner.Close()
	verification, err := v.prepare(app)
	if faults, refused := errors.AsType[verify.Refusal](err); refused {
		return masked(tools.masker, faults)
	} else if err != nil {
		return err
	}
	defer verification.Close()
	layers, covering, err := v.plan(tools, verification)
	if err != nil {
		return err
	}
	ctx, stop := interruptible(tools.runner)
	defer stop()
	v.run.options.Parallel, tools.adapt = defaultParallel, verification.Adapt
	running := v.run.newExecution(ctx, tools)
	running.options.Progress = unlisted{running.options.Progress}
	running.terminal.Begin(len(layers.Cases) + len(covering.Cases))
	doc := running.pass(layers, v.host, running.options)
	// A spec's own service may want the port that the layers used, so its cases come after them.
	if len(covering.Cases) > 0 {
		absorb(doc, running.pass(covering, v.host, running.options))
	}
	verification.Conclude(doc)
	running.conclude(doc, slices.Concat(identities(layers.Plan, nil), identities(covering.Plan, nil)))
	verify.AddConclusion(doc)
	running.terminal.Document(doc)
	return v.run.output.finish(doc)
}

// unlisted keeps cases off the terminal until the criteria are settled.
type unlisted struct{ runtime.Progress }

func (unlisted) Ordered(*result.Case) {}

func (v *verifyCommand) prepare(app string) (_ *verify.Run, err error) {
	options := v.options
	if options.Framework != "" {
		err = checkFramework(options.Framework)
	}
	if fault, unknown := errors.AsType[*dsl.Diagnostic](err); unknown {
		return nil, verify.Refusal{{Message: fault.Message, Hint: fault.Hint}}
	}
	if options.Port < 0 || options.Port > 65535 {
		return nil, errors.New("--port must be from 1 to 65535")
	}
	if err := errors.Join(v.run.output.check(), checkBaseURL(options.BaseURL)); err != nil {
		return nil, err
	}
	if options.Root, err = filepath.Abs(options.Root); err != nil {
		return nil, err
	}
	options.App, options.Review = app, v.host != ""
	if term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stderr.Fd())) {
		answers := bufio.NewReader(os.Stdin)
		options.Ask = func(question string) string {
			fmt.Fprint(os.Stderr, strings.Map(dropControl, question))
			answer, _ := answers.ReadString('\n')
			return answer
		}
	}
	return verify.Prepare(options)
}

func dropControl(r rune) rune {
	if r != '\n' && !unicode.IsGraphic(r) {
		return -1
	}
	return r
}

// plan gives the layers' cases, and those of the project's specs that cover a criterion.
func (v *verifyCommand) plan(tools *toolkit, verification *verify.Run) (layers, covering *plan.Subset, err error) {
	found, err := discover(tools, []string{v.options.Root}, v.run.specs.exclude)
	if err != nil {
		return nil, nil, err
	}
	found.Specs = slices.DeleteFunc(found.Specs, func(path string) bool {
		data, err := skill.ReadFile(path)
		return err == nil && !strings.Contains(skill.DecodeText(data), "covers")
	})
	found.Skills = nil
	var source dsl.Source
	compile := func(covered map[string]bool) (*plan.Plan, error) {
		source = verification.Source(covered)
		return v.run.specs.compile(tools, found, []dsl.Source{source})
	}
	compiled, err := compile(nil)
	if faults, refused := errors.AsType[refusal](err); refused && verification.DropCases(faults) {
		compiled, err = compile(nil)
	}
	if err == nil && v.host != "" {
		compiled, err = compile(coveredBy(compiled))
	}
	if err == nil && v.host != "" {
		err = agent.CheckHostFlag(v.host, declaredHosts(compiled))
	}
	if err != nil {
		return nil, nil, err
	}
	isLayer := func(n *plan.Node) bool { return n.Unit.File.Path == source.Path }
	layers, _ = compiled.Select(plan.Selection{Keep: isLayer})
	covering, _ = compiled.Select(plan.Selection{Keep: func(n *plan.Node) bool { return !isLayer(n) && verification.Concerns(n.Settings.Covers) }})
	return layers, covering, nil
}

func coveredBy(compiled *plan.Plan) map[string]bool {
	covered := map[string]bool{}
	for _, node := range compiled.Nodes {
		if node.IsCase() && node.Settings.Skip == "" {
			for _, name := range node.Settings.Covers {
				covered[name] = true
			}
		}
	}
	return covered
}
