package state

import (
	"hash/fnv"
	"math"
	"slices"
	"strconv"
	"time"

	"skilltest/runtime/result"
)

const (
	entryFormat = 1
	// mostListed keeps a line short when nearly everything fails.
	mostListed = 100
)

// Entry is one run in the history.
type Entry struct {
	Format     int            `json:"format"`
	Time       time.Time      `json:"time"`
	Verdict    result.Verdict `json:"verdict"`
	DurationMS float64        `json:"duration_ms"`
	Counts     result.Counts  `json:"counts"`
	Groups     []GroupEntry   `json:"groups"`
}

// GroupEntry is one group in one run. Passing cases are not listed: runs that
// have the same Cases digest held the same cases, so one not listed passed.
type GroupEntry struct {
	ID       string         `json:"id"`
	Name     string         `json:"name,omitempty"` // where it is not the ID
	Host     string         `json:"host,omitempty"`
	Verdict  result.Verdict `json:"verdict"`
	PassRate *float64       `json:"pass_rate"`
	Partial  bool           `json:"partial,omitempty"`
	MeanMS   float64        `json:"mean_ms"`
	result.Usage

	Cases    string   `json:"cases,omitempty"` // empty if a list below was cut short
	Failed   []string `json:"failed,omitempty"`
	Unjudged []string `json:"unjudged,omitempty"`
	Mixed    []string `json:"mixed,omitempty"` // their trials disagreed within this run
}

// EntryOf sums up a graded run.
func EntryOf(doc *result.Document) Entry {
	entry := Entry{
		Format: entryFormat, Time: doc.Started.UTC().Truncate(time.Second), Verdict: doc.Verdict,
		DurationMS: doc.DurationMS, Counts: doc.Counts, Groups: make([]GroupEntry, len(doc.Groups)),
	}
	members := make(map[string][]*result.Case, len(doc.Groups))
	for _, c := range doc.Cases {
		members[c.Group] = append(members[c.Group], c)
	}
	for i, g := range doc.Groups {
		entry.Groups[i] = groupEntryOf(g, members[g.ID])
	}
	return entry
}

func groupEntryOf(g *result.Group, cases []*result.Case) GroupEntry {
	entry := GroupEntry{
		ID: g.ID, Host: g.Host, Verdict: g.Verdict, PassRate: g.PassRate, Partial: g.Partial || slices.ContainsFunc(cases, (*result.Case).CutOff),
		MeanMS: math.Round(g.MeanMS*10) / 10, Usage: g.Usage,
	}
	if g.Name != g.ID {
		entry.Name = g.Name
	}
	digest, complete := fnv.New64a(), true
	list := func(ids *[]string, c *result.Case) {
		if len(*ids) < mostListed {
			*ids = append(*ids, c.ID)
		} else {
			complete = false
		}
	}
	for _, c := range cases {
		digest.Write([]byte(c.ID + "\x00"))
		switch c.Status {
		case result.Pass:
		case result.Fail:
			list(&entry.Failed, c)
		default:
			list(&entry.Unjudged, c)
		}
		if mixed(c.Details().Agent) {
			list(&entry.Mixed, c)
		}
	}
	if complete {
		entry.Cases = strconv.FormatUint(digest.Sum64(), 36)
	}
	return entry
}

// mixed ignores trials that all come from earlier runs, which have told of them already.
func mixed(agent *result.Agent) bool {
	if agent == nil {
		return false
	}
	if agent.Confirm != nil && agent.Confirm.Passed > 0 {
		return true
	}
	var counts result.Counts
	for _, trial := range agent.Trials {
		counts.Add(trial.Status)
	}
	return counts.Pass > 0 && counts.Fail > 0 &&
		slices.ContainsFunc(agent.Trials, func(t result.Trial) bool { return t.Source == result.Live })
}
