package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"skilltest/runtime/result"
)

// stagesListed is how many agent cases a terminal lists without -v.
const stagesListed = 25

// trials writes an agent case's tally and a line for each trial.
func (p *page) trials(indent int, agent *result.Agent) {
	if agent == nil || len(agent.Trials) == 0 {
		return
	}
	p.line(indent, span{dim, "trials: "}, plain(joinPresent(" · ", tally(agent), usage(agent.Usage))))
	rows := make([][]span, len(agent.Trials))
	for i, trial := range agent.Trials {
		rows[i] = []span{
			mark(&result.Case{Status: trial.Status}), plain("#" + strconv.Itoa(trial.Number)), plain(trial.Host),
			{cyan, when(trial.Source != result.Live, string(trial.Source))},
			{dim, duration(trial.DurationMS)}, {dim, tokens(trial.Tokens)}, {dim, cost(trial.CostUSD)},
			plain(joinPresent(" · ", loaded(trial), trial.Note)),
		}
	}
	p.table(indent+2, rows)
}

func tally(agent *result.Agent) string {
	text := fmt.Sprintf("%d of %d passed, %d needed", agent.Passed, len(agent.Trials), agent.MinPass)
	if spared := agent.Planned - len(agent.Trials); spared > 0 {
		text += fmt.Sprintf(", %d not run", spared)
	}
	return text
}

func loaded(trial result.Trial) string {
	switch {
	case len(trial.Skills) > 0:
		return "loaded " + strings.Join(trial.Skills, ", ")
	case trial.Triggered != nil && !*trial.Triggered:
		return "no skill loaded"
	}
	return ""
}

// reuse names where a case's trials came from, if any did not run live.
func reuse(agent *result.Agent) string {
	var sources []string
	for _, trial := range agent.Trials {
		if !slices.Contains(sources, string(trial.Source)) {
			sources = append(sources, string(trial.Source))
		}
	}
	text := strings.Join(sources, ", ")
	return when(text != string(result.Live), text)
}

// stages lists the agent cases with what each took. Trigger cases, which come
// by the dozen, are left to the group's precision and recall unless -v is given.
func (p *page) stages(cases []*result.Case) {
	var rows [][]span
	for _, c := range cases {
		agent := c.Details().Agent
		if agent == nil || len(agent.Trials) == 0 || agent.Trigger != "" && !p.verbose {
			continue
		}
		rows = append(rows, []span{
			mark(c), plain(caseName(c)), plain(fmt.Sprintf("%d/%d trials", agent.Passed, len(agent.Trials))),
			{dim, duration(c.DurationMS)}, {dim, tokens(agent.Tokens)}, {dim, cost(agent.CostUSD)},
			{cyan, reuse(agent)}, {yellow, caseFlags(c)},
		})
	}
	if len(rows) == 0 {
		return
	}
	p.gap()
	p.line(0, span{bold, "Agent cases"})
	shown := p.firstOf(len(rows), stagesListed)
	p.table(2, rows[:shown])
	p.more(2, len(rows)-shown)
}

// trialSources says how many trials were live, cached or recorded, and gives
// the notes on them, such as the label of a recording.
func trialSources(cases []*result.Case) (summary string, notes []string) {
	counts := map[result.Source]int{}
	noted := map[string]bool{"": true}
	for _, c := range cases {
		agent := c.Details().Agent
		if agent == nil {
			continue
		}
		for _, trial := range agent.Trials {
			counts[trial.Source]++
			if !noted[trial.Note] {
				noted[trial.Note] = true
				notes = append(notes, trial.Note)
			}
		}
	}
	return joinPresent(", ",
		counted(counts[result.Live], "live"), counted(counts[result.Cached], "cached"),
		counted(counts[result.Recorded], "recorded"), counted(counts[result.Supplied], "from a results file"),
	), notes
}
