// Package audit reads skills, without running anything, and reports what they
// depend on, why they may not load, and how their cases cover their triggers.
package audit

import (
	"fmt"
	"path"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"skilltest/cmd/skilltest/internal/audit/depend"
	"skilltest/dsl/skill"
)

// Cases is what a skill's specs ask of it.
type Cases struct {
	Queries []Query
	Fault   string // why the specs could not be read
}

// Run audits a tree's skills, given the cases of each folder. The connectors file may be "".
func Run(tree *Tree, cases map[string]*Cases, connectorsFile string) *Report {
	var err error
	report := &Report{Format: Format, Skills: make([]*Skill, len(tree.Dirs)), Notes: []string{}}
	machine := &depend.Machine{}
	if connectorsFile == "" {
		report.Notes = append(report.Notes, "dependencies are of unknown state: no connectors file was given (--connectors FILE; it may be just [])")
	} else if machine.Connectors, err = depend.ReadConnectors(connectorsFile); err != nil {
		report.Notes = append(report.Notes, fmt.Sprintf("dependencies are of unknown state: %v", err))
	}
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, dir := range tree.Dirs {
		workers.Go(func() error {
			report.Skills[i] = auditSkill(dir, tree.shown[dir], machine, cases[dir])
			return nil
		})
	}
	_ = workers.Wait() // a skill's faults are findings
	report.Collisions = collisions(report.Skills)
	report.tally()
	return report
}

func auditSkill(dir, shown string, machine *depend.Machine, cases *Cases) *Skill {
	audited := &Skill{
		Name: filepath.Base(dir), Dir: shown, File: path.Join(shown, skill.FileName), Loads: true,
		Dependencies: []depend.Dependency{}, Findings: []Finding{},
		Coverage: Coverage{StaticHint: true, Triggers: []CoveredTrigger{}, Queries: []MatchedQuery{}},
	}
	s, err := skill.Read(dir)
	if err != nil {
		audited.note(Error, "unreadable", 1, "%v", err)
		return audited
	}
	audited.Name, audited.File = s.Name, path.Join(shown, filepath.Base(s.File))
	survey := surveyOf(s, machine)
	for _, d := range survey.Dependencies {
		d.File = path.Join(shown, d.File)
		audited.Dependencies = append(audited.Dependencies, d)
	}
	for _, err := range survey.Skipped {
		audited.note(Advice, "not-audited", 1, "not searched for dependencies: %v", err)
	}
	audited.checkFrontmatter(s)
	audited.checkSize(s)
	audited.checkReferences(s, survey)
	audited.checkAllowedTools(s, survey)
	if cases.Fault != "" {
		audited.note(Advice, "broken-specs", 1, "its cases were not compared with its triggers: %s", cases.Fault)
	}
	audited.checkCoverage(s, cases.Queries)
	return audited
}

func surveyOf(s *skill.Skill, machine *depend.Machine) *depend.Survey {
	survey := depend.Scan(s, machine.Connectors)
	for i := range survey.Dependencies {
		machine.Judge(&survey.Dependencies[i])
	}
	return survey
}

// Missing names the dependencies of a skill that an audit reports as missing.
func Missing(s *skill.Skill, machine *depend.Machine) []string {
	return missingOf(surveyOf(s, machine).Dependencies)
}
