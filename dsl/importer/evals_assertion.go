package importer

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"skilltest/dsl/importer/jsondoc"
)

// assertion is an assertion written as an object. One with a known type and an operand is checked exactly; prose is judged.
type assertion struct {
	*jsondoc.Fields
	checks *checks
	kind   *jsondoc.Value
}

func (c *checks) readAssertion(owner *jsondoc.Fields, item *jsondoc.Value) {
	if !item.Is(jsondoc.Object) {
		if owner.Want(item, jsondoc.String, jsondoc.Object) {
			c.addStatement("", item, "")
		}
		return
	}
	a := assertion{Fields: owner.Within(item), checks: c}
	a.kind = a.Text("type", "kind")
	if !a.readExact() {
		a.readProse()
	}
	// These name or rank an assertion, or are left blank for its grade; all assertions must hold.
	a.All("id", "name", "text", "description", "label", "trap", "category", "dimension", "weight", "severity", "priority", "critical", "passed", "evidence")
	if required := a.Flag("required"); required.Or("true") == "false" {
		a.Errorf(required, "remove the assertion, or this field", "an assertion cannot be optional")
	}
	a.RefuseRest()
}

func (a assertion) readExact() bool {
	c, kind := a.checks, a.kind.Or("")
	is := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return jsondoc.SameName(kind, name) })
	}
	switch {
	case is("contains", "output_contains", "response_contains", "contains_phrase", "contains_text", "contains_all", "must_contain"):
		return a.readText(false)
	case is("not_contains", "output_not_contains", "response_not_contains", "not_contains_phrase", "must_not_contain", "does_not_contain"):
		return a.readText(true)
	case is("regex", "matches", "output_matches", "matches_regex", "regex_match", "contains_pattern"):
		return a.readPatterns(false, a.Texts("pattern", "regex", "value"))
	case is("not_regex", "not_matches", "output_not_matches", "not_contains_pattern"):
		return a.readPatterns(true, a.Texts("pattern", "regex", "value"))
	case is("contains_any"):
		return a.assertEach(a.Texts("values", "value"), " or ", func(text string) string { return "text contains " + quote(text) })
	case is("file_exists"):
		paths := a.paths("value")
		c.files = append(c.files, paths...)
		return len(paths) > 0
	case is("file_not_exists", "file_absent"):
		return a.assertEach(a.paths("value"), " and ", func(path string) string { return quote(path) + " not in files" })
	case is("file_contains"):
		return a.readFileText("contains")
	case is("file_not_contains"):
		return a.readFileText("not contains")
	case is("command_succeeds"):
		commands := a.Text("command", "cmd", "value")
		if commands != nil {
			c.commands = append(c.commands, commands)
		}
		return commands != nil
	}
	return false
}

func (a assertion) operands() []*jsondoc.Value {
	return nonEmpty(a.Fields, a.Texts("value", "values", "phrase", "substring", "expected", "needle", "contains"))
}

func (a assertion) readText(negated bool) bool {
	texts, patterns := a.operands(), a.Texts("pattern")
	if text := a.Text("text"); len(texts)+len(patterns) == 0 && text != nil {
		const mostWords = 4
		if len(strings.Fields(text.Text)) > mostWords && a.Object.Member("description") == nil {
			a.Errorf(text, `put the exact text in "value", or remove "type" to have it judged`, "%s could be exact text or a description", jsondoc.Quote(text.Text))
		}
		texts = append(texts, text)
	}
	if a.Flag("case_sensitive").Or("true") == "false" {
		for _, text := range texts {
			patterns = append(patterns, derived(text, "(?i)"+regexp.QuoteMeta(text.Text)))
		}
		texts = nil
	}
	if negated {
		a.checks.notContains = append(a.checks.notContains, texts...)
	} else {
		a.checks.contains = append(a.checks.contains, texts...)
	}
	return a.readPatterns(negated, patterns) || len(texts) > 0
}

func (a assertion) readPatterns(negated bool, patterns []*jsondoc.Value) bool {
	a.vetPatterns(patterns)
	if negated {
		return a.assertEach(patterns, " and ", func(pattern string) string { return "text not matches " + quotePattern(pattern) })
	}
	a.checks.matches = append(a.checks.matches, patterns...)
	return len(patterns) > 0
}

func (a assertion) vetPatterns(patterns []*jsondoc.Value) {
	for _, pattern := range nonEmpty(a.Fields, patterns) {
		if _, err := regexp.Compile(pattern.Text); err != nil {
			a.Errorf(pattern, "patterns are RE2, which has no look-around and no back-references", "%v", err)
		}
	}
}

// quote writes a string of an expression, in the quotes that need no escape within HCL's where it can.
func quote(text string) string {
	if quoted := strconv.Quote(text); strings.ContainsAny(quoted, `'\`) {
		return quoted
	}
	return "'" + text + "'"
}

func quotePattern(pattern string) string {
	if strings.ContainsAny(pattern, "`\n") {
		return quote(pattern)
	}
	return "`" + pattern + "`"
}

func (a assertion) readFileText(operator string) bool {
	paths, texts, patterns := a.paths(), a.operands(), a.Texts("pattern")
	if len(paths) != 1 {
		return false
	}
	a.vetPatterns(patterns)
	file := "files[" + quote(paths[0].Text) + "] "
	exact := a.assertEach(texts, " and ", func(text string) string { return file + operator + " " + quote(text) })
	operator = strings.Replace(operator, "contains", "matches", 1)
	if !a.assertEach(patterns, " and ", func(pattern string) string { return file + operator + " " + quotePattern(pattern) }) && !exact {
		a.Errorf(nil, `add "value": "…"`, "this assertion names a file, but no text")
	}
	return true
}

func (a assertion) paths(moreNames ...string) []*jsondoc.Value {
	paths := a.Texts(append([]string{"path", "file", "target"}, moreNames...)...)
	for _, path := range paths {
		if !filepath.IsLocal(path.Text) || strings.ContainsAny(path.Text, "*?") {
			a.Errorf(path, "give one file, relative to the agent's workspace", "%s is a pattern or outside the workspace", jsondoc.Quote(path.Text))
		}
	}
	return paths
}

func (a assertion) assertEach(operands []*jsondoc.Value, join string, expression func(string) string) bool {
	var parts []string
	for _, operand := range operands {
		parts = append(parts, expression(operand.Text))
	}
	if len(parts) > 0 {
		a.checks.asserts = append(a.checks.asserts, derived(operands[0], strings.Join(parts, join)))
	}
	return len(parts) > 0
}

// readProse takes the fullest wording. If the assertion also has an operand, that is left unread and so refused.
func (a assertion) readProse() {
	before := len(a.checks.judge)
	for _, text := range a.Texts("text", "check", "assertion", "statement", "criterion", "criteria", "rubric") {
		a.checks.addStatement("", text, "")
	}
	if description := a.Text("description"); description != nil && (len(a.checks.judge) == before || a.Object.Member("text") == nil) {
		a.checks.addStatement("", description, "")
	}
	hasOperand := a.Object.Member("value", "values", "pattern", "path", "command", "expected") != nil
	switch {
	case a.kind != nil && hasOperand:
		a.Errorf(a.kind, "use output_contains, not_contains, regex, file_exists, file_contains or command_succeeds", "the assertion type %s is not understood", jsondoc.Quote(a.kind.Text))
		a.All("value", "values", "pattern", "path", "command", "expected")
	case len(a.checks.judge) == before:
		a.Errorf(nil, `add "text": "…"`, "this assertion says nothing to check")
	}
}
