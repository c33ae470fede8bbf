package host

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"skilltest/runtime/action/agent/transcript"
	"skilltest/runtime/result"
)

// session is the state of one job, which a driver brings up to date event by event.
type session struct {
	*transcript.Transcript
	host *Host
	job  *Job
	env  map[string]string
	// fixed are variables that a spec cannot replace. The driver takes what it can from the host's own values.
	fixed map[string]string

	id    string         // the program's own, to resume with
	calls map[string]int // the steps of unanswered calls, by id
	// ended is set once the program has said that it is done with the prompt.
	ended bool
	fault error
	// reached is set once the skill in Job.StopAt has loaded.
	reached bool
	// patient is set while the program has more to tell before it asks the model again.
	patient     bool
	turnsBefore int
}

func newSession(h *Host, job *Job) *session {
	return &session{
		Transcript: &transcript.Transcript{Program: h.Kind.Name, Model: h.Model, TextOnly: h.TextOnly()},
		host:       h, job: job, env: h.environment(job), fixed: map[string]string{}, calls: map[string]int{},
	}
}

func (s *session) begin(prompt string) {
	s.ended, s.turnsBefore = false, s.Turns
	s.Add(transcript.Step{Kind: transcript.Prompt, Text: prompt})
}

func (s *session) isOver() bool { return s.reached || s.OutOfTurns }

func (s *session) mustStop() bool {
	return s.fault != nil && !s.ended || s.isOver() && !s.patient && !s.ended
}

// nextTurn counts a reply of the model, for a program with no turn limit of its own.
// It reports whether the reply is within the limit.
func (s *session) nextTurn() bool {
	if s.job.MaxTurns > 0 && s.Turns-s.turnsBefore >= s.job.MaxTurns {
		s.OutOfTurns = true
		return false
	}
	s.Turns++
	return true
}

func (s *session) fail(status int, format string, args ...any) {
	if s.fault == nil {
		s.fault = &Fault{status, fmt.Sprintf(format, args...)}
	}
}

func (s *session) say(text string) {
	s.Add(transcript.Step{Kind: transcript.Text, Text: asStored(text)})
}

// asStored spells bytes that are not text as JSON would, so that checks see the same in a reused trial.
func asStored(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

// call notes a call, which counts as failed until it is answered.
func (s *session) call(id, native, name, input string) {
	step := transcript.Step{Kind: transcript.Tool, Name: name, Native: native, Error: true}
	if input != "" {
		step.Input = json.RawMessage(input)
	}
	s.calls[id] = s.Add(step)
}

// answer notes a call's result, and any skill that the call loaded.
func (s *session) answer(id, output string, failed bool) {
	at, found := s.calls[id]
	if !found {
		return
	}
	delete(s.calls, id)
	s.Steps[at].Text, s.Steps[at].Error = asStored(output), failed
	if s.host.Kind.IsAgentProgram() {
		s.noticeSkill(s.Steps[at])
	}
}

// toolName gives the neutral name of a tool, where the program spells an MCP tool prefix+server+"_"+tool.
func (s *session) toolName(native, prefix string) string {
	name, longest := transcript.Neutral(native), 0
	if rest, isMCP := strings.CutPrefix(native, prefix); isMCP && prefix != "" { // of a server from a fixture's settings
		server, tool, _ := strings.Cut(rest, "_")
		name = transcript.MCPName(server, tool)
	}
	for _, server := range s.job.Servers {
		if tool, found := strings.CutPrefix(native, prefix+server.Name+"_"); found && len(server.Name) > longest {
			name, longest = transcript.MCPName(server.Name, tool), len(server.Name)
		}
	}
	return name
}

// addTokens adds those of the named counts that are present.
func (s *session) addTokens(usage gjson.Result, names ...string) {
	for _, name := range names {
		if count := usage.Get(name); isAmount(count) {
			s.Usage = s.Usage.Add(result.Usage{Tokens: new(count.Int())})
		}
	}
}

func (s *session) addCost(cost gjson.Result) {
	if isAmount(cost) {
		s.Usage = s.Usage.Add(result.Usage{CostUSD: new(cost.Num)})
	}
}

func isAmount(figure gjson.Result) bool {
	const most = 1e12 // keeps sums finite
	return figure.Type == gjson.Number && figure.Num >= 0 && figure.Num < most
}

// textOf reads content that is a string or a list of blocks.
func textOf(content gjson.Result) string {
	if !content.IsArray() {
		return content.String()
	}
	var parts []string
	for _, text := range content.Get("#.text").Array() {
		parts = append(parts, text.Str)
	}
	return strings.Join(parts, "\n")
}
