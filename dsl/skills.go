package dsl

import (
	"path/filepath"
	"slices"
	"sync"

	"skilltest/dsl/skill"
	"skilltest/matchers"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// knownSkill is a skill that has been read, once for the whole run.
type knownSkill struct {
	*skill.Skill
	once  sync.Once
	value *matchers.Object
}

func (k *knownSkill) part(name string) any {
	k.once.Do(func() {
		k.value = matchers.NewObject(5)
		k.value.Set("name", k.Name)
		k.value.Set("dir", k.Dir)
		k.value.Set("description", k.Description)
		k.value.Set("frontmatter", matchers.Detach(k.Frontmatter))
		k.value.Set("body", k.Body)
	})
	if part, ok := k.value.Get(name); ok {
		return part
	}
	return k.value
}

// readSkills reads, side by side, those of the folders that are new.
func (s *Spec) readSkills(dirs []string) {
	var fresh []*knownSkill
	for _, dir := range dirs {
		if dir != "" && s.skills[dir] == nil {
			s.skills[dir] = &knownSkill{Skill: &skill.Skill{Dir: dir}}
			fresh = append(fresh, s.skills[dir])
		}
	}
	inParallel(fresh, func(known *knownSkill) {
		read, err := skill.Read(known.Dir)
		if err != nil {
			s.report(Fault(Span{}, "cannot read the skill in %s: %v", s.tree.display(known.Dir), err).Advise("Fix it, or leave it out with --exclude."))
			return
		}
		known.Skill = read
	})
}

// SkillUse is the use blocks with each_skill that apply to one skill.
type SkillUse struct {
	ID     string // stands where a file's ID does
	Skill  *skill.Skill
	Config *File // the skill's nearest skilltest.hcl
	Uses   []ScopedBlock
}

// ScopedBlock is a block and the scope in which to evaluate it.
type ScopedBlock struct {
	*Block
	Scope *Scope
}

// SkillUses lists the skills below the given paths that some each_skill reaches.
func (s *Spec) SkillUses() []SkillUse {
	var found []SkillUse
	var dirs []string
	for _, dir := range s.tree.Skills {
		config := s.byPath[s.tree.configFor(dir)]
		if uses := s.eachSkillUses(config); len(uses) > 0 {
			found, dirs = append(found, SkillUse{ID: s.tree.id(dir + "/SKILL.md"), Config: config, Uses: uses}), append(dirs, dir)
		}
	}
	s.readSkills(dirs)
	for i := range found {
		known := s.skills[dirs[i]]
		found[i].Skill = known.Skill
		for j := range found[i].Uses {
			scope := *found[i].Uses[j].Scope
			scope.skill = known
			found[i].Uses[j].Scope = &scope
		}
	}
	return found
}

// eachSkillUses lists the each_skill blocks at and above a skilltest.hcl, outermost first. The nearest of a name wins.
func (s *Spec) eachSkillUses(config *File) []ScopedBlock {
	if config == nil || config.Body == nil {
		return nil
	}
	var uses []ScopedBlock
	own := map[string]bool{}
	for _, block := range config.Body.Blocks {
		if s.ForEachSkill(config.Scope, block) {
			uses, own[block.Label] = append(uses, ScopedBlock{block, config.Scope}), true
		}
	}
	var outer []ScopedBlock
	for _, use := range s.eachSkillUses(config.Parent) {
		if !own[use.Label] {
			outer = append(outer, use)
		}
	}
	return append(outer, uses...)
}

// ForEachSkill reports whether the block has each_skill = true.
func (s *Spec) ForEachSkill(scope *Scope, block *Block) bool {
	written := block.Attribute("each_skill")
	if written == nil {
		return false
	}
	e := s.NewEvaluator(nil)
	value, _ := e.Static(scope, written)
	s.report(e.Faults...)
	return value == true
}

// HasMoreCases reports whether the paths given leave out some of a skill's specs below dir, or its house suites.
func (s *Spec) HasMoreCases(dir, skillDir string) bool {
	if s.tree.walked(dir) {
		return false
	}
	if dir == skillDir && len(s.eachSkillUses(s.byPath[s.tree.configFor(dir)])) > 0 {
		return true
	}
	whole, _ := Discover([]string{dir}, s.tree.exclude)
	return whole != nil && slices.ContainsFunc(whole.Specs, func(path string) bool {
		loaded := s.byPath[path]
		return (loaded == nil || loaded.Inherited && !loaded.Config) && whole.SkillDir(filepath.Dir(path)) == skillDir && mayHoldCases(path)
	})
}

// mayHoldCases tells a spec from a file of shared suites or of variables, and errs towards the spec.
func mayHoldCases(path string) bool {
	file := &File{Path: path}
	if file.read() != nil {
		return true
	}
	body, _ := file.parse()
	return body == nil || slices.ContainsFunc(body.Blocks, func(block *hclsyntax.Block) bool { return makesCases(block.Type) })
}

func makesCases(kind string) bool {
	return kind == "case" || kind == "suite" || kind == "use" || kind == "triggers"
}
