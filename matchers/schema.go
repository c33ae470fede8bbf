package matchers

import (
	"errors"
	"maps"
	"slices"
)

// Schema is a compiled JSON Schema. It is safe for concurrent use.
//
// The validator is our own. santhosh-tekuri/jsonschema spends 5 ms at every start of the program;
// google/jsonschema-go stops at the first failure, does not name its path, and rounds bounds.
type Schema struct{ root *rule }

// rule is one schema object, compiled.
type rule struct {
	resource *resource
	checks   []check
	inPlace  []*rule  // the rules that it applies to the same value
	ref      *rule    // that of $ref
	types    []string // nil if it allows all
	tracks   bool     // it has an unevaluated keyword
}

// check gets an opened value. It marks the parts that it judges in seen, unless that is nil.
type check func(v *validation, value any, seen evaluated)

type evaluated map[crumb]bool

// Schema compiles a JSON Schema: a value, or a string that is the path of a file. Relative
// references in a value start from dir. Nothing is fetched from the network.
func (c *Compiler) Schema(schema any, dir string) (*Schema, error) {
	return c.schemas.get(dir+"\x00"+JSON(schema), func(string) (*Schema, error) { return compileSchema(schema, dir) })
}

// Check returns nil if v is valid. root names v in messages.
func (s *Schema) Check(root string, v any) *Mismatch {
	state := validation{findings: findings{root: root}}
	state.apply(s.root, v, nil)
	return state.mismatch()
}

// maxHops bounds the rules at work on one value. Only a cycle of dynamic references comes near it.
const maxHops = 100

type validation struct {
	findings
	work     run
	scopes   []*resource // those entered on the way here, for $dynamicRef
	hops     int
	probing  bool // only the verdict is wanted
	rejected bool // the verdict, while probing
}

func (v *validation) stopped() bool { return v.rejected || v.err != nil }

func (v *validation) afford(err error) bool {
	v.unreadable(err)
	return v.err == nil
}

func (v *validation) apply(r *rule, value any, outer evaluated) {
	if v.stopped() {
		return
	}
	steps := 1
	if undecoded, ok := value.(interface{ count() int }); ok {
		steps += undecoded.count() / 2
	}
	if value = open(value); v.unreadable(value) || !v.afford(v.work.spend(steps)) {
		return
	}
	if v.hops++; v.hops > maxHops {
		v.err = errors.New("the schema's references go round in a circle")
	}
	entered := len(v.scopes)
	if !slices.Contains(v.scopes, r.resource) {
		v.scopes = append(v.scopes, r.resource)
	}
	seen := outer
	if r.tracks {
		seen = evaluated{}
	}
	for _, each := range r.checks {
		if !v.stopped() {
			each(v, value, seen)
		}
	}
	if r.tracks && outer != nil {
		maps.Copy(outer, seen)
	}
	v.hops, v.scopes = v.hops-1, v.scopes[:entered]
}

// applyAt applies r to a part of the value.
func (v *validation) applyAt(at crumb, r *rule, part any, seen evaluated) {
	if seen != nil {
		seen[at] = true
	}
	hops := v.hops
	v.trail, v.hops = append(v.trail, at), 0
	v.apply(r, part, nil)
	v.leave()
	v.hops = hops
}

// probe reports whether what try validates is valid, and leaves no finding. The parts that it
// judged count as seen only if it is.
func (v *validation) probe(seen evaluated, try func(evaluated)) bool {
	var own evaluated
	if seen != nil {
		own = evaluated{}
	}
	probing, rejected := v.probing, v.rejected
	v.probing, v.rejected = true, false
	try(own)
	valid := !v.rejected
	v.probing, v.rejected = probing, rejected
	if valid {
		maps.Copy(seen, own)
	}
	return valid
}

func (v *validation) passes(r *rule, value any, seen evaluated) bool {
	return v.probe(seen, func(own evaluated) { v.apply(r, value, own) })
}

func (v *validation) reject(describe func() finding) {
	if v.probing {
		v.rejected = true
	} else {
		v.add(describe)
	}
}

// violates rejects a value, and shows it beside the keyword that it breaks.
func (v *validation) violates(k *keyword, value any, problem string) {
	v.reject(func() finding {
		return finding{problem: problem, lines: []string{"- " + quote(k.name) + ": " + abridged(k.value), v.line("+", value)}}
	})
}
