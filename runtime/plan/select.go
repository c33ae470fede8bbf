package plan

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"regexp"
	"slices"
	"strings"

	"skilltest/dsl"
)

// Selection chooses cases. The zero value chooses all.
type Selection struct {
	Run      []string // any of these matches
	Tags     []string // it has any of these
	SkipTags []string // it has none of these, even where another case needs it
	// Keep, if set, must also hold.
	Keep func(*Node) bool
	// Shard counts from 1, and is 0 where the run is not sharded.
	Shard, Shards int
}

// Subset is a selection's cases and all that they need.
type Subset struct {
	*Plan
	Cases []*Node
	// Partial is set if the selection, before any sharding, left cases out.
	Partial bool
	// Digest identifies the selection before sharding. It is set for a shard.
	Digest   string
	SkipTags []string

	included []bool
}

// Includes reports whether the node is part of the run.
func (s *Subset) Includes(n *Node) bool { return s.included[n.Index] }

// Select applies a selection. A pattern or tag that matches nothing is a fault, as it is most likely misspelt.
func (p *Plan) Select(selection Selection) (*Subset, dsl.Diagnostics) {
	var all []*Node
	for _, node := range p.Nodes {
		if node.IsCase() {
			all = append(all, node)
		}
	}
	named, faults := matchPatterns(all, selection.Run)
	if faults = append(faults, checkTags(all, selection.Tags)...); len(faults) > 0 {
		return nil, faults
	}
	var roots []*Node
	for _, node := range all {
		chosen := (named == nil && !node.Unit.Inherited || named[node]) &&
			(len(selection.Tags) == 0 || node.hasTag(selection.Tags)) && (selection.Keep == nil || selection.Keep(node))
		if chosen && !node.hasTag(selection.SkipTags) {
			roots = append(roots, node)
		}
	}
	subset := p.closure(roots, selection.SkipTags)
	subset.Partial = slices.ContainsFunc(all, func(n *Node) bool { return !subset.Includes(n) && !n.Unit.Inherited })
	if selection.Shards == 0 {
		return subset, nil
	}
	shard := p.closure(subset.shard(selection.Shard, selection.Shards), selection.SkipTags)
	shard.Partial, shard.Digest = subset.Partial, subset.digest()
	return shard, nil
}

func (n *Node) hasTag(tags []string) bool {
	return slices.ContainsFunc(n.Settings.Tags, func(tag string) bool { return slices.Contains(tags, tag) })
}

func checkTags(cases []*Node, wanted []string) dsl.Diagnostics {
	var faults dsl.Diagnostics
	for _, tag := range wanted {
		if !slices.ContainsFunc(cases, func(n *Node) bool { return n.hasTag([]string{tag}) }) {
			var known []string
			for _, node := range cases {
				known = append(known, node.Settings.Tags...)
			}
			slices.Sort(known)
			faults.Add(dsl.Fault(dsl.Span{}, "nothing selected: no case has the tag %q", tag).Suggest(tag, slices.Compact(known)))
		}
	}
	return faults
}

// matchPatterns returns nil where there are no patterns.
func matchPatterns(cases []*Node, patterns []string) (map[*Node]bool, dsl.Diagnostics) {
	if len(patterns) == 0 {
		return nil, nil
	}
	named := map[*Node]bool{}
	var faults dsl.Diagnostics
	for _, pattern := range patterns {
		matched := matchPattern(cases, pattern)
		for _, node := range matched {
			named[node] = true
		}
		if len(matched) == 0 {
			names := make([]string, len(cases))
			for i, node := range cases {
				names[i] = node.Name()
			}
			faults.Add(dsl.Fault(dsl.Span{}, "nothing selected: no case matches --run %q", pattern).
				Advise("skilltest list shows the names.").Suggest(pattern, names))
		}
	}
	return named, faults
}

// matchPattern takes the first reading that finds anything: a whole ID or name, a part of one, a regular expression, a glob.
func matchPattern(cases []*Node, pattern string) []*Node {
	asRegexp := func(source string) func(*Node) bool {
		compiled, err := regexp.Compile(source)
		return func(n *Node) bool { return err == nil && compiled.MatchString(n.Name()) }
	}
	for _, matches := range []func(*Node) bool{
		func(n *Node) bool { return n.ID == pattern || n.Name() == pattern },
		func(n *Node) bool {
			return strings.Contains(n.Name(), pattern) || strings.Contains(pattern, ":") && strings.Contains(n.ID, pattern)
		},
		asRegexp(pattern),
		asRegexp("^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") + "$"),
	} {
		if matched := slices.DeleteFunc(slices.Clone(cases), func(n *Node) bool { return !matches(n) }); len(matched) > 0 {
			return matched
		}
	}
	return nil
}

func (s *Subset) digest() string {
	hash := sha256.New()
	for _, node := range s.Cases {
		_, _ = io.WriteString(hash, node.ID+"\x00"+node.Unit.Group.ID+"\x00")
	}
	return hex.EncodeToString(hash.Sum(nil)[:12])
}
