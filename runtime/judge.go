package runtime

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"skilltest/dsl"
	"skilltest/matchers"
	"skilltest/runtime/result"
)

// judging evaluates every check of a step against one outcome. It is also what expressions see of the outcome.
type judging struct {
	*step
	outcome  *Outcome
	expect   *dsl.Args
	failures []result.Failure
	err      error // a check needs what the host does not report

	parsed bool
	json   any // or an error
}

func (s *step) judge(ctx context.Context, outcome *Outcome) (verdict, error) {
	j := &judging{step: s, outcome: outcome, expect: s.call.Expect}
	if outcome.NoAnswer != "" {
		return failed([]result.Failure{{Check: s.written.Kind.Name, Message: outcome.NoAnswer, Position: Position(s.written.Action.Span)}}), nil
	}
	env := s.e.Env(s.node.Scope, j)
	j.checkSuccess()
	j.checkValues()
	j.checkText()
	j.checkJSON()
	for _, assertion := range j.expect.Expressions("assert") {
		j.add("assert", assertion.Span, assertion.Check(env))
	}
	veto := outcome.Check != nil && j.addFindings(outcome.Check())
	saved := j.capture(env)
	if !s.Update {
		j.checkSnapshot()
	}
	if outcome.CostlyCheck != nil && len(j.failures) == 0 && j.err == nil {
		veto = j.addFindings(outcome.CostlyCheck(ctx))
	}
	if s.Update {
		j.checkSnapshot()
	}
	v := verdict{status: result.Pass}
	if len(j.failures) > 0 {
		v = failed(j.failures)
	}
	v.saved, v.veto = saved, veto
	return v, j.err
}

func (j *judging) add(check string, at dsl.Span, mismatch *matchers.Mismatch) {
	if mismatch == nil {
		return
	}
	if unavailable, ok := errors.AsType[matchers.Unavailable](mismatch.Err); ok {
		j.err = fmt.Errorf("%s cannot be checked: %w", check, unavailable)
		return
	}
	j.failures = append(j.failures, failureOf(j.Masker, check, at, mismatch))
}

func (j *judging) addFindings(findings Findings, err error) (veto bool) {
	j.failures, j.err = append(j.failures, findings.Failures...), errors.Join(j.err, err)
	return findings.Veto
}

// capture saves what it can. After a failed check, a capture that finds nothing is only noise.
func (j *judging) capture(env matchers.Members) []savedValue {
	var saved []savedValue
	checksHeld := len(j.failures) == 0
	for _, capture := range j.captures {
		value, mismatch := capture.Value(env)
		if mismatch == nil {
			value = matchers.Detach(value)
			saved = append(saved, savedValue{capture.Name, value})
			NoticeSecrets(j.Masker, capture.Name, value, j.isCredentialSource(capture))
		} else if checksHeld {
			mismatch.Message = "cannot save " + capture.Name + ": " + mismatch.Message
			j.add("save_as", capture.Span, mismatch)
		}
	}
	return saved
}

func (j *judging) isCredentialSource(capture dsl.Expression) bool {
	source := strings.TrimRight(capture.String(), `'"] `)
	return !strings.Contains(source, "(") && j.Masker.IsCredentialName(source[strings.LastIndexAny(source, `.'"`)+1:])
}

// Keys implements matchers.Members.
func (j *judging) Keys() []string { return nil }

// Get implements matchers.Members.
func (j *judging) Get(name string) (any, bool) {
	switch {
	case j.action == nil:
		return nil, false
	case name == "text":
		return j.outcome.Text, true
	case name == "json":
		return j.parsedJSON(), true
	case name == "duration_ms":
		return milliseconds(j.outcome.Duration), true
	case name == "files" && j.outcome.Files != nil:
		return fileMembers{j.outcome.Files}, true
	case j.outcome.Values == nil:
		return nil, false
	}
	return j.outcome.Values.Get(name)
}

func (j *judging) parsedJSON() any {
	if !j.parsed {
		var err error
		if j.outcome.JSON != nil {
			j.json, err = j.outcome.JSON()
		} else if j.json, err = matchers.ParseJSON(j.outcome.Text); err != nil {
			err = fmt.Errorf("the output is not JSON: %w", err)
		}
		if j.parsed = true; err != nil {
			j.json = err
		}
	}
	return j.json
}

// value gives one of the outcome's values to a check, or fails the check if there is none.
func (j *judging) value(check, name string) (any, bool) {
	value, _ := j.Get(name)
	if err, isError := value.(error); isError {
		j.add(check, j.expect.At(check, -1), &matchers.Mismatch{Message: err.Error(), Err: err})
		return nil, false
	}
	return value, true
}

type fileMembers struct{ Files }

func (f fileMembers) Keys() []string { return f.List() }

func (f fileMembers) Get(path string) (any, bool) {
	exists, err := f.Exists(path)
	if err != nil {
		return err, true
	}
	if !exists {
		return nil, false
	}
	content, err := f.Read(path)
	if err != nil {
		return err, true
	}
	return content, true
}
