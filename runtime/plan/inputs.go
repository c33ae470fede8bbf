package plan

import (
	"slices"
	"strings"

	"skilltest/dsl"
)

// openInput is an input that can only be tied once the whole file is known.
type openInput struct {
	node  *Node
	index int
	span  dsl.Span
	// inDefault is set if defaults read it, whether or not the case does too.
	inDefault bool
}

// addInputs turns saved reads into the node's inputs. The first few are those of its `when`.
func (b *builder) addInputs(c *container, node *Node, reads []dsl.SavedRead, inCondition int) {
	var open []openInput
	for i, read := range reads {
		index := slices.IndexFunc(node.Inputs, func(in Input) bool { return in.Name == read.Name && in.Site == read.Site })
		if index < 0 {
			index = len(node.Inputs)
			node.Inputs = append(node.Inputs, Input{Name: read.Name, Site: read.Site, Source: c.earlier(read), FromDefault: true})
			open = append(open, openInput{node: node, index: index, span: read.Span})
		}
		input := &node.Inputs[index]
		input.Required = input.Required || !read.Soft
		input.InCondition = input.InCondition || !read.Soft && i < inCondition
		input.FromDefault = input.FromDefault && read.FromDefault
		open[index].inDefault = open[index].inDefault || read.FromDefault
	}
	for _, in := range open {
		if node.Inputs[in.index].Source != nil && !in.inDefault {
			b.tie(node, &node.Inputs[in.index])
		} else {
			c.inputs = append(c.inputs, in)
		}
	}
}

// earlier finds the earlier cases of the same suite, or of the suites around it, that save a name.
func (c *container) earlier(read dsl.SavedRead) *Source {
	if read.Site != nil {
		for c.suite != nil && c.suite.Scope != read.Site {
			c = c.outer
		}
		if c.suite != nil {
			c = c.outer
		}
	}
	for ; c.suite != nil; c = c.outer {
		if source := c.sources.byName[read.Name]; source != nil {
			return source
		}
	}
	return nil
}

func (b *builder) tie(node *Node, input *Input) {
	kind := Waits
	if input.Required {
		kind = Blocks
	}
	node.need(b.ready(input.Source), kind)
}

// tieInFile ties an input that no earlier case of its suite saves to the one case in the file, else in skilltest.hcl.
func (b *builder) tieInFile(c *container, in openInput) {
	input := &in.node.Inputs[in.index]
	for file := c; file != nil && input.Source == nil; file = file.outer {
		candidates := file.sources.byName[input.Name].without(in.node)
		switch {
		case len(candidates) == 1 && len(candidates[0].savers) == 1:
			input.Source = candidates[0]
		case len(candidates) > 0:
			b.refuseInput(in, severalSavers(in.span, input.Name, candidates))
			return
		case slices.ContainsFunc(file.unexpanded, maySave):
			return
		}
	}
	if input.Source == nil {
		b.refuseInput(in, c.noSaver(in.span, input.Name, b.mayHint()))
		return
	}
	b.tie(in.node, input)
}

// without splits a file's alternatives, and drops the reader's own block: a case may replace a value that it reads.
func (s *Source) without(reader *Node) []*Source {
	var parts []*Source
	for ; s != nil && len(parts) < saversShown; s = s.Earlier {
		part := s
		if s.Last != nil && s.home.suite == nil {
			part = s.Last
		}
		if len(part.savers) > 1 || part.savers[0].Block != reader.Block {
			parts = append(parts, part)
		}
		if part == s {
			break
		}
	}
	slices.Reverse(parts)
	return parts
}

func (b *builder) refuseInput(in openInput, fault *dsl.Diagnostic) {
	b.e.Faults.Add(fault)
	b.flush(in.node.Suite, in.node.Scope)
}

func severalSavers(at dsl.Span, name string, candidates []*Source) *dsl.Diagnostic {
	fault := dsl.Fault(at, "").Advise("Give the values different names, or put this case after them in their suite.")
	var names []string
	for _, candidate := range candidates {
		for _, saver := range candidate.savers {
			names = append(names, saver.Name())
			fault.See(saver.Span())
		}
	}
	fault.Message = "saved." + name + " is ambiguous: several cases save it (" + strings.Join(names, ", ") + ")"
	return fault
}

func (c *container) noSaver(at dsl.Span, name string, withHint bool) *dsl.Diagnostic {
	var known []string
	for file := c; file != nil; file = file.outer {
		if file.sources.byName[name] != nil {
			return dsl.Fault(at, "no other case saves %q", name).Advise("A case cannot read what it saves itself. In its own checks, read json.")
		}
		if withHint {
			known = append(known, file.sources.names...)
		}
	}
	return dsl.Fault(at, "no case saves %q", name).
		Advise(`Save it first, in this file or in %s: save_as = { %s = "$.…" }.`, dsl.ConfigName, name).Suggest(name, known)
}
