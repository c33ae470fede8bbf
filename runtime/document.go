package runtime

import (
	"strconv"

	"skilltest/dsl"
	"skilltest/matchers"
	"skilltest/runtime/plan"
	"skilltest/runtime/result"
	"skilltest/runtime/secret"
)

func (r *run) onHost(id string, group *plan.Group) string {
	if r.Host != "" && group.HasTrials {
		return id + "@" + r.Host
	}
	return id
}

func (r *run) id(node *plan.Node) string { return r.onHost(node.OutlineID(), node.Unit.Group) }

func (r *run) newResult(node *plan.Node) *result.Case {
	settings, group := node.Settings, node.Unit.Group
	c := &result.Case{
		ID: r.id(node), Name: node.Name(), Group: r.onHost(group.ID, group), File: node.Unit.ID, Action: node.Action(),
		Tags: settings.Tags, Index: node.Index, Optional: settings.Optional, Critical: settings.Critical, Teardown: settings.Always,
	}
	if node.Suite != nil {
		c.Suite = node.Suite.Start.Name()
	}
	if settings.Description != "" || len(settings.Covers) > 0 {
		c.Detail = &result.Detail{Description: settings.Description, Covers: settings.Covers}
	}
	return c
}

func (r *run) document() *result.Document {
	doc := &result.Document{Format: result.Format, Cases: make([]*result.Case, len(r.Cases)), Partial: r.Partial, Plan: r.Digest}
	outline := r.Outline()
	needs := func(node *plan.Node) []string {
		var ids []string
		for _, link := range outline.Links(node) {
			ids = append(ids, r.id(link.To))
		}
		return ids
	}
	selected := map[*plan.Group]int{}
	for i, node := range r.Cases {
		doc.Cases[i] = r.states[node.Index].result
		doc.Cases[i].Needs = needs(node)
		selected[node.Unit.Group]++
	}
	for _, join := range outline.Joins {
		doc.Joins = append(doc.Joins, result.Join{ID: r.id(join), Needs: needs(join)})
	}
	for _, group := range r.Groups {
		if selected[group] > 0 {
			doc.Groups = append(doc.Groups, r.groupResult(group, selected[group]))
		}
	}
	return doc
}

func (r *run) groupResult(group *plan.Group, selected int) *result.Group {
	made := &result.Group{ID: r.onHost(group.ID, group), Name: group.Name, Size: group.Size}
	if group.Cut {
		made.Size++ // at least one more lies outside the paths given
	}
	made.Partial = selected < made.Size
	if group.HasTrials {
		made.Host = r.Host
	}
	if gate := group.Gate; gate != nil {
		made.Gate = &result.Gate{Green: gate.Green, Yellow: gate.Yellow, Allow: result.Verdict(gate.Allow), MaxRegressions: gate.MaxRegressions}
		for _, requirement := range gate.Require {
			made.Gate.Require = append(made.Gate.Require, result.Requirement{Expression: requirement.String(), Position: Position(requirement.Span)})
		}
	}
	return made
}

// Position gives a span as results hold it.
func Position(span dsl.Span) result.Position { return result.Position(span.Locate()) }

// Diagnostics gives a spec's faults as results hold them.
func Diagnostics(faults dsl.Diagnostics) []result.Diagnostic {
	converted := make([]result.Diagnostic, len(faults))
	for i, fault := range faults {
		converted[i] = result.Diagnostic{Message: fault.Message, Hint: fault.Hint, Position: Position(fault.Span)}
		if fault.Instance != nil {
			converted[i].Message += " (for_each key " + strconv.Quote(fault.Instance.Key) + ")"
		}
		for _, related := range fault.Related {
			converted[i].Related = append(converted[i].Related, Position(related))
		}
	}
	return converted
}

func failureOf(masker *secret.Masker, check string, at dsl.Span, mismatch *matchers.Mismatch) result.Failure {
	mismatch.Conceal(func(o matchers.Operand) bool { return masker.MaskAt(o.Source, o.Value) != o.Value }, matchers.JSON(secret.Mark))
	failure := result.Failure{Check: check, Message: mismatch.Message, Position: Position(at), Diff: mismatch.Diff, Hint: mismatch.Hint}
	for _, operand := range mismatch.Operands {
		failure.Operands = append(failure.Operands, result.Operand{Source: operand.Source, Value: operand.Value})
	}
	return failure
}

// evaluationFailures are faults that showed only with the run's values, such as a saved object that lacks a key.
func evaluationFailures(faults dsl.Diagnostics) []result.Failure {
	var failures []result.Failure
	for _, fault := range faults {
		failures = append(failures, result.Failure{Check: "spec", Message: fault.Message, Hint: fault.Hint, Position: Position(fault.Span)})
	}
	return failures
}

// NoticeSecrets shows the masker a named JSON value. All of a sensitive one is secret, as is all under a credential's name.
func NoticeSecrets(masker *secret.Masker, name string, value any, sensitive bool) {
	switch value := matchers.Open(value).(type) {
	case nil, bool:
	case *matchers.Object:
		for key, part := range value.All {
			NoticeSecrets(masker, key, part, sensitive || masker.IsCredentialName(name))
		}
	case []any:
		for _, part := range value {
			NoticeSecrets(masker, name, part, sensitive)
		}
	default:
		if text := headerText(value); sensitive {
			masker.AddNamed(name, text)
		} else {
			masker.Notice(name, text)
		}
	}
}
