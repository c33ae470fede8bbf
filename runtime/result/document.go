// Package result defines the document that a run produces and every report reads.
package result

import "time"

// Format is the version of the stored document.
const Format = 1

// Verdict grades a group or a run.
type Verdict string

const (
	Green      Verdict = "green"
	Yellow     Verdict = "yellow"
	Red        Verdict = "red"
	Incomplete Verdict = "incomplete"
	// Skipped grades a group in which nothing counted, and a run that had nothing to run.
	Skipped Verdict = "skipped"
)

// Document is the whole result of a run.
type Document struct {
	Format  int      `json:"format"`
	Verdict Verdict  `json:"verdict,omitempty"`
	Counts  Counts   `json:"counts"`
	Groups  []*Group `json:"groups"`
	Cases   []*Case  `json:"cases"`
	Joins   []Join   `json:"joins,omitempty"`

	Started     time.Time `json:"started,omitzero"`
	DurationMS  float64   `json:"duration_ms"`
	Interrupted bool      `json:"interrupted,omitempty"`
	Plan        string    `json:"plan,omitempty"` // digest of the selection before sharding
	Shard       *Shard    `json:"shard,omitempty"`
	Partial     bool      `json:"partial,omitempty"` // a selection, before any sharding, left cases out
	Changed     string    `json:"changed,omitempty"` // the REF of --changed
	Notes       []string  `json:"notes,omitempty"`
	Tables      []Table   `json:"tables,omitempty"`

	Reasons    []string    `json:"reasons,omitempty"` // why the run is not green, where no group says so
	Comparison *Comparison `json:"comparison,omitempty"`

	Error       string       `json:"error,omitempty"`
	Diagnostics []Diagnostic `json:"diagnostics,omitempty"`
}

// Shard says which part of a plan a document covers, from 1.
type Shard struct {
	Index int `json:"index"`
	Total int `json:"total"`
}

// Counts tallies cases by status.
type Counts struct {
	Pass    int `json:"pass"`
	Fail    int `json:"fail"`
	Error   int `json:"error"`
	Skip    int `json:"skip"`
	Pending int `json:"pending"`
}

// Add counts one more case.
func (c *Counts) Add(status Status) {
	switch status {
	case Pass:
		c.Pass++
	case Fail:
		c.Fail++
	case Error:
		c.Error++
	case Skip:
		c.Skip++
	case Pending:
		c.Pending++
	}
}

// Group is a set of cases graded together: a skill or a file, on one host.
type Group struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Host    string `json:"host,omitempty"` // set in a host matrix
	Gate    *Gate  `json:"gate,omitempty"` // nil: every case must pass
	Partial bool   `json:"partial"`        // a selection left out some of its cases
	// Size is its number of cases before any selection, by which merged shards know that it is whole.
	Size int `json:"size"`
	// Missing names dependencies of the skill that are not connected.
	Missing []string `json:"missing,omitempty"`

	// The rest is filled in by grading.
	Verdict   Verdict  `json:"verdict"`
	PassRate  *float64 `json:"pass_rate"`
	Counts    Counts   `json:"counts"`
	Reasons   []string `json:"reasons,omitempty"` // why it is not green
	MeanMS    float64  `json:"mean_ms"`
	SlowestMS float64  `json:"slowest_ms"`
	Slowest   string   `json:"slowest,omitempty"` // that case's name
	P95MS     float64  `json:"p95_ms"`
	Usage

	// Interval and Noise are set where agent cases count towards PassRate.
	Interval *Interval `json:"interval,omitempty"`
	Noise    *Noise    `json:"noise,omitempty"`
	Triggers *Triggers `json:"triggers,omitempty"`
	Ablation *Ablation `json:"ablation,omitempty"`
	Change   *Change   `json:"change,omitempty"` // against the baseline, if that has the group
}

// Gate holds a group's thresholds, with inner and outer gate blocks already merged.
type Gate struct {
	Green          float64       `json:"green"`
	Yellow         float64       `json:"yellow"`
	Allow          Verdict       `json:"allow"`
	MaxRegressions int           `json:"max_regressions"`
	Require        []Requirement `json:"require,omitempty"`
}

// Requirement is an expression over a group's figures.
type Requirement struct {
	Expression string `json:"expression"`
	Position
}
