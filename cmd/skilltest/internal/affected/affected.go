// Package affected finds the groups of a plan that changed files can affect. In doubt, a group is affected.
package affected

import (
	"cmp"
	"path/filepath"
	"slices"

	"skilltest/dsl"
	"skilltest/runtime/plan"
)

// Edit is what changed. Its paths are absolute.
type Edit struct {
	Paths []string
	// Links are symbolic links, through which a changed file has further names.
	Links []string
	// Global are the files that every case reads, such as those of --var-file.
	Global []string
}

// Result holds whole groups, so that their gates apply.
type Result struct {
	Groups map[*plan.Group]bool
	// Unclaimed is changed code that no spec names. Any program might load it,
	// so every group that starts one is affected.
	Unclaimed []string
}

// Find works out what an edit can affect.
func Find(compiled *plan.Plan, edit Edit) Result {
	s := &search{
		plan: compiled, tree: compiled.Spec.Found(), changes: indexChanges(compiled.Spec.Found().Root(), edit.Paths, edit.Links),
		affected: map[*plan.Group]bool{}, startsPrograms: map[*plan.Group]bool{}, answers: map[question]bool{}, resources: map[resourceUse]bool{},
	}
	everything := slices.ContainsFunc(edit.Global, s.changed)
	units := map[*plan.Unit]bool{}
	for _, node := range compiled.Nodes {
		if !node.IsCase() {
			continue
		}
		if !units[node.Unit] {
			units[node.Unit] = true
			s.visitUnit(node.Unit)
		}
		s.visitCase(node)
	}
	unclaimed := s.unclaimedCode()
	for _, group := range compiled.Groups {
		s.note(group, everything || len(unclaimed) > 0 && s.startsPrograms[group])
	}
	s.spread()
	return Result{Groups: s.affected, Unclaimed: unclaimed}
}

type search struct {
	plan           *plan.Plan
	tree           *dsl.Found
	changes        *changes
	affected       map[*plan.Group]bool
	startsPrograms map[*plan.Group]bool
	answers        map[question]bool
	resources      map[resourceUse]bool
}

// question keeps a folder with many changes from being gone through for each case that names it.
type question struct {
	path                string
	nearby, skipsSkills bool
}

func (s *search) note(group *plan.Group, affected bool) {
	if affected {
		s.affected[group] = true
	}
}

// changed reports whether a file or folder that is known to be read has changed.
func (s *search) changed(path string) bool { return s.ask(question{path: path}) }

// changedNearby is for a folder that a program merely runs in. That accounts for
// no change, and other specs there, or to a skill other skills, are not its inputs.
func (s *search) changedNearby(dir string, group *plan.Group) bool {
	return s.ask(question{path: dir, nearby: true, skipsSkills: group.SkillDir != "" || group.ID == dsl.ConfigName})
}

func (s *search) ask(q question) bool {
	answer, known := s.answers[q]
	if known {
		return answer
	}
	for _, found := range s.changes.touching(q.path) {
		if !q.nearby {
			// To read the whole project is to say nothing of who else uses a file.
			found.file.claimed, answer = found.file.claimed || !dsl.Within(q.path, s.tree.Root()), true
		} else if filepath.Ext(found.path) != ".hcl" && (!q.skipsSkills || !s.inSkillBelow(q.path, found.path)) {
			answer = true
		}
	}
	s.answers[q] = answer
	return answer
}

func (s *search) inSkillBelow(dir, path string) bool {
	home := s.tree.SkillDir(filepath.Dir(path))
	return home != "" && !dsl.Within(home, dir)
}

func (s *search) visitUnit(unit *plan.Unit) {
	group := unit.Group
	s.note(group, group.SkillDir != "" && s.changed(group.SkillDir))
	for _, file := range unit.Files() {
		s.note(group, s.changed(file.Path))
		for _, path := range file.Inputs(group.SkillDir) {
			s.note(group, s.changed(path))
		}
	}
	// These may be gone, and so in no list.
	home := cmp.Or(group.SkillDir, unit.File.Dir)
	for _, start := range []string{home, unit.File.Dir} {
		for dir := range ancestors(start) {
			s.note(group, s.changed(filepath.Join(dir, dsl.ConfigName)))
			s.note(group, group.SkillDir == "" && s.changed(filepath.Join(dir, "SKILL.md")))
		}
	}
	if filepath.Ext(unit.File.Path) != ".hcl" { // other formats keep their parts side by side
		s.note(group, s.changedNearby(unit.File.Dir, group))
	}
}

func (s *search) unclaimedCode() []string {
	var paths []string
	for _, file := range s.changes.files {
		if !file.claimed && IsCode(file.path) && s.tree.SkillDir(filepath.Dir(file.path)) == "" {
			paths = append(paths, file.path)
		}
	}
	return paths
}

// spread adds the groups that need an affected group's cases, such as a login. A join only
// passes that on: teardown that merely follows a whole tree ties no group to another.
func (s *search) spread() {
	reached := make([]bool, len(s.plan.Nodes))
	isReached := func(edge plan.Edge) bool { return edge.Kind != plan.Follows && reached[edge.To] }
	for grew := true; grew; {
		grew = false
		for i, node := range s.plan.Nodes {
			if !reached[i] && (s.affected[node.Unit.Group] || slices.ContainsFunc(node.Needs, isReached)) {
				reached[i], grew = true, true
				s.note(node.Unit.Group, node.IsCase())
			}
		}
	}
}
