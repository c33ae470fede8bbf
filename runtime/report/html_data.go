package report

import (
	"slices"
	"time"

	"skilltest/runtime/result"
)

// htmlData is what the page's script draws; html/types.d.ts describes it.
// Figures come already in words, so that they are rounded as in every other report.
type htmlData struct {
	Verdict     result.Verdict  `json:"verdict"`
	Summary     string          `json:"summary"`
	Started     time.Time       `json:"started,omitzero"`
	Counts      result.Counts   `json:"counts"`
	Fault       string          `json:"fault"`
	Notes       []string        `json:"notes"`
	Diagnostics string          `json:"diagnostics"`
	Groups      []htmlGroup     `json:"groups"`
	Comparison  *htmlComparison `json:"comparison,omitempty"`
	Tables      []htmlTable     `json:"tables"`
	Cases       []htmlCase      `json:"cases"`
	Joins       [][]int         `json:"joins"` // what each needs; they are numbered on from the cases
	Texts       []string        `json:"texts"` // long texts, which many cases may share

	nodes map[string]int
	texts map[string]int
}

type htmlGroup struct {
	groupSummary
	PassRate   *float64         `json:"passRate,omitempty"`
	Thresholds []float64        `json:"thresholds,omitempty"`
	Interval   *result.Interval `json:"interval,omitempty"`
	Ablation   []float64        `json:"ablation,omitempty"` // with the skill, and without
}

type htmlComparison struct {
	Title   string        `json:"title"`
	Caveats []string      `json:"caveats"`
	Rows    []shiftRow    `json:"rows"`
	Lists   []htmlChanges `json:"lists"`
}

type htmlChanges struct {
	Title string      `json:"title"`
	Style style       `json:"style"`
	Cases [][2]string `json:"cases"` // ID and transition
}

type htmlCase struct {
	ID          string         `json:"id"`
	Name        string         `json:"name"`
	File        string         `json:"file"`
	Suite       string         `json:"suite,omitempty"`
	Group       int            `json:"group"`
	Status      result.Status  `json:"status"`
	Degraded    bool           `json:"degraded,omitempty"`
	Start       float64        `json:"start"`
	MS          float64        `json:"ms"`
	Time        string         `json:"time,omitempty"`
	Tokens      string         `json:"tokens,omitempty"`
	Cost        string         `json:"cost,omitempty"`
	Flags       string         `json:"flags,omitempty"`
	Tags        []string       `json:"tags,omitempty"`
	Needs       []int          `json:"needs,omitempty"`
	BlockedBy   []int          `json:"blockedBy,omitempty"`
	Description string         `json:"description,omitempty"`
	Findings    int            `json:"findings,omitempty"`
	Evidence    []htmlEvidence `json:"evidence,omitempty"`
}

type htmlEvidence struct {
	Title string `json:"title"`
	Text  int    `json:"text"`
	Tail  bool   `json:"tail,omitempty"`
}

func newHTMLData(doc *result.Document) *htmlData {
	data := &htmlData{
		Verdict: doc.Verdict, Summary: runSummary(doc), Started: doc.Started, Counts: doc.Counts,
		Fault: visibleLines(runFault(doc)), Notes: visibleEach(runNotes(doc)),
		Diagnostics: page{color: true}.render(func(p *page) { p.diagnostics(doc.Diagnostics) }),
		Groups:      []htmlGroup{}, Comparison: newHTMLComparison(doc.Comparison), Tables: visibleTables(doc.Tables),
		Cases: make([]htmlCase, len(doc.Cases)), Joins: make([][]int, len(doc.Joins)), Texts: []string{""},
		nodes: make(map[string]int, len(doc.Cases)), texts: map[string]int{"": 0},
	}
	for i, c := range doc.Cases {
		data.nodes[c.ID] = i
	}
	for i, join := range doc.Joins {
		data.nodes[join.ID] = len(doc.Cases) + i
	}
	for i, join := range doc.Joins {
		data.Joins[i] = data.numbers(join.Needs...)
	}
	summaries, _ := notableGroups(doc.Groups, len(doc.Groups))
	worstFirst(summaries)
	groups := map[string]int{}
	for i, summary := range summaries {
		groups[summary.group.ID] = i
		data.Groups = append(data.Groups, newHTMLGroup(summary))
	}
	for i, c := range doc.Cases {
		data.Cases[i] = data.newCase(c, groups[c.Group])
	}
	return data
}

// numbers leaves out nodes that the document lacks, as a shard's may.
func (data *htmlData) numbers(ids ...string) []int {
	numbers := []int{}
	for _, id := range ids {
		if n, ok := data.nodes[id]; ok {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

func (data *htmlData) keep(text string) int {
	n, ok := data.texts[text]
	if !ok {
		n = len(data.Texts)
		data.texts[text], data.Texts = n, append(data.Texts, text)
	}
	return n
}

func (data *htmlData) newCase(c *result.Case, group int) htmlCase {
	detail := c.Details()
	shown := htmlCase{
		ID: visible(c.ID), Name: visible(caseName(c)), File: visible(c.File), Suite: visible(c.Suite), Group: group,
		Status: c.Status, Degraded: c.Degraded, Start: c.StartMS, MS: c.DurationMS, Time: caseTime(c), Flags: caseFlags(c),
		Tags: visibleEach(c.Tags), Needs: data.numbers(c.Needs...), BlockedBy: data.numbers(detail.BlockedBy),
		Description: visibleLines(detail.Description),
		Findings: data.keep(page{color: true, verbose: true}.render(func(p *page) {
			p.findings(0, c)
			p.gap()
			p.trials(0, detail.Agent)
		})),
	}
	if agent := detail.Agent; agent != nil {
		shown.Tokens, shown.Cost = tokens(agent.Tokens), cost(agent.CostUSD)
		shown.Flags = joinPresent(", ", shown.Flags, visible(reuse(agent)))
	}
	for _, e := range slices.Concat(detail.Evidence, []result.Evidence{{Title: "rerun", Text: detail.Rerun}}) {
		if e.Text != "" {
			shown.Evidence = append(shown.Evidence, htmlEvidence{visible(e.Title), data.keep(visibleLines(e.Text)), e.Tail})
		}
	}
	return shown
}

func newHTMLGroup(summary groupSummary) htmlGroup {
	g := summary.group
	shown := htmlGroup{groupSummary: summary, PassRate: g.PassRate, Interval: g.Interval}
	if summary.Gate != "" {
		shown.Thresholds = []float64{g.Gate.Green, g.Gate.Yellow}
	}
	if a := g.Ablation; a != nil && a.With != nil && a.Without != nil {
		shown.Ablation = []float64{a.With.Value, a.Without.Value}
	}
	return shown
}

func newHTMLComparison(c *result.Comparison) *htmlComparison {
	if c == nil {
		return nil
	}
	shown := &htmlComparison{visible(comparisonTitle(c)), visibleEach(c.Caveats), orEmpty(shiftRows(c.Change)), []htmlChanges{}}
	for _, list := range changeLists(c) {
		changes := htmlChanges{Title: list.Title, Style: list.Style}
		for _, change := range list.Cases {
			changes.Cases = append(changes.Cases, [2]string{visible(change.ID), visible(transition(change))})
		}
		shown.Lists = append(shown.Lists, changes)
	}
	return shown
}
