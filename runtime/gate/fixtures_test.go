package gate_test

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/google/go-cmp/cmp"

	"skilltest/runtime/gate"
	"skilltest/runtime/result"
)

// cases builds results from words such as "pass*9 fail,critical skip,as=fail,by=c0 pass,trials=PFP".
// They are named c0, c1… unless they have an id, and are in group g unless they have an in.
func cases(words string) []*result.Case {
	var all []*result.Case
	for word := range strings.FieldsSeq(words) {
		word, times, _ := strings.Cut(word, "*")
		n, _ := strconv.Atoi(times)
		for range max(n, 1) {
			parts := strings.Split(word, ",")
			c := &result.Case{ID: fmt.Sprint("c", len(all)), Group: "g", Index: len(all), Status: result.Status(parts[0])}
			for _, part := range parts[1:] {
				key, value, _ := strings.Cut(part, "=")
				apply(c, key, value)
			}
			c.Name = c.ID
			all = append(all, c)
		}
	}
	return all
}

func apply(c *result.Case, key, value string) {
	number, _ := strconv.ParseFloat(value, 64)
	eachTrial := func(set func(*result.Trial)) {
		c.Agent.Usage = result.Usage{}
		for i := range c.Agent.Trials {
			set(&c.Agent.Trials[i])
			c.Agent.Usage = c.Agent.Add(c.Agent.Trials[i].Usage)
		}
	}
	switch key {
	case "id":
		c.ID = value
	case "in":
		c.Group = value
	case "optional":
		c.Optional = true
	case "critical":
		c.Critical = true
	case "always":
		c.Teardown = true
	case "degraded":
		c.Degraded = true
	case "as":
		c.CountsAs = result.Status(value)
	case "by":
		c.EnsureDetail().BlockedBy = value
	case "tag":
		c.Tags = append(c.Tags, value)
	case "ms":
		c.DurationMS = number
	case "reason":
		c.Reason = value
	case "check":
		c.Failures = append(c.Failures, result.Failure{Check: value})
	case "trials":
		c.Action = "agent"
		c.EnsureDetail().Agent = &result.Agent{Planned: 3, MinPass: 2}
		for _, letter := range value {
			status := map[rune]result.Status{'P': result.Pass, 'F': result.Fail, 'E': result.Error}[letter]
			c.Agent.Trials = append(c.Agent.Trials, result.Trial{Status: status, Source: result.Live, Host: "h"})
		}
	case "bar":
		_, _ = fmt.Sscanf(value, "%d/%d", &c.Agent.MinPass, &c.Agent.Planned)
	case "trigger":
		c.Agent.Trigger = value
	case "cost":
		eachTrial(func(t *result.Trial) { t.CostUSD = &number })
	case "tokens":
		eachTrial(func(t *result.Trial) { t.Tokens = new(int64(number)) })
	case "trial_ms":
		eachTrial(func(t *result.Trial) { t.DurationMS = number })
	case "source":
		eachTrial(func(t *result.Trial) { t.Source = result.Source(value) })
	case "host":
		eachTrial(func(t *result.Trial) { t.Host = value })
	default:
		panic("unknown key " + key)
	}
}

func standard(require ...string) *result.Gate {
	g := &result.Gate{Green: 0.9, Yellow: 0.6, Allow: result.Green}
	for _, expression := range require {
		g.Require = append(g.Require, result.Requirement{Expression: expression})
	}
	return g
}

func allowYellow() *result.Gate { return &result.Gate{Green: 0.9, Yellow: 0.6, Allow: result.Yellow} }

// anyRate leaves the verdict to everything but the pass rate.
func anyRate(require ...string) *result.Gate {
	g := standard(require...)
	g.Green, g.Yellow = 0, 0
	return g
}

func document(g *result.Gate, all []*result.Case) *result.Document {
	doc := &result.Document{Format: result.Format, Cases: all}
	groups := map[string]*result.Group{}
	for _, c := range all {
		if groups[c.Group] == nil {
			groups[c.Group] = &result.Group{ID: c.Group, Name: c.Group, Gate: g}
			doc.Groups = append(doc.Groups, groups[c.Group])
		}
		groups[c.Group].Size++
	}
	return doc
}

func graded(g *result.Gate, words string, changes ...func(*result.Document)) *result.Document {
	doc := document(g, cases(words))
	for _, change := range changes {
		change(doc)
	}
	gate.Grade(doc)
	return doc
}

func partial(doc *result.Document)     { doc.Partial, doc.Groups[0].Partial = true, true }
func selected(doc *result.Document)    { doc.Partial = true }
func interrupted(doc *result.Document) { doc.Interrupted = true }

// outcome is a run's verdict and exit code, as in "red 1".
func outcome(doc *result.Document) string { return fmt.Sprint(doc.Verdict, " ", gate.ExitCode(doc)) }

func stored(t fataler, doc *result.Document) *result.Document {
	t.Helper()
	data, err := json.Marshal(doc)
	if err != nil {
		t.Fatalf("%v", err)
	}
	read, err := result.Read(data)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return read
}

type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

func same[T any](t fataler, got, want T, options ...cmp.Option) {
	t.Helper()
	if diff := cmp.Diff(want, got, options...); diff != "" {
		t.Fatalf("(-want +got)\n%s", diff)
	}
}
