package runtime

import (
	"skilltest/dsl"
	"skilltest/matchers"
	"skilltest/runtime/plan"
	"skilltest/runtime/result"
)

type savedValue struct {
	name  string
	value any
}

// lookup is what a source gives one reader.
type lookup struct {
	value  any
	exists bool
	// missing is why it, or one of its for_each elements, does not exist.
	missing *cause
	leftOut bool
	partial bool // a map that lacks some of its for_each keys
}

// read finds a saved value. Only teardown may have that of a case which did not pass.
func (r *run) read(source *plan.Source, name string, teardown bool) lookup {
	for ; source.Last != nil; source = source.Earlier {
		if last := r.read(source.Last, name, teardown); last.exists || !last.leftOut && !teardown {
			return last
		}
	}
	if source.Case == nil {
		return r.gather(source, name, teardown)
	}
	saver := &r.states[source.Case.Index]
	if saver.leftOut {
		return lookup{leftOut: true, missing: &cause{source.Case, result.Skip, true}}
	}
	for _, saved := range saver.saved {
		if saved.name == name && (teardown || saver.withholds == nil) {
			return lookup{value: saved.value, exists: true}
		}
	}
	if teardown && saver.withholds == nil { // its action and its fallback save different names
		return lookup{missing: &cause{source.Case, result.Pass, true}}
	}
	return lookup{missing: saver.withholds}
}

// gather makes the map of a for_each once, however many cases read it.
func (r *run) gather(source *plan.Source, name string, teardown bool) lookup {
	type key struct {
		*plan.Source
		teardown bool
	}
	if known, ok := r.gathered.Load(key{source, teardown}); ok {
		return known.(lookup)
	}
	byKey := matchers.NewObject(len(source.Keys))
	whole := lookup{value: byKey, leftOut: true}
	for i, element := range source.Elements {
		part := r.read(element, name, teardown)
		if part.exists {
			byKey.Set(source.Keys[i], part.value)
		}
		if whole.leftOut = whole.leftOut && part.leftOut; !part.leftOut && part.missing.weight() > whole.missing.weight() {
			whole.missing = part.missing
		}
		if whole.leftOut && i == len(source.Elements)-1 {
			whole.missing = part.missing
		}
	}
	whole.exists = byKey.Len() > 0 || len(source.Elements) == 0
	whole.partial = byKey.Len() < len(source.Elements)
	r.gathered.Store(key{source, teardown}, whole)
	return whole
}

// Saved implements dsl.Live.
func (c *caseRun) Saved(site *dsl.Scope, name string) (any, bool) {
	for _, input := range c.node.Inputs {
		if input.Name == name && input.Site == site {
			found := c.read(input.Source, name, c.node.Settings.Always)
			c.readPartOfMap = c.readPartOfMap || found.partial
			return found.value, found.exists
		}
	}
	return nil, false
}

// missingInput finds a value that the node, or only its `when`, cannot do without.
func (c *caseRun) missingInput(inCondition bool) (name string, worst *cause) {
	teardown := c.node.Settings.Always
	for _, input := range c.node.Inputs {
		if !input.Required || inCondition && !input.InCondition {
			continue
		}
		found := c.read(input.Source, input.Name, teardown)
		if found.missing != nil && (!found.exists || !teardown) && found.missing.weight() > worst.weight() {
			name, worst = input.Name, found.missing
		}
	}
	return name, worst
}
