package importer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"skilltest/dsl/importer/hcltext"
	"skilltest/dsl/importer/jsondoc"
)

func caseListNames() []string {
	return []string{"evals", "cases", "tests", "test_cases", "eval_cases", "evaluations", "scenarios", "queries", "prompts"}
}

// skillCase is one prompt of a cases.json, an evals.json or a trigger set.
type skillCase struct {
	*jsondoc.Fields
	label   string
	title   *jsondoc.Value
	prompt  *jsondoc.Value
	later   []*jsondoc.Value // the turns after the prompt
	trigger *jsondoc.Value   // true or false
	skill   *jsondoc.Value   // the one expected to load; null for none
	others  []*jsondoc.Value // skills that would do as well
	uses    []*jsondoc.Value // the skills that it is a test of
	files   []fixture
	checks  checks
}

// convertSkillCases reads every format that sends prompts to an agent. They share their words, and real files mix them.
func (c *converter) convertSkillCases() {
	c.Format = Evals
	file, list := c.Fields(nil, ""), c.Root
	if list.Is(jsondoc.Object) && list.Member(promptNames()...) == nil {
		file = c.Fields(c.Root, "")
		list = file.Of(jsondoc.List, caseListNames()...)
	}
	skills := c.findSkills(file.Text("skill_name", "skill"))
	taken, items := labels{}, list.Each()
	expectedIsSkill := namesSkills(c.Path, items)
	var cases []*skillCase
	for i, item := range items {
		cases = append(cases, c.readCase(item, taken, i, expectedIsSkill))
	}
	cases = append(cases, c.readTriggerLists(file, taken)...)
	if c.isRegressionSet(items) {
		c.Format = Cases
		c.writeResultsHost(cases)
	}
	c.writeGate(file)
	// These belong to a keyword scorer that stood in for an agent.
	file.All("recommended_threshold", "none_score_threshold", "negative_patterns")
	if len(cases) == 0 && !c.Failed() {
		c.Errorf(c.Root.Position, `a test file is a list of cases, or an object with "evals", "cases", "should_trigger" or "testSuites"`, "the file has no test cases")
		return
	}
	file.VetRest()
	skills.identify(cases)
	c.writeSkillCases(cases, skills)
}

func (c *converter) readCase(item *jsondoc.Value, taken labels, index int, expectedIsSkill bool) *skillCase {
	s := &skillCase{Fields: c.Fields(item, "case "+strconv.Itoa(index+1))}
	s.label, s.title = taken.take("case", s.Fields, index)
	s.readBody(expectedIsSkill)
	return s
}

func (s *skillCase) readBody(expectedIsSkill bool) {
	s.readPrompts()
	s.readFiles()
	s.others = s.Texts("acceptable_skills")
	s.uses = s.Texts("skill", "skills", "skill_name")
	s.All("competing_skill")
	s.readExpectations(s.Fields)
	for _, expected := range s.All("expect", "expected") {
		switch {
		case expected.Is(jsondoc.Object):
			inner := s.Within(expected)
			s.readExpectations(inner)
			inner.RefuseRest()
		case expectedIsSkill:
			s.skill = expected
		case expected.Is(jsondoc.Bool), slices.Contains([]string{"trigger", "no_trigger", "should_trigger", "should_not_trigger"}, expected.Text):
			s.setTrigger(flag(expected, expected.Text != "false" && !strings.Contains(expected.Text, "no")))
		default:
			s.checks.readOutcome(s.Fields, expected)
		}
	}
}

func (s *skillCase) readExpectations(f *jsondoc.Fields) {
	s.setTrigger(f.Flag("should_trigger", "trigger", "triggered", "expected_trigger", "expect_trigger", "should_activate"))
	if negative := f.Flag("should_not_trigger"); negative != nil {
		s.setTrigger(flag(negative, negative.Text == "false"))
	}
	for _, skill := range f.All("expected_skill") {
		if f.Want(skill, jsondoc.String, jsondoc.Null) {
			s.skill = skill
		}
	}
	s.checks.read(f)
}

func (s *skillCase) setTrigger(trigger *jsondoc.Value) {
	if trigger != nil && s.trigger.Or(trigger.Text) != trigger.Text {
		s.Errorf(trigger, "keep one of the two", "it is said both to trigger the skill and not to")
	}
	s.trigger = cmp.Or(s.trigger, trigger)
}

func flag(at *jsondoc.Value, on bool) *jsondoc.Value {
	return &jsondoc.Value{Position: at.Position, Kind: jsondoc.Bool, Text: strconv.FormatBool(on)}
}

func (c *converter) writeGate(file *jsondoc.Fields) {
	threshold := file.Of(jsondoc.Number, "pass_threshold")
	if threshold == nil && c.Format != Cases {
		return
	}
	gate := c.out.Add(threshold, "gate").Set("green", hcltext.Literal(threshold))
	const defaultYellow = 0.6
	if green, _ := strconv.ParseFloat(threshold.Or("1"), 64); green < defaultYellow {
		gate.Set("yellow", hcltext.Literal(threshold))
	}
}

func (c *converter) writeSkillCases(cases []*skillCase, skills *skillSet) {
	routes := make([]route, len(cases))
	onlyTriggers := c.Format != Cases
	for i, s := range cases {
		routes[i] = skills.withUsed(s, skills.route(s))
		onlyTriggers = onlyTriggers && s.isOnlyTrigger(routes[i])
	}
	if onlyTriggers {
		c.writeTriggers(cases, routes, skills)
		return
	}
	for i, s := range cases {
		c.writeSkillCase(s, routes[i], skills)
	}
}

func (c *converter) writeSkillCase(s *skillCase, route route, skills *skillSet) {
	block := c.out.Add(s.Object, "case", s.label)
	writeSettings(block, s.Fields, s.title)
	s.VetRest()
	agent := block.Add(s.prompt, "agent")
	s.writePrompts(agent)
	subject := c.ownSkill(skills)
	if route.subject != "" {
		subject = c.path(route.subject)
	}
	agent.Set("skill", subject).Set("skills", c.paths(route.install)).Set("files", c.fixtures(s, skills))
	expect := block.Add(s.Object, "expect").Set("triggered", hcltext.Literal(route.trigger))
	s.checks.asserts = append(s.checks.asserts, route.asserts...)
	s.checks.write(expect)
	if expect.IsEmpty() && route.pending == "" {
		route.pending = "the case has nothing to check"
	}
	if route.pending != "" {
		block.Set("pending", hcltext.String(route.pending))
	}
}
