package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"skilltest/matchers"
	"skilltest/runtime"
	"skilltest/runtime/action/agent/transcript"
	"skilltest/runtime/result"
)

func valueNames() []string {
	return []string{"triggered", "skills", "tools", "calls", "files", "answers", "turns", "tokens", "cost_usd"}
}

// outcome offers the record to the checks. That of a run that broke only explains the error.
func (t *trial) outcome(finished bool) *runtime.Outcome {
	r := t.record
	t.report.DurationMS, t.report.Usage = r.DurationMS, r.Usage
	t.report.Skills, t.report.Tools = r.Skills(), r.Tools()
	outcome := &runtime.Outcome{
		Duration: time.Duration(r.DurationMS * float64(time.Millisecond)),
		Trial:    &t.report, Evidence: t.explain, Close: t.files.Close,
	}
	if t.options.Keep {
		outcome.Close = t.keep()
	}
	if !finished {
		return outcome
	}
	if t.target != nil && !r.TextOnly {
		t.report.Triggered = new(r.Loaded(t.target.Name))
	}
	outcome.Text, outcome.Values, outcome.Files = r.Answer(), values{t}, t.files
	outcome.JSON = func() (any, error) { return answerJSON(outcome.Text) }
	outcome.Check, outcome.CostlyCheck = t.check, t.costlyCheck
	return outcome
}

func (t *trial) costlyCheck(ctx context.Context) (runtime.Findings, error) {
	if findings, err := t.runCheck(ctx); err != nil || len(findings.Failures) > 0 {
		return findings, err
	}
	return t.grade(ctx)
}

func (t *trial) explain() []result.Evidence {
	if len(t.record.Steps) == 0 {
		return t.evidence
	}
	title := fmt.Sprintf("transcript of trial %d", t.call.Trial)
	return append([]result.Evidence{{Title: title, Text: t.record.Brief(t.options.Masker.Mask)}}, t.evidence...)
}

// answerJSON reads the answer as JSON or, failing that, its last fenced JSON block.
func answerJSON(text string) (any, error) {
	if value, err := matchers.ParseJSON(text); err == nil {
		return value, nil
	}
	block, found := lastFencedJSON(text)
	if !found {
		return nil, errors.New("the answer is not JSON, and has no fenced JSON block")
	}
	value, err := matchers.ParseJSON(block)
	if err != nil {
		return nil, fmt.Errorf("the answer's last JSON block is not valid: %w", err)
	}
	return value, nil
}

// lastFencedJSON gives the last block that is marked json, or that is unmarked and starts as JSON does.
func lastFencedJSON(text string) (block string, found bool) {
	language, start, at := "", -1, 0
	for line := range strings.Lines(text) {
		info, isFence := strings.CutPrefix(strings.TrimSpace(line), "```")
		if isFence && start < 0 {
			language, start = strings.ToLower(strings.Trim(info, "` ")), at+len(line)
		} else if isFence {
			body := strings.TrimSpace(text[start:at])
			if language == "json" || language == "" && strings.IndexAny(body, "{[") == 0 {
				block, found = body, true
			}
			start = -1
		}
		at += len(line)
	}
	if start >= 0 && language == "json" { // never closed, but still the last
		return text[start:], true
	}
	return block, found
}

// values are what expressions see of a trial. Each is made only when it is read.
type values struct{ *trial }

func (values) Keys() []string {
	return slices.DeleteFunc(valueNames(), func(name string) bool { return name == "files" })
}

func (v values) Get(name string) (any, bool) {
	r := v.record
	switch {
	case name == "answers":
		return r.Answers(), true
	case !slices.Contains(v.Keys(), name):
		return nil, false
	case r.TextOnly:
		return matchers.Unavailable(name + " cannot be read: " + textOnly(v.host.Name)), true
	case name == "triggered" && v.target == nil:
		return matchers.Unavailable(noSkill), true
	case name == "triggered":
		return r.Loaded(v.target.Name), true
	case name == "skills":
		return r.Skills(), true
	case name == "tools":
		return r.Tools(), true
	case name == "calls":
		return calls(r.Transcript), true
	case name == "turns":
		return r.Turns, true
	case name == "tokens" && r.Tokens != nil:
		return *r.Tokens, true
	case name == "cost_usd" && r.CostUSD != nil:
		return *r.CostUSD, true
	}
	return matchers.Unavailable(notReported(v.host.Name, name)), true
}

func calls(t *transcript.Transcript) []any {
	all := []any{}
	for _, step := range t.Steps {
		if step.Kind != transcript.Tool {
			continue
		}
		input, err := matchers.ParseJSON(string(step.Input))
		if err != nil {
			input = matchers.NewObject(0)
		}
		call := matchers.NewObject(4)
		call.Set("name", step.Name)
		call.Set("input", input)
		call.Set("output", step.Text)
		call.Set("error", step.Error)
		all = append(all, call)
	}
	return all
}
