package verify

import (
	"fmt"
	"slices"
	"strings"

	"skilltest/cmd/skilltest/internal/imported"
	"skilltest/runtime/result"
)

func layers() []layer { return []layer{unitLayer, contractLayer, caseLayer, acceptanceLayer} }

// Conclude settles the criteria, makes each layer a group that must pass whole, and adds the tables. Grading comes after it.
func (r *Run) Conclude(doc *result.Document) {
	if r.casesFaults != nil {
		doc.Cases = append(doc.Cases, &result.Case{ID: casesFile, Name: casesFile, File: casesFile, Status: result.Error, Reason: "it is malformed, so none of its cases ran"})
	}
	doc.Diagnostics = append(doc.Diagnostics, r.casesFaults...)
	if r.features != nil {
		doc.Diagnostics = append(doc.Diagnostics, imported.Diagnostics(r.features)...)
	}
	if r.cases != nil {
		doc.Diagnostics = append(doc.Diagnostics, imported.Diagnostics(r.cases.Doc)...)
	}
	covering := r.coveringCases(doc)
	for _, c := range doc.Cases {
		c.Group = string(r.layerOf(c))
		// What a person must confirm, and an app without unit tests, hold nothing up.
		if c.Status == result.Pending && (strings.HasPrefix(c.Reason, forAPerson) || c.Reason == noUnitTests) {
			c.Status = result.Skip
		}
		if criterion := r.criteria[c.Name]; criterion != nil {
			r.settle(c, covering[criterion.name])
		}
		if c.Status == result.Fail && r.unitTests[c.Name] != nil && len(c.Failures) > 0 && c.Failures[0].Check == "tests" {
			c.EnsureDetail().Position = nil
		}
	}
	slices.SortStableFunc(doc.Cases, func(a, b *result.Case) int {
		return slices.Index(layers(), layer(a.Group)) - slices.Index(layers(), layer(b.Group))
	})
	doc.Groups, doc.Partial = nil, false
	for i, c := range doc.Cases {
		if c.Index = i; i == 0 || doc.Cases[i-1].Group != c.Group {
			doc.Groups = append(doc.Groups, &result.Group{ID: c.Group, Name: c.Group})
		}
		doc.Groups[len(doc.Groups)-1].Size++
	}
	doc.Tables, doc.Notes = r.tables(doc.Cases), append(doc.Notes, r.notes...)
	if len(r.leftOut) > 0 {
		const mostNamed = 10
		named := strings.Join(r.leftOut[:min(len(r.leftOut), mostNamed)], ", ")
		if more := len(r.leftOut) - mostNamed; more > 0 {
			named += fmt.Sprintf(" and %d more", more)
		}
		doc.Notes = append(doc.Notes, "tasks left out: "+named)
	}
}

func (r *Run) layerOf(c *result.Case) layer {
	switch {
	case r.unitTests[c.Name] != nil:
		return unitLayer
	case r.contracts[c.Name] != nil:
		return contractLayer
	case r.criteria[c.Name] != nil:
		return acceptanceLayer
	}
	return caseLayer
}

func (r *Run) coveringCases(doc *result.Document) map[string][]*result.Case {
	covering := map[string][]*result.Case{}
	for _, c := range doc.Cases {
		for _, name := range c.Details().Covers {
			if covering[name] = append(covering[name], c); !r.knownCriteria[name] && r.features != nil {
				doc.Diagnostics = append(doc.Diagnostics, result.Diagnostic{
					Warning: true, Message: "case " + c.Name + " covers " + name + ", which is no criterion in " + featuresFile,
					Hint: "Write TASK.N: the task's id, and the criterion's place in its list, from 1.",
				})
			}
		}
	}
	return covering
}

// Concerns reports whether a case that covers these criteria bears on the tasks being verified.
func (r *Run) Concerns(covers []string) bool {
	return slices.ContainsFunc(covers, func(name string) bool {
		return r.criteria[string(acceptanceLayer)+"/"+name] != nil || !r.knownCriteria[name] && len(r.tasks) > 0
	})
}
