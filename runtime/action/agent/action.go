// Package agent is the action that gives an agent a prompt and observes what it does.
//
// A call becomes a trial. Its record comes from a recording, the cache or a live run
// on a host, and the checks read only the record and the files.
package agent

import (
	"context"
	"errors"
	"fmt"

	"skilltest/dsl/importer"
	"skilltest/dsl/skill"
	"skilltest/runtime"
	"skilltest/runtime/action/agent/host"
	"skilltest/runtime/action/agent/workspace"
	"skilltest/runtime/action/mcp"
	"skilltest/runtime/proc"
	"skilltest/runtime/secret"
	"skilltest/runtime/state"
)

// Options are the command line's choices for one pass over the plan.
type Options struct {
	Host                          string // one --host value, or ""
	Results                       string // a file that stands for that of a results host, which then comes before a default host
	NoCache, Record, Replay, Keep bool
	Budget                        *Budget // nil for no limits
	Runner                        *proc.Runner
	Masker                        *secret.Masker
}

// Action runs agent blocks. What it learns of skills and programs lasts for one run.
type Action struct {
	options Options

	cache      state.TrialCache
	recordings state.Recordings
	kept       keptFiles
	digests    workspace.Digests
	sandboxes  host.Sandboxes
	mocks      mcp.Mocks

	skills   memo[string, *skill.Skill]    // by folder
	scans    memo[string, *workspace.Scan] // by skill folder
	treeSums memo[treeVersion, string]
	specs    memo[string, []string] // by folder
	usesCRLF memo[string, bool]     // by spec
	hostSums memo[string, string]
	results  memo[string, map[string]importer.Result] // by file
	keyLocks memo[string, chan struct{}]
}

// New returns the agent action. It is also a runtime.Screener and an io.Closer.
func New(options Options) *Action {
	if options.Budget == nil {
		options.Budget = NewBudget(NoLimit, NoLimit)
	}
	return &Action{options: options}
}

// Close stops the mocked MCP servers, and takes back what should not have been stored.
func (a *Action) Close() error {
	_ = a.mocks.Close()
	return a.kept.retract(a.options.Masker)
}

// Screen turns away a case that no trial could settle, before a service starts for it.
func (a *Action) Screen(call *runtime.Call) error {
	chosen, err := a.chooseHost(call)
	if err != nil || chosen.isResults() {
		return err
	}
	if reason := neverKept(call); reason != "" && a.options.Replay {
		return runtime.Pending("--replay cannot run it, as " + reason + " and so it is never recorded")
	}
	return a.refuseUnreported(call, chosen)
}

// Run makes one trial, or finds one that was made before.
func (a *Action) Run(ctx context.Context, call *runtime.Call) (*runtime.Outcome, error) {
	if err := a.Screen(call); err != nil {
		return nil, err
	}
	if chosen, _ := a.chooseHost(call); chosen.isResults() {
		return a.gradeSupplied(call, chosen)
	}
	t, err := a.newTrial(call)
	if err != nil {
		return nil, err
	}
	err = t.obtain(ctx)
	if t.record == nil {
		return nil, err
	}
	return t.outcome(err == nil), err
}

// refuseUnreported stops a check or a limit on something that the host cannot tell, before money is spent on it.
func (a *Action) refuseUnreported(call *runtime.Call, h *hostChoice) error {
	if call.Expect.Has("triggered") && call.Skill == nil && !call.Args.Has("skill") {
		return errors.New(noSkill)
	}
	for _, check := range []string{"triggered", "tools", "not_tools", "tool_order"} {
		if h.TextOnly() && call.Expect.Has(check) && (check != "triggered" || !call.WithoutSkill) {
			return fmt.Errorf("%s cannot be checked: %s", check, textOnly(h.Name))
		}
	}
	if h.TextOnly() && call.Args.Has("max_turns") {
		return errors.New("max_turns cannot be kept: " + textOnly(h.Name))
	}
	if h.hasNoCost() && call.Reads != nil && call.Reads("cost_usd") {
		return errors.New(notReported(h.Name, "cost_usd"))
	}
	return nil
}

const noSkill = "triggered needs a skill, and there is no SKILL.md at or above this spec; name its folder with skill = \"…\""

func textOnly(host string) string {
	return fmt.Sprintf(`host %q prints only text; give it format = "events"`, host)
}

func notReported(host, what string) string {
	return fmt.Sprintf("host %q did not report %s", host, what)
}
