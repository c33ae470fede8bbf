package importer

import (
	"slices"
	"strings"

	"skilltest/dsl/importer/hcltext"
	"skilltest/dsl/importer/jsondoc"
)

// checks are what a skill case expects, apart from which skill loads.
type checks struct {
	contains, notContains, matches []*jsondoc.Value
	tools, notTools, files         []*jsondoc.Value
	asserts, judge, commands       []*jsondoc.Value
}

func (c *checks) lists() [][]*jsondoc.Value {
	return [][]*jsondoc.Value{c.contains, c.notContains, c.matches, c.tools, c.notTools, c.files, c.asserts, c.judge, c.commands}
}

func (c *checks) isEmpty() bool { return len(slices.Concat(c.lists()...)) == 0 }

func (c *checks) read(f *jsondoc.Fields) {
	exact := func(list *[]*jsondoc.Value, names ...string) {
		*list = append(*list, nonEmpty(f, f.Texts(names...))...)
	}
	exact(&c.contains, "contains", "output_contains", "must_contain", "should_contain", "expected_contains")
	exact(&c.notContains, "not_contains", "output_not_contains", "must_not_contain", "should_not_contain")
	exact(&c.tools, "tools", "tools_called", "tool_calls", "expected_tools")
	exact(&c.notTools, "not_tools", "forbidden_tools")
	for _, outcome := range f.All("expected_output", "ground_truth", "expected_outcome", "expected_result") {
		c.readOutcome(f, outcome)
	}
	for _, list := range f.All("assertions", "expectations", "expected_behavior", "expected_behaviors", "expected_behaviour", "checks", "criteria", "success_criteria", "rubric") {
		for _, assertion := range list.Each() {
			c.readAssertion(f, assertion)
		}
	}
	c.readProse(f, "The agent does none of this: ", "", "must_not", "should_not", "forbidden_behavior", "forbidden_behaviors")
	c.readProse(f, "The agent ran the script ", ", or wrote it if that was the task.", "expected_script")
	c.readProse(f, "The agent read ", "", "expected_references")
	c.readProse(f, "The agent followed this workflow of the skill: ", "", "expected_workflow")
}

// readOutcome reads a description of a good result, which is not text to be found in it.
func (c *checks) readOutcome(f *jsondoc.Fields, outcome *jsondoc.Value) {
	if outcome.Is(jsondoc.List) {
		for _, assertion := range outcome.Items {
			c.readAssertion(f, assertion)
		}
	} else if !outcome.IsEmpty() && f.Want(outcome, jsondoc.String, jsondoc.Number) {
		c.addStatement("The outcome fits this description: ", outcome, "")
	}
}

func (c *checks) readProse(f *jsondoc.Fields, before, after string, names ...string) {
	for _, text := range f.Texts(names...) {
		c.addStatement(before, text, after)
	}
}

func (c *checks) addStatement(before string, text *jsondoc.Value, after string) {
	if strings.TrimSpace(text.Text) != "" {
		c.judge = append(c.judge, derived(text, before+text.Text+after))
	}
}

// derived is new text at the place of a value.
func derived(from *jsondoc.Value, text string) *jsondoc.Value {
	return &jsondoc.Value{Position: from.Position, Kind: jsondoc.String, Text: text}
}

func (c *checks) write(expect *hcltext.Block) {
	for i, name := range []string{"contains", "not_contains", "matches", "tools", "not_tools", "files", "assert", "judge"} {
		expect.Set(name, hcltext.Texts(c.lists()[i]))
	}
	if len(c.commands) == 0 {
		return
	}
	line := c.commands[0].Text
	if len(c.commands) > 1 {
		var parts []string
		for _, command := range c.commands {
			end := ")"
			if strings.ContainsAny(command.Text, "#\n") { // a line break ends a comment or a heredoc
				end = "\n)"
			}
			parts = append(parts, "("+command.Text+end)
		}
		line = strings.Join(parts, " && ")
	}
	expect.Add(c.commands[0], "check").Set("shell", hcltext.String(line))
}
