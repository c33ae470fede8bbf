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

// Options says what to compare skills with.
type Options struct {
	ConnectorsFile string
	// Queries returns the queries of the cases of the skill in dir, which has the given files.
	Queries func(dir string, files []string) ([]Query, error)
}

// Run audits the skills at or below each path or name. It fails only if one of them has none.
func Run(targets []string, options Options) (*Report, error) {
	dirs, err := discover(targets)
	if err != nil {
		return nil, err
	}
	report := &Report{Format: Format, Skills: make([]*Skill, len(dirs)), Notes: []string{}}
	machine := &depend.Machine{}
	if options.ConnectorsFile == "" {
		report.Notes = append(report.Notes, "dependencies are of unknown state: no connectors file was given (--connectors FILE; it may be just [])")
	} else if machine.Connectors, err = depend.ReadConnectors(options.ConnectorsFile); err != nil {
		report.Notes = append(report.Notes, fmt.Sprintf("dependencies are of unknown state: %v", err))
	}
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, dir := range dirs {
		workers.Go(func() error {
			report.Skills[i] = auditSkill(dir, machine, options)
			return nil
		})
	}
	err = workers.Wait()
	report.Collisions = collisions(report.Skills)
	report.tally()
	return report, err
}

func auditSkill(dir string, machine *depend.Machine, options Options) *Skill {
	shown := filepath.ToSlash(dir)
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
	queries, err := options.Queries(dir, survey.Files)
	if err != nil {
		audited.note(Advice, "broken-specs", 1, "its cases were not compared with its triggers: %v", err)
	}
	audited.checkCoverage(s, queries)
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
