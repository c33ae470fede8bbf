package agent

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"skilltest/dsl/importer"
	"skilltest/dsl/importer/jsondoc"
	"skilltest/dsl/skill"
	"skilltest/runtime"
	"skilltest/runtime/action/agent/host"
	"skilltest/runtime/action/agent/transcript"
	"skilltest/runtime/action/agent/workspace"
	"skilltest/runtime/result"
)

// resultsHost gives the nearest host that is a file of results filled in by hand, or nil.
func resultsHost(blocks runtime.Resources) *hostChoice {
	hosts := declaredHosts(blocks)
	if at := slices.IndexFunc(hosts, (*hostChoice).isResults); at >= 0 {
		return hosts[at]
	}
	return nil
}

func (h *hostChoice) isResults() bool { return h.Kind.Name == host.ResultsKind }

// gradeSupplied offers the checks a case's entry in a results file, as if it were a trial.
func (a *Action) gradeSupplied(call *runtime.Call, h *hostChoice) (*runtime.Outcome, error) {
	path := cmp.Or(a.options.Results, h.block.String("file"))
	entry, err := a.suppliedFor(call, path)
	if err != nil {
		return nil, err
	}
	t := &trial{Action: a, call: call, host: h, job: jobFor(call), target: cmp.Or(call.Skill, &skill.Skill{Name: "the skill"}), files: workspace.Stored(nil, nil)}
	t.report = result.Trial{Host: h.Name, Source: result.Supplied, Note: "graded from " + filepath.Base(path) + "; no agent ran"}
	t.record = &record{Transcript: transcriptOf(entry, t.job.Prompts[0], t.target.Name)}
	outcome := t.outcome(true)
	if entry.Triggered == nil {
		t.report.Triggered = nil
	}
	outcome.CostlyCheck = func(context.Context) (runtime.Findings, error) {
		if call.Expect.Has("judge") || call.Expect.Block("check") != nil {
			return runtime.Findings{}, runtime.Pending("its other checks hold, but judge and check need a host")
		}
		return runtime.Findings{}, nil
	}
	return outcome, nil
}

func (a *Action) suppliedFor(call *runtime.Call, path string) (entry importer.Result, err error) {
	name := filepath.Base(path)
	if _, err := os.Stat(path); os.IsNotExist(err) {
		return entry, runtime.Pending("the cases are ready, and results are awaited: add --host NAME, or fill in the " + name + " that `skilltest import --results-template` writes")
	}
	entries, err := a.results.try(path, func() (map[string]importer.Result, error) { return readResults(path) })
	if err != nil {
		return entry, err
	}
	entry, found := entries[call.Name]
	lacks := lackedBy(entry, call)
	switch {
	case call.WithoutSkill:
		return entry, runtime.Pending("a results file cannot show what happens without the skill")
	case !found:
		return entry, runtime.Pending(name + " has no result for this case")
	case entry.Query != nil && !slices.Equal(strings.Fields(*entry.Query), strings.Fields(jobFor(call).Prompts[0])):
		return entry, runtime.Pending("the result in " + name + " is stale: it is for another query")
	case entry.Broke != "":
		return entry, fmt.Errorf("%s:%d says that the run broke: %s", name, entry.Line, entry.Broke)
	case entry.NotRun != "":
		return entry, runtime.Pending("the result is awaited: its status in " + name + " is " + entry.NotRun)
	case len(lacks) > 0:
		return entry, runtime.Pending("the result is awaited: " + name + " does not give " + strings.Join(lacks, ", "))
	}
	return entry, nil
}

func readResults(path string) (map[string]importer.Result, error) {
	doc := jsondoc.Read(path)
	entries := importer.ReadResults(doc)
	for _, problem := range doc.Problems {
		if !problem.Warning {
			return nil, fmt.Errorf("%s:%d: %s", filepath.Base(path), problem.Line, problem.Message)
		}
	}
	return entries, nil
}

// lackedBy names what the case checks and the entry leaves open. Taking that for empty could pass a negative check.
func lackedBy(entry importer.Result, call *runtime.Call) (lacks []string) {
	for _, field := range []struct {
		name  string
		given bool
		uses  []string // checks and values
	}{
		{"triggered", entry.Triggered != nil, []string{"triggered"}},
		{"output", entry.Output != nil, []string{"contains", "not_contains", "matches", "json", "schema", "snapshot", "text", "answers"}},
		{"tools", entry.Tools != nil, []string{"tools", "not_tools", "tool_order"}},
		{"what only a live run shows", false, []string{"files", "skills", "calls", "turns", "max_time", "duration_ms"}},
	} {
		if !field.given && slices.ContainsFunc(field.uses, func(name string) bool { return call.Expect.Has(name) || call.Reads(name) }) {
			lacks = append(lacks, field.name)
		}
	}
	return lacks
}

func transcriptOf(entry importer.Result, prompt, skillName string) *transcript.Transcript {
	t := &transcript.Transcript{}
	t.Add(transcript.Step{Kind: transcript.Prompt, Text: prompt})
	if entry.Triggered != nil && *entry.Triggered {
		t.Add(transcript.Step{Kind: transcript.Skill, Name: skillName})
	}
	for _, tool := range entry.Tools {
		t.Add(transcript.Step{Kind: transcript.Tool, Name: transcript.Neutral(tool), Native: tool})
	}
	if entry.Output != nil {
		t.Add(transcript.Step{Kind: transcript.Text, Text: *entry.Output})
	}
	return t
}
