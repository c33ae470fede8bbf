package affected

import (
	"path/filepath"
	"strings"
	"unicode"

	"skilltest/dsl"
	"skilltest/runtime/plan"
)

type resourceUse struct {
	resource *dsl.Resource
	group    *plan.Group
}

func (s *search) visitCase(node *plan.Node) {
	group := node.Unit.Group
	e := s.plan.Spec.NewEvaluator(nil)
	e.Omitted = node.Omitted
	for _, step := range []*dsl.Step{&node.Block.Case.Step, node.Block.Case.Fallback} {
		if step == nil || step.Kind == nil {
			continue
		}
		action := e.Action(node.Scope, step)
		s.visitArgs(action, group)
		s.visitArgs(e.Expect(node.Scope, step), group)
		if runsProgram(action) {
			s.visitCommand(action, node)
		}
		if step.Kind.Trials {
			s.startsPrograms[group] = true
			s.note(group, s.changedNearby(filepath.Join(node.Unit.File.Dir, "recordings"), group))
		}
		for _, kind := range step.Kind.Resources {
			for _, resource := range node.Scope.Resources(kind.Name) {
				s.visitResource(resource, group)
			}
		}
	}
	for _, service := range node.Services {
		s.visitResource(service, group)
	}
}

func runsProgram(args *dsl.Args) bool {
	return args.Has("command") || args.Has("shell") || args.Has("framework")
}

// visitCommand looks in the folder that a command runs in by default, unless
// that is only where a rule for a whole tree happens to be written.
func (s *search) visitCommand(action *dsl.Args, node *plan.Node) {
	group, file := node.Unit.Group, action.At("dir", -1).File
	s.startsPrograms[group] = true
	if !action.Has("dir") && !file.Config && (group.SkillDir == "" || !dsl.Within(file.Dir, group.SkillDir)) {
		s.note(group, s.changedNearby(file.Dir, group))
	}
}

func (s *search) visitResource(resource *dsl.Resource, group *plan.Group) {
	if s.resources[resourceUse{resource, group}] {
		return
	}
	s.resources[resourceUse{resource, group}] = true
	args := resource.Static
	s.visitArgs(args, group)
	if runsProgram(args) {
		s.startsPrograms[group] = true
		if resource.Kind() == dsl.ServiceKind && !args.Has("dir") {
			s.note(group, s.changedNearby(args.Dir("dir"), group))
		}
	}
	for _, service := range resource.Services {
		s.visitResource(service, group)
	}
}

// visitArgs takes every word of a block for a path. Most lead nowhere, which does no harm.
func (s *search) visitArgs(args *dsl.Args, group *plan.Group) {
	for text := range args.Texts {
		switch text.Attr.Type {
		case dsl.URL:
			continue
		case dsl.Path, dsl.Paths:
			if !text.Unevaluated {
				s.note(group, s.changed(text.Value))
				continue
			}
		}
		for _, base := range []string{text.Dir, args.String("dir")} {
			for _, word := range append(strings.FieldsFunc(text.Value, endsPath), text.Value) {
				s.visitWord(text, base, word, group)
			}
		}
	}
}

func endsPath(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune("\"'`=:,;|&<>()[]{}*", r)
}

func (s *search) visitWord(text dsl.Text, base, word string, group *plan.Group) {
	path := filepath.Join(base, word)
	if filepath.IsAbs(word) && !text.Unevaluated { // there, it follows a ${path.dir}
		path = filepath.Clean(word)
	}
	switch whole := word == text.Value; {
	case base == "" || word == "":
	case dsl.Within(path, base):
		// A folder above the spec, unless it is only a sentence's "." or a URL's "/".
		if (whole || strings.HasPrefix(word, "..")) && dsl.Within(s.tree.Root(), path) {
			s.note(group, s.changedNearby(path, group))
		}
	default:
		s.note(group, s.changed(path))
		if whole && text.Attr.Name == "schema" && filepath.Ext(word) != "" { // it may refer to its neighbours
			s.note(group, s.changedNearby(filepath.Dir(path), group))
		}
	}
}
