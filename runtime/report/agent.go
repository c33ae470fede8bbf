package report

import (
	"fmt"
	"maps"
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
			{dim, Duration(trial.DurationMS)}, {dim, tokens(trial.Tokens)}, {dim, cost(trial.CostUSD)},
			plain(joinPresent(" · ", loaded(trial), trial.Note)),
		}
	}
	p.table(indent+2, rows)
	p.repeat(indent, "confirming trials: ", agent.Confirm)
	p.repeat(indent, "without the skill: ", agent.Without)
}

func (p *page) repeat(indent int, title string, r *result.Repeat) {
	if r != nil {
		passed := fmt.Sprintf("%d of %d passed", r.Passed, r.Passed+r.Failed)
		p.line(indent, span{dim, title}, plain(joinPresent(" · ", string(r.Status), passed, usage(r.Usage), firstLine(r.Reason))))
	}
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

// stageRows describes the agent cases and what each took. Trigger cases, which
// come by the dozen, are left to their group's precision and recall unless asked for.
func stageRows(cases []*result.Case, withTriggers bool) [][]span {
	var rows [][]span
	for _, c := range cases {
		agent := c.Details().Agent
		if agent == nil || len(agent.Trials) == 0 || agent.Trigger != "" && !withTriggers {
			continue
		}
		rows = append(rows, []span{
			mark(c), plain(caseName(c)), plain(fmt.Sprintf("%d/%s", agent.Passed, Plural(len(agent.Trials), "trial"))),
			{dim, Duration(c.DurationMS)}, {dim, tokens(agent.Tokens)}, {dim, cost(agent.CostUSD)},
			{cyan, reuse(agent)}, {yellow, caseFlags(c)},
		})
	}
	return rows
}

func (p *page) stages(cases []*result.Case) {
	rows := stageRows(cases, p.verbose)
	if len(rows) == 0 {
		return
	}
	p.gap()
	p.line(0, span{bold, "Agent cases"})
	p.stageTable(2, rows)
}

func (p *page) stageTable(indent int, rows [][]span) {
	shown := p.firstOf(len(rows), stagesListed)
	p.table(indent, rows[:shown])
	p.more(indent, len(rows)-shown)
}

// trialSources says how many trials were live, cached or recorded, and on which
// hosts. It also gives the notes on them, such as the label of a recording.
func trialSources(cases []*result.Case) (summary string, notes []string) {
	counts := map[result.Source]int{}
	noted := map[string]bool{"": true}
	hosts := map[string]bool{}
	for _, c := range cases {
		agent := c.Details().Agent
		if agent == nil {
			continue
		}
		for _, trial := range agent.Trials {
			counts[trial.Source]++
			hosts[trial.Host] = true
			if !noted[trial.Note] {
				noted[trial.Note] = true
				notes = append(notes, trial.Note)
			}
		}
	}
	delete(hosts, "")
	return joinPresent(", ",
		counted(counts[result.Live], "live"), counted(counts[result.Cached], "cached"),
		counted(counts[result.Recorded], "recorded"), counted(counts[result.Supplied], "from a results file"),
	) + when(len(hosts) > 0, " (host "+listed(slices.Sorted(maps.Keys(hosts)))+")"), notes
}
