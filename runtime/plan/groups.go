package plan

import (
	"slices"

	"skilltest/dsl"
)

// Group is a set of cases that are graded together: a skill's, or a file's.
type Group struct {
	ID, Name string
	SkillDir string // empty outside a skill
	Gate     *Gate  // nil: every case must pass
	Size     int
	// Cut is set if the paths given leave out some of its specs.
	Cut       bool
	HasTrials bool
}

// Gate is the gate blocks that apply to a group, merged.
type Gate struct {
	Green, Yellow  float64
	Allow          string
	MaxRegressions int
	Require        []dsl.Expression
}

type groupKey struct {
	skillDir string
	file     *dsl.File // that of the innermost gate or, outside a skill, the spec
}

func (b *builder) groupOf(file *dsl.File, scope *dsl.Scope) *Group {
	var gated []*dsl.File
	for f := file; f != nil; f = f.Parent {
		if f.Body.Block("gate") != nil {
			gated = append(gated, f)
		}
	}
	key, group := groupKey{file: file}, &Group{ID: file.ID, Name: file.ID}
	if skill := scope.Skill(); skill != nil {
		key, group = groupKey{skillDir: skill.Dir}, &Group{ID: b.Spec.SkillID(skill.Dir), Name: skill.Name, SkillDir: skill.Dir}
		if len(gated) > 0 && (!gated[0].Config || len(gated[0].Dir) > len(skill.Dir)) {
			key.file, group.ID = gated[0], gated[0].ID
		}
	}
	if known := b.groups[key]; known != nil {
		return known
	}
	group.Gate = b.mergeGates(gated)
	switch {
	case key.skillDir == "":
	case key.file == nil:
		group.Cut = b.Spec.HasMoreCases(key.skillDir, key.skillDir)
	case key.file.Config:
		group.Cut = b.Spec.HasMoreCases(key.file.Dir, key.skillDir)
	}
	b.groups[key], b.Groups = group, append(b.Groups, group)
	return group
}

// mergeGates takes the files' gates, innermost first.
func (b *builder) mergeGates(files []*dsl.File) *Gate {
	if len(files) == 0 {
		return nil
	}
	gate := &Gate{Green: 0.9, Yellow: 0.6, Allow: "green"}
	for _, file := range slices.Backward(files) {
		args := b.e.Block(file.Scope, file.Body.Block("gate"))
		override(args, "green", &gate.Green)
		override(args, "yellow", &gate.Yellow)
		override(args, "allow", &gate.Allow)
		override(args, "max_regressions", &gate.MaxRegressions)
		for _, requirement := range args.Expressions("require") {
			b.e.InspectFigures(requirement, b.figures)
			gate.Require = append(gate.Require, requirement)
		}
		if args.Known("yellow") && gate.Yellow > gate.Green && (args.Known("green") || file == files[0]) {
			b.e.Faults.Add(dsl.Fault(args.At("yellow", -1), "yellow (%v) is above green (%v)", gate.Yellow, gate.Green).
				Advise("yellow is the lower of the two pass rates."))
		}
		b.flush(nil, file.Scope)
	}
	gate.Yellow = min(gate.Yellow, gate.Green)
	return gate
}

func override[T any](args *dsl.Args, name string, field *T) {
	if value, given := args.Value(name).(T); given {
		*field = value
	}
}

// nameGroups drops the groups without cases, and lets IDs tell apart those of one name.
func (b *builder) nameGroups() {
	b.Groups = slices.DeleteFunc(b.Groups, func(g *Group) bool { return g.Size == 0 })
	count := map[string]int{}
	for _, group := range b.Groups {
		count[group.Name]++
	}
	wholeSkills := map[string]int{}
	for _, group := range b.Groups {
		if group.ID == b.Spec.SkillID(group.SkillDir) {
			wholeSkills[group.Name]++
		}
	}
	for _, group := range b.Groups {
		if count[group.Name] > 1 && (wholeSkills[group.Name] > 1 || group.ID != b.Spec.SkillID(group.SkillDir)) {
			group.Name = group.ID
		}
	}
}
