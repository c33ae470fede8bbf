package importer

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"skilltest/dsl/importer/jsondoc"
)

// route is what a case expects of the skills that load.
type route struct {
	trigger *jsondoc.Value
	asserts []*jsondoc.Value
	subject string // the folder of the skill under test, where that is not the file's
	install []string
	pending string
}

func (s *skillSet) route(c *skillCase) route {
	var wanted []string
	for _, name := range append(c.skill.Each(), c.others...) {
		if name.Text != "" {
			wanted = append(wanted, skillName(name.Text))
		}
	}
	r := route{trigger: c.trigger}
	switch own := slices.ContainsFunc(wanted, s.isOwn); {
	case c.skill == nil && len(wanted) == 0:
	case s.dir == "" && !s.named && len(s.routed) > 1:
		return s.routeAmong(c, wanted, s.routed)
	case len(wanted) == 0 || own && (len(wanted) == 1 || c.trigger != nil):
		r.trigger = cmp.Or(c.trigger, flag(cmp.Or(c.skill, c.Object), own))
	default:
		return s.routeElsewhere(c, wanted, own)
	}
	return r
}

// routeAmong is for a file that belongs to no one skill: all that it names are installed.
func (s *skillSet) routeAmong(c *skillCase, wanted, all []string) route {
	r := route{asserts: []*jsondoc.Value{loadsOneOf(c, wanted)}}
	for _, name := range all {
		if dir := s.find(name); dir != "" {
			r.install = append(r.install, dir)
		}
	}
	if len(r.install) == 0 || len(wanted) > 0 && !slices.ContainsFunc(wanted, func(name string) bool { return s.find(name) != "" }) {
		r.pending = notFound(append(wanted, all...)[0])
	}
	return r
}

// routeElsewhere is for a case that expects, or allows, a neighbour of the skill under test.
func (s *skillSet) routeElsewhere(c *skillCase, wanted []string, ownAllowed bool) route {
	neighbours := slices.DeleteFunc(slices.Clone(wanted), s.isOwn)
	r := s.routeAmong(c, wanted, neighbours)
	if r.trigger = c.trigger; !ownAllowed {
		r.trigger = cmp.Or(c.trigger, flag(cmp.Or(c.skill, c.Object), false))
	}
	// Unless another case names this skill, the name may be one that it had before, and silence would be the wrong thing to expect.
	if r.pending != "" && s.named {
		c.Warnf(c.skill, "put that skill beside this one", "%s, so only the skill under test is checked", r.pending)
		return route{trigger: cmp.Or(r.trigger, flag(c.Object, true))}
	}
	return r
}

func loadsOneOf(c *skillCase, names []string) *jsondoc.Value {
	var parts []string
	for _, name := range names {
		if part := quote(name) + " in skills"; !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	return derived(cmp.Or(c.skill, c.Object), cmp.Or(strings.Join(parts, " or "), "len(skills) == 0"))
}

// namesSkills reports whether a list's "expected" fields name skills, as a routing set's do, and are not answers.
func namesSkills(file string, items []*jsondoc.Value) bool {
	likely := strings.Contains(strings.ToLower(filepath.Base(file)), "trigger") || strings.Contains(filepath.Base(file), "rout")
	for _, item := range items {
		expected := item.Member("expected")
		isName := expected.Is(jsondoc.String) && strings.Trim(expected.Text, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
		if !expected.Is(jsondoc.Null) && (!isName || strings.Contains(expected.Text, "trigger")) {
			return false
		}
		likely = likely || expected.Is(jsondoc.Null)
	}
	return likely
}

// withUsed adds the skills that a case says it is a test of. The first is the one under test, unless the file's own is among them.
func (s *skillSet) withUsed(c *skillCase, r route) route {
	hasOwn := slices.ContainsFunc(c.uses, func(name *jsondoc.Value) bool { return s.isOwn(skillName(name.Text)) })
	for i, used := range c.uses {
		switch name := skillName(used.Text); {
		case s.isOwn(name):
		case s.find(name) == "":
			r.pending = notFound(name)
		case i == 0 && !hasOwn:
			r.subject = s.find(name)
		default:
			r.install = append(r.install, s.find(name))
		}
	}
	return r
}

func notFound(name string) string {
	return "the skill " + strconv.Quote(name) + " was not found near this file"
}
