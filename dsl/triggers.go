package dsl

// triggerAction is the action whose cases a triggers block makes.
const triggerAction = "agent"

func triggersSchema(caseBlock *Schema, agent *ActionSchema) *Schema {
	schema := &Schema{Name: "triggers", Doc: "Makes an agent case for each query.", Attrs: []Attr{
		{Name: "should", Type: Strings, Static: true, Doc: "Queries that must load the skill."},
		{Name: "should_not", Type: Strings, Static: true, Doc: "Queries that must not."},
	}}
	for _, name := range []string{"skills", "skill", "host", "files", "max_turns", "cache"} {
		if attr := agent.attr(name); attr != nil {
			schema.Attrs = append(schema.Attrs, *attr)
		}
	}
	for _, name := range []string{"trials", "min_pass", "timeout", "tags", "description", "skip", "when", "pending", "todo", "critical", "depends_on"} {
		schema.Attrs = append(schema.Attrs, *caseBlock.attr(name))
	}
	return schema
}

// triggerCases rewrites a triggers block as cases with for_each over its queries.
func (d *decoder) triggerCases(triggers *Block) []*Block {
	var cases []*Block
	for _, label := range []string{"should", "should_not"} {
		if queries := triggers.Attribute(label); queries != nil {
			cases = append(cases, d.triggerCase(triggers, queries))
		}
	}
	if len(cases) == 0 && !triggers.flawed {
		d.faults.Add(Fault(triggers.Span, "this triggers block has no queries").Advise("Give should, should_not or both."))
	}
	return cases
}

func (d *decoder) triggerCase(triggers *Block, queries *Attribute) *Block {
	grammar := d.spec.Grammar
	agent, caseSchema, label := grammar.action(triggerAction), grammar.Root.block("case"), queries.Attr.Name
	made := func(attr *Attr, value term, refs ...ref) *Attribute {
		return &Attribute{Attr: attr, Span: queries.Span, formula: formula{term: value, refs: refs, span: queries.Span}}
	}
	query := ref{root: rootEach, name: "value", span: queries.Span}
	action := &Block{Schema: &agent.Schema, Span: triggers.Span, Attrs: []*Attribute{made(agent.attr("prompt"), &reference{ref: query}, query)}}
	expect := &Block{Schema: grammar.expect, Span: triggers.Span, Attrs: []*Attribute{made(grammar.expect.attr("triggered"), constant{label == "should"})}}

	forEach := *queries
	forEach.Attr = &Attr{Name: "for_each", Type: Strings, Static: true, apart: true}
	block := &Block{Schema: caseSchema, Label: label, Span: queries.Span, Attrs: []*Attribute{&forEach}}
	if triggers.Attribute("should") != nil && triggers.Attribute("should_not") != nil {
		block.Attrs = append(block.Attrs, made(caseSchema.attr("allow_empty"), constant{true}))
	}
	for _, attribute := range triggers.Attrs {
		if own := agent.attr(attribute.Attr.Name); own != nil {
			moved := *attribute
			moved.Attr = own
			action.Attrs = append(action.Attrs, &moved)
		} else if caseSchema.attr(attribute.Attr.Name) != nil {
			block.Attrs = append(block.Attrs, attribute)
		}
	}
	block.Case = &Case{Step: Step{Kind: agent, Action: action, Expect: expect}, Trigger: label}
	return block
}
