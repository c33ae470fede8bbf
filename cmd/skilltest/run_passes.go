package main

import (
	"context"
	"slices"
	"time"

	"skilltest/runtime"
	"skilltest/runtime/gate"
	"skilltest/runtime/plan"
	"skilltest/runtime/report"
	"skilltest/runtime/result"
)

// execution is one run, which may make several passes over its plan.
type execution struct {
	ctx      context.Context
	tools    *toolkit
	terminal *report.Terminal
	options  runtime.Options
}

func (r *runCommand) newExecution(ctx context.Context, tools *toolkit) *execution {
	s := &execution{ctx: ctx, tools: tools, terminal: r.output.newTerminal(), options: r.options}
	s.options.Runner, s.options.Masker, s.options.Began = tools.runner, tools.masker, time.Now()
	s.options.Verbose, s.options.Progress = r.output.terminal.Verbose, maskedProgress{s.terminal, tools.masker, s.terminal.IsLive(), r.output.terminal.Verbose}
	return s
}

// pass runs a subset once. Agent cases run on host, which may be empty.
func (s *execution) pass(subset *plan.Subset, host string, options runtime.Options) *result.Document {
	options.Actions = s.tools.actions(host)
	doc := runtime.Run(s.ctx, subset, options)
	doc.Notes = append(doc.Notes, closeActions(options.Actions)...)
	return doc
}

// matrix runs the subset on the first host, and its groups that have agent cases again on each of the others.
func (s *execution) matrix(subset *plan.Subset, hosts []string) *result.Document {
	if len(hosts) < 2 {
		s.terminal.Begin(len(subset.Cases))
		return s.pass(subset, append(hosts, "")[0], s.options)
	}
	again, _ := subset.Select(plan.Selection{SkipTags: subset.SkipTags, Keep: func(n *plan.Node) bool { return subset.Includes(n) && n.Unit.Group.HasTrials }})
	s.terminal.Begin(len(subset.Cases) + len(again.Cases)*(len(hosts)-1))
	var doc *result.Document
	for i, host := range hosts {
		options := s.options
		if options.Host = host; i == 0 {
			doc = s.pass(subset, host, options)
		} else {
			absorb(doc, s.pass(again, host, options))
		}
	}
	return doc
}

// conclude grades the document, and then masks it, so that masking can change no verdict.
func (s *execution) conclude(doc *result.Document, ids [][]string) {
	doc.Started, doc.DurationMS = s.options.Began.UTC(), float64(time.Since(s.options.Began).Microseconds())/1000
	doc.Interrupted = s.ctx.Err() != nil
	gate.Grade(doc)
	s.tools.masker.Scrub(doc, ids...)
	doc.Clip()
}

// absorb adds a further host's pass. A case that every pass needs, such as a login, keeps its first result unless it passed.
func absorb(doc, more *result.Document) {
	cases, joins := map[string]*result.Case{}, map[string]bool{}
	for _, c := range doc.Cases {
		cases[c.ID] = c
	}
	for _, c := range more.Cases {
		if first := cases[c.ID]; first == nil {
			doc.Cases = append(doc.Cases, c)
		} else if first.Status == result.Pass && c.Status != result.Pass {
			*first = *c
		}
	}
	for _, join := range doc.Joins {
		joins[join.ID] = true
	}
	doc.Joins = append(doc.Joins, slices.DeleteFunc(more.Joins, func(join result.Join) bool { return joins[join.ID] })...)
	doc.Groups = append(doc.Groups, slices.DeleteFunc(more.Groups, func(group *result.Group) bool { return group.Host == "" })...)
	doc.Notes = append(doc.Notes, more.Notes...)
}
