package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"skilltest/dsl/skill"
	"skilltest/matchers"
	"skilltest/runtime"
	"skilltest/runtime/action/agent/host"
	"skilltest/runtime/action/agent/judge"
	"skilltest/runtime/action/agent/transcript"
	"skilltest/runtime/action/agent/workspace"
	"skilltest/runtime/result"
)

// grading is the judging of one trial.
type grading struct {
	*trial
	grader   *hostChoice
	material string
	quotes   judge.Evidence
}

// grade has the judge's statements graded. It asks only about those that have no verdict yet.
func (t *trial) grade(ctx context.Context) (findings runtime.Findings, err error) {
	statements := mapped(t.call.Expect.Strings("judge"), skill.UnifyLineEnds)
	if len(statements) == 0 {
		return findings, nil
	}
	if err := t.collectVerdicts(ctx, statements); err != nil {
		if _, isPending := errors.AsType[runtime.Pending](err); !isPending {
			err = fmt.Errorf("judge: %w", err)
		}
		return findings, err
	}
	for i, statement := range statements {
		verdict := t.record.Verdicts[statement]
		if !slices.Contains(statements[:i], statement) {
			t.report.Usage = t.report.Add(verdict.Usage)
		}
		if !verdict.Pass {
			failure := t.failure("judge", i, "the judge found this false: %s", verdict.Reason)
			if verdict.Quote != "" {
				failure.Operands = []result.Operand{{Source: "evidence", Value: matchers.JSON(verdict.Quote)}}
			}
			findings.Failures = append(findings.Failures, failure)
		}
	}
	return findings, t.saveRecording()
}

func (t *trial) collectVerdicts(ctx context.Context, statements []string) (err error) {
	if t.changesErr != nil {
		return fmt.Errorf("it cannot be shown the files: %w", t.changesErr)
	}
	g := &grading{trial: t, grader: t.host}
	if g.material, err = judge.Material(t.record.Transcript, t.record.Changes); err != nil {
		return err
	}
	g.quotes = judge.NewEvidence(g.material)
	if t.options.Replay {
		return g.requireRecorded(statements)
	}
	if named := t.host.block.Strings("judge_host"); len(named) > 0 {
		if g.grader, err = t.ready(hostFrom(named[0], t.call.Blocks.Peek(hostBlock, named[0])), t.call.Blocks); err != nil {
			return err
		}
		t.noticeSecrets(g.grader.Login())
	}
	settings, err := t.hostDigest(ctx, g.grader)
	if err != nil {
		return err
	}
	return g.reuseOrAsk(ctx, statements, digest(t.cacheKey, settings, g.material))
}

func (g *grading) requireRecorded(statements []string) error {
	for _, statement := range statements {
		verdict, found := g.record.Verdicts[statement]
		if !found || verdict.Pass && !g.quotes.Has(verdict) {
			return g.notRecorded(fmt.Sprintf("no verdict is recorded for %q", statement))
		}
	}
	return nil
}

// keptVerdict is a verdict in the cache.
type keptVerdict struct {
	*judge.Verdict
	Scripts map[string]string `json:"scripts,omitempty"`
}

func (g *grading) reuseOrAsk(ctx context.Context, statements []string, key string) error {
	verdicts := map[string]judge.Verdict{}
	g.record.Verdicts = verdicts
	var open []string
	for _, statement := range statements {
		var kept keptVerdict
		if g.report.Source == result.Cached && g.cache.Load(digest(key, statement), &kept) && kept.Verdict != nil && g.scriptsUnchanged(kept.Scripts) {
			verdicts[statement] = *kept.Verdict
		} else if !slices.Contains(open, statement) {
			open = append(open, statement)
		}
	}
	if len(open) == 0 {
		return nil
	}
	named := namedFiles(g.grader.Command[1:])
	answers, err := g.ask(ctx, open)
	for i, verdict := range answers {
		verdicts[open[i]] = verdict
		if slices.ContainsFunc([]string{open[i], verdict.Reason, verdict.Quote}, g.options.Masker.Reveals) {
			g.leaveUnkept("a verdict showed a secret")
		}
		if g.unkept == "" {
			g.kept.add(g.cache.Path(digest(key, open[i])), 0)
			_ = g.cache.Store(digest(key, open[i]), keptVerdict{&verdict, g.scriptsOf(named)}) // it is only asked again
		}
	}
	return err
}

func (g *grading) ask(ctx context.Context, statements []string) ([]judge.Verdict, error) {
	var reply *transcript.Transcript
	err := g.converse(ctx, g.grader, g.call.Timeout, aVerdict, func(ctx context.Context, maxCost float64) (*transcript.Transcript, error) {
		w, err := workspace.Create(workspace.Repository())
		if err != nil {
			return nil, err
		}
		defer w.Remove()
		job := &host.Job{Prompts: []string{judge.Prompt(g.material, statements)}, Workspace: w, Access: host.NoTools, MaxCost: maxCost, Trial: g.call.Trial}
		if reply, err = g.grader.Run(ctx, g.options.Runner, job); err != nil {
			err = fmt.Errorf("host %q: %w", g.grader.Name, err)
		}
		return reply, err
	})
	if err != nil {
		return nil, err
	}
	verdicts, err := g.read(reply.Answer(), statements)
	if err != nil {
		g.report.Usage = g.report.Add(reply.Usage)
		g.evidence = append(g.evidence, result.Evidence{Title: "judge's reply", Text: runtime.Excerpt(reply.Answer())})
		return nil, fmt.Errorf("the verdict is unreadable: %w", err)
	}
	verdicts[0].Usage = reply.Usage
	return verdicts, nil
}

func (g *grading) read(reply string, statements []string) ([]judge.Verdict, error) {
	value, err := answerJSON(reply)
	if from, to := strings.Index(reply, "{"), strings.LastIndex(reply, "}"); err != nil && 0 <= from && from < to {
		value, err = matchers.ParseJSON(reply[from : to+1]) // a model may not keep to "JSON alone"
	}
	if err != nil {
		return nil, err
	}
	verdicts, err := judge.Read(matchers.JSON(value), len(statements))
	for i, verdict := range verdicts {
		if g.quotes.Has(verdict) {
			continue
		}
		if verdict.Pass {
			return nil, fmt.Errorf("it passes %q on a quote that is not in the transcript", statements[i])
		}
		verdicts[i].Quote = ""
	}
	return verdicts, err
}
