package dsl

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"skilltest/matchers"
)

// decoder turns one file's syntax tree into Blocks, so that the tree can be dropped.
type decoder struct {
	spec   *Spec
	file   *File
	faults Diagnostics
}

func (d *decoder) decodeFile(body *hclsyntax.Body) *Block {
	if fault := d.spec.Grammar.refuseForeign(d.file, body); fault != nil {
		d.faults.Add(fault)
		return nil
	}
	root := &Block{Schema: d.spec.Grammar.Root, Span: Span{File: d.file}}
	d.decodeBody(root, body)
	return root
}

// refuseForeign refuses a file in which no top-level name is ours, or nearly
// ours. Variables and locals say nothing, as many tools have them.
func (g *Grammar) refuseForeign(file *File, body *hclsyntax.Body) *Diagnostic {
	var first Span
	if attributes := sortedAttributes(body); len(attributes) > 0 {
		first = file.span(attributes[0].NameRange)
	}
	for _, block := range body.Blocks {
		switch name := snakeCase(block.Type); {
		case name == "variable" || name == "locals":
		case g.Root.block(name) != nil || matchers.Nearest(name, g.Root.names()) != "" || len(g.homeOf(name)) > 0:
			return nil
		case first.File == nil:
			first = file.span(block.TypeRange)
		}
	}
	if first.File == nil {
		return nil
	}
	return Fault(first, "unknown name %q: this file is not a skilltest spec", first.text()).
		Advise("Leave it out with --exclude %s.", quoted(file.Name))
}

func sortedAttributes(body *hclsyntax.Body) []*hclsyntax.Attribute {
	attributes := make([]*hclsyntax.Attribute, 0, len(body.Attributes))
	for _, attribute := range body.Attributes {
		attributes = append(attributes, attribute)
	}
	slices.SortFunc(attributes, func(a, b *hclsyntax.Attribute) int { return a.SrcRange.Start.Byte - b.SrcRange.Start.Byte })
	return attributes
}

func (d *decoder) decodeBody(block *Block, body *hclsyntax.Body) {
	d.decodeMembers(block, body)
	d.finishBody(block)
}

func (d *decoder) decodeMembers(block *Block, body *hclsyntax.Body) {
	block.Attrs = make([]*Attribute, 0, len(body.Attributes))
	for _, written := range sortedAttributes(body) {
		d.decodeAttribute(block, written)
	}
	block.Blocks = make([]*Block, 0, len(body.Blocks))
	for _, written := range body.Blocks {
		switch nested := d.decodeBlock(block, written); {
		case nested == nil:
		case nested.Kind() == "triggers":
			block.Blocks = append(block.Blocks, d.triggerCases(nested)...)
		default:
			block.Blocks = append(block.Blocks, nested)
		}
	}
}

// finishBody refuses repeated blocks, and names that exclude one another.
func (d *decoder) finishBody(block *Block) {
	seen := map[[2]string]Span{}
	block.Blocks = slices.DeleteFunc(block.Blocks, func(nested *Block) bool {
		key := [2]string{nested.Kind(), nested.Label}
		earlier, repeated := seen[key]
		if repeated = repeated && !nested.Schema.open; repeated {
			d.faults.Add(repeatedBlock(nested).See(earlier))
		} else {
			seen[key] = nested.Span
		}
		return repeated
	})
	for _, names := range block.Schema.Exclusive {
		d.checkExclusive(block, names)
	}
}

func repeatedBlock(block *Block) *Diagnostic {
	if block.Case != nil && block.Case.Trigger != "" {
		return Fault(block.Span, "repeated %s queries", block.Label).Advise("Put them into one triggers block, or each block into a suite of its own.")
	}
	if block.Schema.Labelled {
		return Fault(block.Span, "repeated %s %q", block.Kind(), block.Label).Advise("Give each a name of its own.")
	}
	return Fault(block.Span, "repeated block %q", block.Kind()).Advise("Put everything into one block.")
}

func (d *decoder) decodeAttribute(block *Block, written *hclsyntax.Attribute) {
	nameSpan := d.file.span(written.NameRange)
	attr := block.Schema.attr(snakeCase(written.Name))
	if block.Schema.open {
		attr = &Attr{Name: written.Name, apart: true}
	}
	if attr == nil {
		d.unknownName(block, "attribute", written.Name, nameSpan)
		if attr = block.Schema.attr(meant(written.Name, block.Schema)); attr == nil {
			return
		}
	}
	if !block.Schema.open {
		if earlier := block.Attribute(attr.Name); earlier != nil {
			d.faults.Add(Fault(nameSpan, "repeated attribute %q", attr.Name).
				Advise("The camelCase and snake_case spellings are one attribute.").See(earlier.Span))
			return
		}
	}
	block.Attrs = append(block.Attrs, d.lowerAttribute(attr, written))
}

func (d *decoder) decodeBlock(parent *Block, written *hclsyntax.Block) *Block {
	schema := parent.Schema.block(snakeCase(written.Type))
	if schema == nil {
		d.unknownName(parent, "block", written.Type, d.file.span(written.TypeRange))
		if schema = parent.Schema.block(meant(written.Type, parent.Schema)); schema == nil {
			return nil
		}
	}
	block := &Block{Schema: schema, Span: d.file.span(written.DefRange())}
	switch labels := written.Labels; {
	case schema.Labelled && (len(labels) != 1 || strings.TrimSpace(labels[0]) == ""):
		d.faults.Add(Fault(block.Span, "a %s block takes one name", schema.Name).Advise(`Write %s "NAME" { … }.`, schema.Name))
		parent.flawed = true
		return nil
	case schema.Labelled:
		block.Label = labels[0]
	case len(labels) > 0:
		d.faults.Add(Fault(block.Span, "a %s block takes no name", schema.Name).Advise("Write %s { … }.", schema.Name))
	}
	d.decodeBody(block, written.Body)
	if schema.Name == "case" {
		block.Case = d.decodeCase(block)
	}
	return block
}

func (d *decoder) checkExclusive(block *Block, names []string) {
	given := ""
	for _, name := range names {
		at, ok := block.spanOf(name)
		if ok && given != "" {
			d.faults.Add(Fault(at, "%s has both %s and %s", block.Kind(), given, name).
				Advise("Keep one of %s.", strings.Join(names, ", ")))
		} else if ok {
			given = name
		}
	}
}
