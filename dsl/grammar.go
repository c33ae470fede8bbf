package dsl

import (
	"slices"
)

// Grammar is the whole language: the core's blocks, and those that the actions add.
type Grammar struct {
	Root    *Schema
	Actions []*ActionSchema
	expect  *Schema
}

// NewGrammar builds the language for these actions. checkFramework vets the name that a service gives.
func NewGrammar(actions []*ActionSchema, checkFramework func(name any) error) *Grammar {
	g := &Grammar{Actions: actions, expect: expectSchema(actions)}
	var kinds []*Schema
	var kindNames []string
	for _, action := range actions {
		kinds, kindNames = append(kinds, &action.Schema), append(kindNames, action.Name)
	}
	fallback := &Schema{
		Name: "fallback", Doc: "Runs when the case's attempts are used up. Its pass is marked degraded.",
		Attrs:  []Attr{saveAsAttr(), timeoutAttr()},
		Blocks: append(slices.Clone(kinds), g.expect), Exclusive: [][]string{kindNames},
	}
	caseBlock := &Schema{
		Name: "case", Doc: "One test: at most one action, and its checks.", Labelled: true,
		Attrs:  append(memberAttrs(), caseAttrs()...),
		Blocks: append(slices.Clone(kinds), g.expect, retrySchema(), fallback), Exclusive: [][]string{kindNames},
	}
	defaults := &Schema{Name: "defaults", Doc: "Fills in what a case's action leaves out.", Blocks: kinds}
	locals := &Schema{Name: "locals", Doc: "Names values, as `local.NAME`.", open: true}
	variable := variableSchema()
	members := []*Schema{caseBlock, useSchema(), defaults, locals}
	if action := g.action(triggerAction); action != nil {
		members = append(members, triggersSchema(caseBlock, action))
	}
	sequential := Attr{Name: "sequential", Type: Bool, Static: true, Doc: "Run the cases in written order. Default true."}
	suite := &Schema{
		Name: "suite", Doc: "Cases that run in order and share cookies, saved values and `tmp`.", Labelled: true,
		Attrs: append(memberAttrs(), sequential), Blocks: members,
	}
	shared := &Schema{
		Name: "shared", Doc: "A suite that runs only where a `use` block names it.", Labelled: true,
		Attrs: []Attr{descriptionAttr(), tagsAttr(), sequential}, Blocks: append([]*Schema{variable}, members...),
	}
	g.Root = &Schema{Name: "spec", Blocks: append([]*Schema{suite, shared, variable, serviceSchema(checkFramework), gateSchema()}, members...)}
	for _, action := range actions {
		for _, resource := range action.Resources {
			if g.Root.block(resource.Name) == nil {
				g.Root.Blocks = append(g.Root.Blocks, resource)
			}
		}
	}
	return g
}

func (g *Grammar) action(name string) *ActionSchema {
	for _, action := range g.Actions {
		if action.Name == name {
			return action
		}
	}
	return nil
}

// isResource reports whether blocks of that kind are things that cases refer to by name.
func (g *Grammar) isResource(kind string) bool {
	return kind == ServiceKind || slices.ContainsFunc(g.Actions, func(action *ActionSchema) bool {
		return slices.ContainsFunc(action.Resources, func(s *Schema) bool { return s.Name == kind })
	})
}

// homeOf names the blocks in which an attribute or block of that name may stand.
func (g *Grammar) homeOf(name string) []string {
	var homes []string
	seen := map[*Schema]bool{}
	var visit func(*Schema)
	visit = func(schema *Schema) {
		if seen[schema] {
			return
		}
		seen[schema] = true
		if slices.Contains(schema.names(), name) {
			homes = append(homes, schema.Name)
		}
		for _, nested := range schema.Blocks {
			visit(nested)
		}
	}
	visit(g.Root)
	return homes
}
