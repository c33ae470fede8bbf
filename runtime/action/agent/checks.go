package agent

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/pretty"

	"skilltest/matchers"
	"skilltest/runtime"
	"skilltest/runtime/action/agent/transcript"
	"skilltest/runtime/result"
)

// check evaluates the checks that need only the transcript.
func (t *trial) check() (findings runtime.Findings, err error) {
	forbidden, err := t.checkNotTools()
	failures := slices.Concat(t.checkTurns(), t.checkTriggered(), t.checkTools(), forbidden, t.checkToolOrder())
	return runtime.Findings{Failures: failures, Veto: len(forbidden) > 0}, err
}

func (t *trial) failure(check string, index int, format string, args ...any) result.Failure {
	return result.Failure{Check: check, Message: fmt.Sprintf(format, args...), Position: runtime.Position(t.call.Expect.At(check, index))}
}

// checkTurns fails a run that the limit cut short. For a trigger case that only means "not triggered".
func (t *trial) checkTurns() []result.Failure {
	if !t.record.OutOfTurns || t.call.Trigger != "" {
		return nil
	}
	message := "the agent was not done at the host's own turn limit"
	if t.job.MaxTurns > 0 {
		message = fmt.Sprintf("the agent was not done after max_turns = %d", t.job.MaxTurns)
	}
	return []result.Failure{{Check: "max_turns", Message: message, Position: runtime.Position(t.call.Args.At("max_turns", -1))}}
}

func (t *trial) checkTriggered() []result.Failure {
	if !t.call.Expect.Has("triggered") || t.call.WithoutSkill {
		return nil
	}
	name, others := t.target.Name, t.record.Skills()
	switch loaded := t.record.Loaded(name); {
	case loaded == t.call.Expect.Bool("triggered"):
		return nil
	case loaded:
		return []result.Failure{t.failure("triggered", -1, "%s loaded, and should not have", name)}
	case len(others) > 0:
		return []result.Failure{t.failure("triggered", -1, "%s did not load; %s loaded instead", name, strings.Join(others, " and "))}
	case t.record.OutOfTurns:
		return []result.Failure{t.failure("triggered", -1, "%s did not load within %d turns", name, t.job.MaxTurns)}
	}
	return []result.Failure{t.failure("triggered", -1, "%s did not load, nor did any other skill", name)}
}

// isTriggerCheck reports whether asking for the tool is asking for a skill that an ablation took away.
func (t *trial) isTriggerCheck(tool string) bool {
	return t.call.WithoutSkill && transcript.Neutral(tool) == transcript.SkillTool
}

func (t *trial) checkTools() (failures []result.Failure) {
	for i, tool := range t.call.Expect.Strings("tools") {
		if t.record.Find(tool, 0) < 0 && !t.isTriggerCheck(tool) {
			failures = append(failures, t.withTools(t.failure("tools", i, "%s was not called", tool), tool))
		}
	}
	return failures
}

func (t *trial) checkToolOrder() []result.Failure {
	order, next, previous := t.call.Expect.Strings("tool_order"), 0, ""
	for i, tool := range order {
		if t.isTriggerCheck(tool) {
			continue
		}
		at := t.record.Find(tool, next)
		if at < 0 {
			return []result.Failure{t.withTools(t.failure("tool_order", i, "%s was not called%s", tool, previous), tool)}
		}
		next, previous = at+1, " after "+tool
	}
	return nil
}

func (t *trial) withTools(failure result.Failure, wanted string) result.Failure {
	called := t.record.Tools()
	failure.Operands = []result.Operand{{Source: "tools", Value: matchers.JSON(called)}}
	if nearest := matchers.Nearest(wanted, slices.Concat(called, transcript.NeutralNames())); nearest != "" && nearest != wanted {
		failure.Hint = fmt.Sprintf("Did you mean %q?", nearest)
	}
	return failure
}

func (t *trial) checkNotTools() (failures []result.Failure, err error) {
	for i, tool := range t.call.Expect.Strings("not_tools") {
		if at := t.record.Find(tool, 0); at >= 0 {
			failure := t.failure("not_tools", i, "%s was called", tool)
			if step := t.record.Steps[at]; step.Input != nil {
				failure.Operands = []result.Operand{{Source: "input", Value: string(pretty.Ugly(step.Input))}}
			}
			failures = append(failures, failure)
		} else if why := t.cannotShow(tool); why != "" {
			err = fmt.Errorf("not_tools: %q could never fail: %s", tool, why)
		}
	}
	if len(failures) > 0 {
		return failures, nil
	}
	return nil, err
}

// cannotShow says why no call could match a forbidden name, so that a misspelt one does not pass.
func (t *trial) cannotShow(tool string) string {
	neutral, known := transcript.Neutral(tool), transcript.NeutralNames()
	switch {
	case slices.Contains(t.host.Kind.Unseen, neutral):
		return t.host.Kind.Name + " does that through its shell; look at calls in an assert"
	case slices.Contains(known, neutral), strings.ContainsAny(tool, "*?["):
		return ""
	}
	known = append(known, "Bash")
	for _, server := range t.servers {
		mocked := server.Blocks("tool")
		if len(mocked) == 0 && strings.HasPrefix(tool, transcript.MCPName(server.Label, "")) {
			return ""
		}
		for _, mock := range mocked {
			name, joined := transcript.MCPName(server.Label, mock.Label), server.Label+"_"+mock.Label
			if tool == name || strings.TrimPrefix(tool, "mcp_") == joined { // the latter as Gemini CLI and opencode spell it
				return ""
			}
			known = append(known, name)
		}
	}
	switch nearest := matchers.Nearest(tool, known); {
	case nearest != "" && !isCompound(tool, nearest):
		return fmt.Sprintf("did you mean %q?", nearest)
	case t.host.Kind.IsAgentProgram() && transcript.IsMCP(tool) && !t.calledUndeclared(tool):
		return "none of the case's mcp_servers has that tool"
	}
	return ""
}

// calledUndeclared reports whether the tool's server came from elsewhere, such as the host's own command, and was used.
func (t *trial) calledUndeclared(tool string) bool {
	return len(t.servers) == 0 && t.record.Find(tool[:strings.LastIndex(tool, "__")]+"__*", 0) >= 0
}

// isCompound tells another tool, such as WebSearch, from a slip of the name that it ends in.
func isCompound(tool, name string) bool {
	return len(tool) > len(name)+1 && strings.HasSuffix(strings.ToLower(tool), strings.ToLower(name))
}
