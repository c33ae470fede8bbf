package plan

import "slices"

// Source says where a saved value comes from. It is one of three things: a
// case; a map from for_each keys to sources; or alternatives, of which the
// last that ran gives the value.
type Source struct {
	Case *Node

	Keys     []string
	Elements []*Source

	Last, Earlier *Source

	name   string
	savers []*Node // one case for each block that saves it, up to a few
	home   *container
	ready  *Node
}

// sources are the names that a container's members have saved so far.
type sources struct {
	names  []string
	byName map[string]*Source
}

func (s *sources) set(source *Source) {
	if s.byName == nil {
		s.byName = map[string]*Source{}
	}
	if s.byName[source.name] == nil {
		s.names = append(s.names, source.name)
	}
	s.byName[source.name] = source
}

func (s *sources) list() []*Source {
	all := make([]*Source, len(s.names))
	for i, name := range s.names {
		all[i] = s.byName[name]
	}
	return all
}

// addElement gathers what one for_each instance saves.
func (s *sources) addElement(c *container, key string, saves []*Source) {
	for _, element := range saves {
		whole := s.byName[element.name]
		if whole == nil {
			whole = &Source{name: element.name, savers: element.savers, home: c}
			s.set(whole)
		}
		whole.Keys, whole.Elements = append(whole.Keys, key), append(whole.Elements, element)
	}
}

// addEmptyMaps saves an empty map under each name of a for_each that has no elements. The node only names it in messages.
func (c *container) addEmptyMaps(unexpanded *Node) {
	for _, name := range unexpanded.Block.SavedNames() {
		c.add([]*Source{{name: name, savers: []*Node{unexpanded}, home: c}})
	}
}

// export makes what a member saves visible to those after it. What teardown saves comes after all else.
func (c *container) export(member *Node, saves []*Source) {
	if member.IsCase() && member.Settings.Always {
		c.teardown[len(c.teardown)-1].saves = saves
		return
	}
	c.add(saves)
}

const saversShown = 5

func (c *container) add(saves []*Source) {
	for _, source := range saves {
		if earlier := c.sources.byName[source.name]; earlier != nil {
			savers := earlier.savers
			if len(savers) < saversShown {
				savers = slices.Concat(savers, source.savers)
			}
			source = &Source{name: source.name, Last: source, Earlier: earlier, savers: savers, home: c}
		}
		c.sources.set(source)
	}
}

// ready returns the node that ends when every case behind the source has.
func (b *builder) ready(source *Source) *Node {
	switch {
	case source.Case != nil:
		return source.Case
	case source.ready != nil:
	case source.Last != nil:
		source.ready = b.join(source.home, b.ready(source.Earlier), b.ready(source.Last))
	default:
		nodes := make([]*Node, len(source.Elements))
		for i, element := range source.Elements {
			nodes[i] = b.ready(element)
		}
		source.ready = b.join(source.home, nodes...)
	}
	return source.ready
}

// Cases yields every case behind the source.
func (s *Source) Cases(yield func(*Node) bool) { s.eachCase(yield) }

func (s *Source) eachCase(yield func(*Node) bool) bool {
	for ; s.Last != nil; s = s.Earlier {
		if !s.Last.eachCase(yield) {
			return false
		}
	}
	if s.Case != nil {
		return yield(s.Case)
	}
	return !slices.ContainsFunc(s.Elements, func(element *Source) bool { return !element.eachCase(yield) })
}
