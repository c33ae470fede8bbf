package agent

import (
	"time"

	"skilltest/dsl"
	"skilltest/runtime/action/agent/host"
	"skilltest/runtime/action/mcp"
)

const (
	hostBlock      = "host"
	defaultTimeout = 10 * time.Minute
)

// Schema describes the agent block, its checks and the host block.
func (*Action) Schema() *dsl.ActionSchema {
	return &dsl.ActionSchema{
		Schema: agentSchema(), Expect: expectSchema(), Timeout: defaultTimeout, Trials: true,
		Values:    valueNames(),
		Resources: []*dsl.Schema{hostSchema(), mcp.ServerSchema()},
	}
}

func agentSchema() dsl.Schema {
	return dsl.Schema{
		Name: "agent",
		Doc:  "Gives an agent a prompt, in a fresh workspace with the skill installed.",
		Attrs: []dsl.Attr{
			{Name: "prompt", Type: dsl.String, Check: checkTexts, Doc: "What the user says."},
			{Name: "turns", Type: dsl.Strings, Check: checkTexts, Doc: "Several prompts of one conversation, each sent after the last is answered."},
			{Name: "host", Type: dsl.Names, Refers: hostBlock, Choices: programKinds(), Static: true, Check: checkOne, Doc: "The host block or kind to run on, when `--host` is not given."},
			{Name: "skill", Type: dsl.Path, Static: true, Doc: "The folder of the skill under test. Default: the nearest one."},
			{Name: "skills", Type: dsl.Paths, Doc: "The folders of neighbours to install too."},
			{Name: "files", Type: dsl.Any, Check: checkFiles, Doc: "Files and folders to copy in: a list of paths or patterns, which keep their place, or workspace path → source or `{ content = TEXT }`."},
			{Name: "setup", Type: dsl.Strings, Check: checkCommand, Doc: "What to run in the workspace first: a program and its arguments, or lines for the shell."},
			{Name: "env", Type: dsl.TextMap, Check: dsl.CheckEnvironment, Doc: "Environment variables for the agent's commands, `setup` and `check`."},
			{Name: "mcp_servers", Type: dsl.Names, Refers: mcp.ServerKind, Static: true, Doc: "The MCP servers to hand the agent."},
			{Name: "network", Type: dsl.Strings, Check: checkAddresses, Doc: "Hosts, or host:port, that sandboxed commands may reach beside the case's services."},
			{Name: "read_only", Type: dsl.Bool, Doc: "The agent may only load skills, read and search."},
			{Name: "max_turns", Type: dsl.Int, Check: dsl.CheckPositive, Doc: "The most replies of the model to one prompt. Default: none, or 6 for a trigger case."},
			{Name: "cache", Type: dsl.Bool, Static: true, Doc: "`false` keeps the case's trials from being cached or recorded."},
		},
		Exclusive: [][]string{{"prompt", "turns"}},
		NeedsOne:  []string{"prompt", "turns"},
	}
}

func expectSchema() dsl.Schema {
	return dsl.Schema{
		Attrs: []dsl.Attr{
			{Name: "triggered", Type: dsl.Bool, Doc: "Whether the skill under test loaded."},
			{Name: "tools", Type: dsl.Strings, Check: checkTools, Doc: "Each of these tools was called."},
			{Name: "not_tools", Type: dsl.Strings, Check: checkTools, Doc: "None of these was called, in any trial, even in vain."},
			{Name: "tool_order", Type: dsl.Strings, Check: checkTools, Doc: "These were called in this order, with any others between."},
			{Name: "judge", Type: dsl.Strings, Check: checkTexts, Doc: "Statements that a model must find true, with quoted evidence."},
		},
		Blocks: []*dsl.Schema{{
			Name: "check",
			Doc:  "Runs a command in the workspace afterwards, with the answer on stdin. It must exit with 0.",
			Attrs: []dsl.Attr{
				{Name: "command", Type: dsl.Strings, Check: checkCommand, Doc: "The program and its arguments."},
				{Name: "shell", Type: dsl.Shell, Check: checkTexts, Doc: "A script for `/bin/sh`, or `cmd.exe` on Windows."},
				{Name: "env", Type: dsl.TextMap, Check: dsl.CheckEnvironment, Doc: "More environment variables."},
			},
			Exclusive: [][]string{{"command", "shell"}},
			NeedsOne:  []string{"command", "shell"},
		}},
	}
}

func hostSchema() *dsl.Schema {
	return &dsl.Schema{
		Name: hostBlock, Labelled: true, Check: checkHost,
		Doc: "An agent program and its settings.",
		Attrs: []dsl.Attr{
			{Name: "kind", Type: dsl.String, Static: true, Choices: host.KindNames(), Doc: "Which program it is. Default: the block's name, if that is a kind."},
			{Name: "model", Type: dsl.String, Static: true, Doc: "The model, as the program names it. Default: the program's own."},
			{Name: "command", Type: dsl.Strings, Check: checkCommand, Doc: "The program and its first arguments. Default: the kind's program, on PATH."},
			{Name: "file", Type: dsl.Path, Static: true, Doc: "The results, filled in by hand, that a `results` host grades when no other host is chosen."},
			{Name: "format", Type: dsl.String, Static: true, Choices: []string{"text", "events"}, Doc: "What a `command` host prints. Default: `text`."},
			{Name: "env", Type: dsl.TextMap, Check: dsl.CheckEnvironment, Doc: "Environment variables for the program."},
			{Name: "parallel", Type: dsl.Int, Static: true, Check: dsl.CheckPositive, Doc: "The most runs at once. Default: 4, or no limit for a `command` host."},
			{Name: "sandbox", Type: dsl.Bool, Static: true, Doc: "`false` lets the agent's commands run unconfined."},
			{Name: "judge_host", Type: dsl.Names, Refers: hostBlock, Choices: programKinds(), Static: true, Check: checkOne, Doc: "The host block or kind that grades `judge` statements. Default: this one."},
			{Name: "recordings", Type: dsl.Path, Static: true, Doc: "The folder of `--record` and `--replay`. Default: `recordings` beside the spec."},
			{Name: "default", Type: dsl.Bool, Static: true, Doc: "Agent cases run on this host when none is named."},
		},
	}
}
