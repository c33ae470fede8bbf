package plan

import "strconv"

// Outline is the graph as people see it: the selected cases, and the joins that gather several.
type Outline struct {
	subset *Subset
	// standIns maps a node that is not shown to the one that is, or to nil where there is none.
	standIns map[*Node]*Node
	Joins    []*Node
}

// Link is an edge of the outline.
type Link struct {
	To   *Node
	Kind EdgeKind
}

// Outline starts the graph. Joins fills as Links is called.
func (s *Subset) Outline() *Outline { return &Outline{subset: s, standIns: map[*Node]*Node{}} }

// Links lists what a case, or one of Joins, waits for.
func (o *Outline) Links(node *Node) []Link {
	var links []Link
	for i, edge := range node.Needs {
		earlier := o.subset.Nodes[edge.To]
		if o.isImplied(node, i) {
			continue
		}
		if shown := o.standIn(earlier); shown != nil && (len(links) == 0 || links[len(links)-1].To != shown) {
			links = append(links, Link{shown, edge.Kind})
		}
	}
	return links
}

// isImplied reports whether an edge says only what the next one does: that is, the next one's node waits for it too.
func (o *Outline) isImplied(node *Node, index int) bool {
	if index+1 == len(node.Needs) {
		return false
	}
	earlier, next := o.subset.Nodes[node.Needs[index].To], o.subset.Nodes[node.Needs[index+1].To]
	if node.Block != nil && earlier.Opens == nil || !o.subset.Includes(next) {
		return false
	}
	for _, edge := range next.Needs[:min(len(next.Needs), 3)] {
		if int(edge.To) == earlier.Index {
			return true
		}
	}
	return false
}

func (o *Outline) standIn(node *Node) *Node {
	if node.IsCase() {
		if o.subset.Includes(node) {
			return node
		}
		return nil
	}
	if len(node.Needs) == 0 {
		return nil
	}
	shown, known := o.standIns[node]
	if !known {
		switch links := o.Links(node); len(links) {
		case 0:
		case 1:
			shown = links[0].To
		default:
			shown, o.Joins = node, append(o.Joins, node)
		}
		o.standIns[node] = shown
	}
	return shown
}

// OutlineID is a case's ID, or one made up for a join.
func (n *Node) OutlineID() string {
	if n.IsCase() {
		return n.ID
	}
	return n.Unit.ID + "#" + strconv.Itoa(n.Index)
}
