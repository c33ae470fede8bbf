package dsl

import (
	"slices"
	"strings"

	"skilltest/matchers"
)

// Settings evaluates a block's own attributes, without its nested blocks.
func (e *Evaluator) Settings(scope *Scope, block *Block) *Args {
	return e.attributes(scope, []layer{{block: block, scope: scope}})
}

// Block evaluates a block that takes no defaults. It returns nil for nil.
func (e *Evaluator) Block(scope *Scope, block *Block) *Args {
	if block == nil {
		return nil
	}
	return e.block(scope, []layer{{block: block, scope: scope}})
}

// Action evaluates a step's action with the defaults that apply to it. It returns nil where there is none.
func (e *Evaluator) Action(scope *Scope, step *Step) *Args {
	if step.Action == nil {
		return nil
	}
	layers := append(make([]layer, 0, 4), layer{block: step.Action, scope: scope})
	for defaults := scope.defaults; defaults != nil; defaults = defaults.outer {
		if block := defaults.block.Block(step.Kind.Name); block != nil {
			layers = append(layers, layer{block: block, scope: defaults.scope, forRun: defaults.forRun})
		}
	}
	return e.block(scope, layers)
}

// Expect evaluates a step's checks. It returns nil where there are none.
func (e *Evaluator) Expect(scope *Scope, step *Step) *Args {
	before := len(e.Faults)
	args := e.Block(scope, step.Expect)
	if args != nil && step.Kind != nil && len(e.Faults) == before {
		e.checkWhole(args, step.Kind.Expect.Check)
	}
	for i, pattern := range args.Strings("matches") {
		if _, err := e.spec.Matchers.Pattern(pattern); err != nil {
			e.Faults.Add(compileFault(args.At("matches", i), pattern, err))
		}
	}
	if args.Known("schema") {
		if _, err := e.spec.Schema(args); err != nil {
			e.Faults.Add(compileFault(args.At("schema", -1), "", err))
		}
	}
	return args
}

// Schema compiles the JSON Schema that an expect block gives or names.
func (s *Spec) Schema(expect *Args) (*matchers.Schema, error) {
	schema, file := expect.Value("schema"), expect.At("schema", -1).File
	if path, isPath := schema.(string); isPath {
		schema = file.resolve(path)
	}
	return s.Matchers.Schema(schema, file.Dir)
}

// block evaluates layers of one schema, nearest first. The first may lack its block, where only defaults have it.
func (e *Evaluator) block(scope *Scope, layers []layer) *Args {
	before := len(e.Faults)
	args := e.attributes(scope, layers)
	schema := args.block.Schema
	for _, nested := range schema.Blocks {
		if !nested.Labelled {
			e.nestedBlock(scope, args, layers, nested.Name)
		}
	}
	for _, written := range args.block.Blocks {
		if written.Schema.Labelled {
			args.blocks = append(args.blocks, e.Block(scope, written))
		}
	}
	if len(e.Faults) == before && !slices.ContainsFunc(layers, func(l layer) bool { return l.block != nil && l.block.flawed }) {
		e.checkRequired(args)
	}
	if len(e.Faults) == before && !args.block.flawed {
		e.checkWhole(args, schema.Check)
	}
	return args
}

func (e *Evaluator) nestedBlock(scope *Scope, args *Args, layers []layer, kind string) {
	var inner []layer
	for i, outer := range layers {
		if block := outer.block.Block(kind); block != nil && !excluded(layers, i, kind) {
			if inner == nil && i > 0 {
				inner = append(inner, layer{scope: scope})
			}
			inner = append(inner, layer{block: block, scope: outer.scope})
		}
	}
	if inner != nil {
		args.blocks = append(args.blocks, e.block(scope, inner))
	}
}

func (e *Evaluator) attributes(scope *Scope, layers []layer) *Args {
	size := 0
	args := &Args{}
	for _, in := range slices.Backward(layers) {
		if in.block != nil {
			args.block, args.Label = in.block, in.block.Label
			size += len(in.block.Attrs)
		}
	}
	args.values = make([]argument, 0, size)
	for i, in := range layers {
		if in.block == nil {
			continue
		}
		for _, attribute := range in.block.Attrs {
			name := attribute.Attr.Name
			overridden := slices.ContainsFunc(layers[:i], func(nearer layer) bool { return nearer.block.Attribute(name) != nil })
			if !attribute.Attr.apart && !overridden && !excluded(layers, i, name) {
				e.addArgument(scope, args, layers, i, attribute)
			}
		}
	}
	return args
}

// excluded reports whether a nearer layer gives something that cannot stand beside name, as body against a default json.
func excluded(layers []layer, index int, name string) bool {
	for _, names := range layers[index].block.Schema.Exclusive {
		if !slices.Contains(names, name) {
			continue
		}
		for _, nearer := range layers[:index] {
			for _, other := range names {
				if _, given := nearer.block.spanOf(other); given && other != name {
					return true
				}
			}
		}
	}
	return false
}

func (e *Evaluator) addArgument(scope *Scope, args *Args, layers []layer, index int, attribute *Attribute) {
	arg := argument{from: attribute, isDefault: index > 0}
	name := attribute.Attr.Name
	alone := !slices.ContainsFunc(layers[index+1:], func(outer layer) bool { return outer.block.Attribute(name) != nil })
	if alone && (index == 0 || len(attribute.refs) == 0) {
		arg.value = e.attribute(layers[index], scope.skill, attribute)
	} else {
		e.merge(scope, &arg, layers, index)
	}
	if names, ok := arg.value.([]string); ok && attribute.Attr.Type == Names && e.Live == nil {
		e.checkNames(scope, attribute, names)
	}
	if arg.value != nil || attribute.Attr.keepsNull {
		args.values = append(args.values, arg)
	}
}

func (e *Evaluator) checkRequired(args *Args) {
	schema := args.block.Schema
	for _, attr := range schema.Attrs {
		if attr.Required && !args.Has(attr.Name) {
			e.Faults.Add(Fault(args.block.Span, "%s needs %s", schema.Name, attr.Name).Advise("%s: %s", attr.Name, attr.Doc))
		}
	}
	given := func(name string) bool { return args.Has(name) || args.Block(name) != nil }
	if len(schema.NeedsOne) > 0 && !slices.ContainsFunc(schema.NeedsOne, given) {
		e.Faults.Add(Fault(args.block.Span, "%s needs %s", schema.Name, strings.Join(schema.NeedsOne, " or ")).
			Advise("Give one of them."))
	}
}

func (e *Evaluator) checkWhole(args *Args, check func(*Args) error) {
	if check == nil {
		return
	}
	if err := check(args); err != nil {
		fault := faultFrom(args.block.Span, "", err)
		if fault.Hint == "" {
			fault.Advise("docs/reference.md describes the %s block.", args.block.Kind())
		}
		e.Faults.Add(fault)
	}
}
