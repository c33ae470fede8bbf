package audit

import (
	"fmt"

	"skilltest/cmd/skilltest/internal/audit/depend"
	"skilltest/cmd/skilltest/internal/audit/trigger"
)

// Format is the version of the JSON report.
const Format = 1

// Report is the result of an audit.
type Report struct {
	Format     int         `json:"format"`
	OK         bool        `json:"ok"` // nothing is missing and every skill can load
	Counts     Counts      `json:"counts"`
	Skills     []*Skill    `json:"skills"`
	Collisions []Collision `json:"collisions"`
	Notes      []string    `json:"notes"`
}

// Counts tallies a report.
type Counts struct {
	Skills     int `json:"skills"`
	CannotLoad int `json:"cannot_load"`
	Missing    int `json:"missing"`
	Advice     int `json:"advice"`
	Hints      int `json:"hints"`
}

// Skill is the audit of one skill. Its paths start where the user's argument does.
type Skill struct {
	Name         string              `json:"name"`
	Dir          string              `json:"dir"`
	File         string              `json:"file"`
	Loads        bool                `json:"loads"`
	Lines        int                 `json:"lines"`
	Words        int                 `json:"words"`
	Dependencies []depend.Dependency `json:"dependencies"`
	Findings     []Finding           `json:"findings"`
	Coverage     Coverage            `json:"trigger_coverage"`
}

// Severity says what a finding means for the exit code; only Error changes it.
type Severity string

const (
	Error  Severity = "error"  // the skill cannot load
	Advice Severity = "advice" // it may not load everywhere, or is hard to keep
	Hint   Severity = "hint"   // from comparing words, which a host does not do
)

// Finding is one thing to fix or consider.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	File     string   `json:"file"`
	Line     int      `json:"line"`
}

// Coverage compares a skill's cases with its triggers.
type Coverage struct {
	StaticHint bool             `json:"static_hint"` // always true: no model was asked
	Triggers   []CoveredTrigger `json:"triggers"`
	Queries    []MatchedQuery   `json:"queries"`
}

// CoveredTrigger is a trigger with the number of should-trigger queries that match it.
type CoveredTrigger struct {
	trigger.Trigger
	Cases int `json:"cases"`
}

// Query is what a case asks, and whether the skill should load for it.
type Query struct {
	Case   string `json:"case"`
	Text   string `json:"query"`
	Should bool   `json:"should_trigger"`
	File   string `json:"file"`
	Line   int    `json:"line"`
}

// MatchedQuery is a query with the triggers that it matches.
type MatchedQuery struct {
	Query
	Matches []string `json:"matches"`
}

// Collision is a set of skills that one query could trigger.
type Collision struct {
	Trigger string  `json:"trigger"`
	Skills  []Claim `json:"skills"`
}

// Claim is one skill's trigger in a collision.
type Claim struct {
	Skill   string `json:"skill"`
	Trigger string `json:"trigger"`
	File    string `json:"file"`
	Line    int    `json:"line"`
}

// note adds a finding about a line of SKILL.md.
func (s *Skill) note(severity Severity, rule string, line int, format string, args ...any) {
	s.noteIn(s.File, severity, rule, line, format, args...)
}

func (s *Skill) noteIn(file string, severity Severity, rule string, line int, format string, args ...any) {
	s.Findings = append(s.Findings, Finding{rule, severity, fmt.Sprintf(format, args...), file, max(line, 1)})
	s.Loads = s.Loads && severity != Error
}

func (r *Report) tally() {
	r.Counts = Counts{Skills: len(r.Skills), Hints: len(r.Collisions)}
	for _, s := range r.Skills {
		if !s.Loads {
			r.Counts.CannotLoad++
		}
		r.Counts.Missing += len(missingOf(s.Dependencies))
		for _, f := range s.Findings {
			switch f.Severity {
			case Advice:
				r.Counts.Advice++
			case Hint:
				r.Counts.Hints++
			}
		}
	}
	r.OK = r.Counts.CannotLoad+r.Counts.Missing == 0
}

// missingOf names what is missing. A server stands for its tools.
func missingOf(dependencies []depend.Dependency) []string {
	var names []string
	for _, d := range dependencies {
		if d.State == depend.Missing && d.Kind != depend.MCPTool {
			names = append(names, kindLabel(d.Kind)+" "+d.Name)
		}
	}
	return names
}
