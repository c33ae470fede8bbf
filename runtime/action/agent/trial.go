package agent

import (
	"cmp"
	"slices"

	"skilltest/dsl"
	"skilltest/dsl/skill"
	"skilltest/runtime"
	"skilltest/runtime/action/agent/host"
	"skilltest/runtime/action/agent/workspace"
	"skilltest/runtime/action/mcp"
	"skilltest/runtime/result"
)

// triggerTurns lets an agent look around before it reaches for a skill.
const triggerTurns = 6

// trial is one run of an agent for one case: first what is asked, then what came of it.
type trial struct {
	*Action
	call *runtime.Call
	host *hostChoice

	job      host.Job
	target   *skill.Skill // the skill under test, or nil
	fixtures workspace.Tree
	servers  []*dsl.Args

	record   *record
	files    *workspace.View
	report   result.Trial
	cacheKey string
	// unkept says why the trial is not cached or recorded.
	unkept string
	// changesErr says why record.Changes is not the whole truth.
	changesErr error
	evidence   []result.Evidence
}

func (a *Action) newTrial(call *runtime.Call) (t *trial, err error) {
	t = &trial{Action: a, call: call, target: call.Skill, unkept: neverKept(call), job: jobFor(call)}
	if t.host, err = a.chooseHost(call); err != nil {
		return nil, err
	}
	if t.host, err = a.ready(t.host, call.Blocks); err != nil {
		return nil, err
	}
	t.report.Host = t.host.Name
	a.noticeSecrets(t.host.Login(), t.job.Env)
	for _, find := range []func() error{t.findSkills, t.findFixtures, t.findServers} {
		if err := find(); err != nil {
			return nil, err
		}
	}
	return t, nil
}

func (a *Action) noticeSecrets(sets ...map[string]string) {
	for _, values := range sets {
		for name, value := range values {
			a.options.Masker.Notice(name, value)
		}
	}
}

func jobFor(call *runtime.Call) host.Job {
	args := call.Args
	job := host.Job{
		Prompts: slices.Clone(args.Strings("turns")), MaxTurns: args.Int("max_turns"), Trial: call.Trial,
		Env: args.TextMap("env"), Network: slices.Clone(args.Strings("network")),
	}
	if args.Has("prompt") {
		job.Prompts = []string{args.String("prompt")}
	}
	for i, prompt := range job.Prompts {
		job.Prompts[i] = skill.UnifyLineEnds(prompt)
	}
	if call.Trigger != "" {
		job.MaxTurns = cmp.Or(job.MaxTurns, triggerTurns)
	}
	if call.Trigger != "" || args.Bool("read_only") {
		job.Access = host.ReadOnly
	}
	return job
}

// neverKept says why a case's trials cannot stand for a later run's, or gives "".
func neverKept(call *runtime.Call) string {
	switch {
	case call.Args.Has("cache") && !call.Args.Bool("cache"):
		return "it has cache = false"
	case call.UsesService:
		return "it uses a service"
	case call.UsesTmp:
		return "it uses tmp"
	}
	for _, name := range call.Args.Strings("mcp_servers") {
		if !mcp.IsMocked(call.Blocks.Peek(mcp.ServerKind, name)) {
			return "it uses a real MCP server"
		}
	}
	return ""
}
