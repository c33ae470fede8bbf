package importer

import (
	"strconv"

	"skilltest/dsl/importer/hcltext"
	"skilltest/dsl/importer/jsondoc"
)

// readTriggerLists reads the lists whose name says whether their queries should load the skill.
func (c *converter) readTriggerLists(file *jsondoc.Fields, taken labels) []*skillCase {
	var cases []*skillCase
	for _, list := range file.All("should_trigger", "positive", "positives") {
		cases = append(cases, c.readTriggerList(file, list, true, taken)...)
	}
	for _, list := range file.All("should_not_trigger", "near_neighbor", "near_neighbors", "negative", "negatives") {
		cases = append(cases, c.readTriggerList(file, list, false, taken)...)
	}
	if nested := file.Object.Member("triggers", "trigger_evals", "trigger_tests"); nested.Is(jsondoc.Object) {
		inner := file.Within(file.Get(nested.Key))
		cases = append(cases, c.readTriggerLists(inner, taken)...)
		inner.VetRest()
	}
	return cases
}

func (c *converter) readTriggerList(file *jsondoc.Fields, list *jsondoc.Value, should bool, taken labels) []*skillCase {
	if !file.Want(list, jsondoc.List, jsondoc.Null) {
		return nil
	}
	var cases []*skillCase
	for i, item := range list.Items {
		if item.Is(jsondoc.String) {
			text := derived(item, item.Text)
			text.Key = "text"
			item = &jsondoc.Value{Position: item.Position, Kind: jsondoc.Object, Text: "{}", Items: []*jsondoc.Value{text}}
		}
		s := &skillCase{Fields: c.Fields(item, list.Key+" "+strconv.Itoa(i+1)), trigger: flag(item, should)}
		s.label, s.title = taken.take(list.Key, s.Fields, i)
		s.readBody(false)
		cases = append(cases, s)
	}
	return cases
}

// isOnlyTrigger reports whether the case can be a query of a triggers block, which ends as soon as it has its answer.
func (s *skillCase) isOnlyTrigger(r route) bool {
	plain := len(s.files)+len(s.later) == 0 && s.Object.Member("skip", "disabled", "enabled", "tags") == nil
	return plain && s.prompt != nil && r.trigger != nil && s.checks.isEmpty() && len(r.asserts)+len(r.install) == 0 && r.pending+r.subject == ""
}

func (c *converter) writeTriggers(cases []*skillCase, routes []route, skills *skillSet) {
	queries := map[string][]*jsondoc.Value{}
	first := map[string]*jsondoc.Value{}
	for i, s := range cases {
		s.VetRest()
		trigger := routes[i].trigger
		switch earlier := first[s.prompt.Text]; {
		case earlier == nil:
			first[s.prompt.Text] = trigger
			queries[trigger.Text] = append(queries[trigger.Text], s.prompt)
		case earlier.Text == trigger.Text:
			s.Warnf(s.prompt, "", "it repeats the query on line %d, which is run once", earlier.Line)
		default:
			s.Errorf(s.prompt, "remove one of the two", "line %d expects the opposite of the same query", earlier.Line)
		}
	}
	c.out.Add(c.Root, "triggers").Set("skill", c.ownSkill(skills)).
		Set("should", hcltext.Texts(queries["true"])).Set("should_not", hcltext.Texts(queries["false"]))
}
