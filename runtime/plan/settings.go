package plan

import (
	"slices"
	"strings"
	"time"

	"skilltest/dsl"
)

// Settings are a block's own attributes, with what it takes from its suites. Instances share them where they can.
type Settings struct {
	Tags, Covers, LockNames []string
	Description             string
	Skip, Pending, Todo     string
	Timeout                 time.Duration // 0: the action's default

	Attempts int
	Delay    time.Duration
	Backoff  float64

	Trials, MinPass int // 0: not given

	Optional, Critical, Always, Abort bool

	args *dsl.Args
}

type settingsKey struct {
	block *dsl.Block
	outer *Settings
}

func (b *builder) settings(block *dsl.Block, scope *dsl.Scope, outer *Settings) *Settings {
	key := settingsKey{block, outer}
	if shared := b.sharedSettings[key]; shared != nil {
		return shared
	}
	args, retry := b.e.Settings(scope, block), b.e.Block(scope, block.Block("retry"))
	made := &Settings{
		Tags: args.Strings("tags"), Covers: args.Strings("covers"), LockNames: args.Strings("lock"),
		Description: args.String("description"), Timeout: args.Duration("timeout"),
		Skip: reason(args, "skip"), Pending: reason(args, "pending"), Todo: reason(args, "todo"),
		Attempts: max(1, retry.Int("attempts")), Delay: retry.Duration("delay"), Backoff: max(1, retry.Float("backoff")),
		Trials: args.Int("trials"), MinPass: args.Int("min_pass"),
		Optional: args.Bool("optional"), Critical: args.Bool("critical") || outer.Critical,
		Always: args.Bool("always"), Abort: args.Bool("abort_on_failure"), args: args,
	}
	made.Tags = union(outer.Tags, made.Tags)
	if block.Case != nil && block.Case.Kind != nil {
		made.Tags = union(made.Tags, []string{block.Case.Kind.Name})
	}
	b.checkSettings(made)
	if scope.Each != nil && block.Constant() && block.Block("retry").Constant() {
		b.sharedSettings[key] = made
	}
	return made
}

// reason reads skip and its like, which users also set to true or false.
func reason(args *dsl.Args, name string) string {
	switch why := args.String(name); strings.ToLower(strings.TrimSpace(why)) {
	case "false", "":
		return ""
	case "true":
		return name + " is set"
	default:
		return why
	}
}

func (b *builder) checkSettings(s *Settings) {
	conflict := func(name, why string) {
		b.e.Faults.Add(dsl.Fault(s.args.At(name, -1), "optional and %s contradict each other", name).Advise("%s Keep one.", why))
	}
	if s.Optional && s.args.Bool("critical") {
		conflict("critical", "An optional case's failure is not counted.")
	}
	if s.Optional && s.Abort {
		conflict("abort_on_failure", "An optional case blocks only those that need its saved values.")
	}
	s.Critical = s.Critical && !s.Optional
}

func union(first, second []string) []string {
	for _, name := range second {
		if !slices.Contains(first, name) {
			first = append(slices.Clip(first), name)
		}
	}
	return first
}
