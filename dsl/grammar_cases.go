package dsl

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

func descriptionAttr() Attr {
	return Attr{Name: "description", Type: String, Static: true, Doc: "A note for readers and reports."}
}

func tagsAttr() Attr {
	return Attr{Name: "tags", Type: Strings, Static: true, Doc: "Names for `--tag`, `--skip-tag` and `rate()`."}
}

func saveAsAttr() Attr {
	return Attr{Name: "save_as", Type: sources, Static: true, apart: true, keyed: true,
		Doc: "Name → JSONPath or expression, read later as `saved.NAME`."}
}

func timeoutAttr() Attr {
	return Attr{Name: "timeout", Type: Duration, Static: true, Check: positiveDuration,
		Doc: "The limit for one attempt. The default depends on the action."}
}

// memberAttrs stand on a case, a suite and a use.
func memberAttrs() []Attr {
	return []Attr{
		{Name: "depends_on", Type: targets, Static: true, Doc: "Cases, suites and services that must succeed first."},
		{Name: "after", Type: targets, Static: true, Doc: "Cases and suites that must end first, however they end."},
		{Name: "for_each", Type: Any, Static: true, apart: true, Doc: "A map, set or list: one instance for each element."},
		{Name: "allow_empty", Type: Bool, Static: true, apart: true, Doc: "Let `for_each` be empty."},
		tagsAttr(),
		descriptionAttr(),
		{Name: "skip", Type: String, Static: true, Doc: "Leave it out, for this reason."},
		{Name: "when", Type: expression, apart: true, Doc: "Leave it out unless this is true."},
		{Name: "critical", Type: Bool, Static: true, Doc: "Failed or blocked, it makes the group red at any pass rate."},
		{Name: "lock", Type: Strings, Static: true, Doc: "Holders of one name never overlap."},
	}
}

func caseAttrs() []Attr {
	return []Attr{
		saveAsAttr(),
		timeoutAttr(),
		{Name: "optional", Type: Bool, Static: true, Doc: "Its failure is shown and not counted."},
		{Name: "abort_on_failure", Type: Bool, Static: true, Doc: "Its failure skips the rest of its suite."},
		{Name: "always", Type: Bool, Static: true, Doc: "Teardown: runs after the other cases, whatever happened."},
		{Name: "pending", Type: String, Static: true, Doc: "Not run, and pending for this reason."},
		{Name: "todo", Type: String, Static: true, Doc: "Runs and can fail, but a pass is pending for this reason."},
		{Name: "covers", Type: Strings, Static: true, Doc: "Acceptance criteria that it proves, for `verify`."},
		{Name: "trials", Type: Int, Static: true, Check: between(1, 1000), Doc: "Runs of an agent. Default 3, or 1 if the case saves, retries or uses a service."},
		{Name: "min_pass", Type: Int, Static: true, Check: between(1, 1000), Doc: "Trials that must pass. Default: a majority."},
	}
}

func retrySchema() *Schema {
	return &Schema{Name: "retry", Doc: "Repeats a case until its checks hold.", Attrs: []Attr{
		{Name: "attempts", Type: Int, Static: true, Required: true, Check: between(1, 100_000), Doc: "Attempts in all, the first included."},
		{Name: "delay", Type: Duration, Static: true, Doc: "The wait after the first attempt. Default none."},
		{Name: "backoff", Type: Float, Static: true, Check: between(1, 100), Doc: "Multiplies the wait after each attempt. Default 1."},
	}}
}

func useSchema() *Schema {
	return &Schema{Name: "use", Doc: "Runs a shared suite, as a suite named by the label.", Labelled: true, Attrs: append([]Attr{
		{Name: "source", Type: Path, Static: true, Doc: "The file that holds it. Default: this file, or a `skilltest.hcl` above."},
		{Name: "suite", Type: String, Static: true, Doc: "The shared suite's name. Default: the label."},
		{Name: "with", Type: Object, apart: true, keyed: true, Doc: "Values for its variables."},
		{Name: "each_skill", Type: Bool, Static: true, apart: true, Doc: "In `skilltest.hcl`: use it once for every skill below."},
	}, memberAttrs()...)}
}

// valueChecks are offered to the actions that have a value of the same name.
func valueChecks() []Attr {
	return []Attr{
		{Name: "status", Type: Ints, Check: each(between(100, 999)), Doc: "The HTTP status equals this, or is in this list."},
		{Name: "exit_code", Type: Ints, Check: each(func(any) error { return nil }), Doc: "The exit code equals this, or is in this list."},
		{Name: "headers", Type: Object, Doc: "The reply has these headers, in any letter case. `null` means absent."},
		{Name: "files", Type: Strings, Check: each(notBlank), Doc: "These paths exist, in the workspace or the command's `dir`."},
	}
}

// expectSchema holds the checks of every action. Case decoding refuses those that do not fit its action.
func expectSchema(actions []*ActionSchema) *Schema {
	schema := &Schema{Name: "expect", Doc: "The case's checks. Every one is evaluated.", Attrs: append(valueChecks(),
		Attr{Name: "contains", Type: Strings, Check: each(notBlank), Doc: "`text` has each string, which JSON may spell with Unicode escapes."},
		Attr{Name: "not_contains", Type: Strings, Check: each(notBlank), Doc: "`text` has none of the strings, in either spelling."},
		Attr{Name: "matches", Type: Strings, Check: each(notBlank), Doc: "`text` matches each regular expression."},
		Attr{Name: "json", Type: Any, keepsNull: true, Doc: "Objects match as subsets at every depth; lists by position and length."},
		Attr{Name: "schema", Type: Any, isCheck: true, Doc: "`json` fits this JSON Schema: an object or a path."},
		Attr{Name: "max_time", Type: Duration, Check: positiveDuration, Doc: "The action took no longer."},
		Attr{Name: "snapshot", Type: Path, Doc: "The output equals this file. `--update` writes it."},
		Attr{Name: "assert", Type: expressions, Doc: "Each expression is true."},
	)}
	for _, action := range actions {
		schema.Attrs = append(schema.Attrs, action.Expect.Attrs...)
		schema.Blocks = append(schema.Blocks, action.Expect.Blocks...)
	}
	return schema
}

// offers reports whether cases of this action may use the check. A nil action only asserts.
func (g *Grammar) offers(action *ActionSchema, check string) bool {
	if action == nil {
		return check == "assert"
	}
	switch check {
	case "status", "exit_code", "headers", "files":
		return slices.Contains(action.Values, check)
	}
	owns := func(a *ActionSchema) bool { return a.Expect.attr(check) != nil || a.Expect.block(check) != nil }
	return owns(action) || !slices.ContainsFunc(g.Actions, owns)
}

func between(low, high float64) func(any) error {
	return func(value any) error {
		number, isFloat := value.(float64)
		if !isFloat {
			number = float64(value.(int))
		}
		if number < low || number > high {
			return fmt.Errorf("must be from %v to %v, not %v", low, high, value)
		}
		return nil
	}
}

func positiveDuration(value any) error {
	if value.(time.Duration) == 0 {
		return errors.New("must be more than zero")
	}
	return nil
}

func notBlank(value any) error {
	if value == "" {
		return Fault(Span{}, "an empty string checks nothing").Advise("Give the text to look for, or remove the check.")
	}
	return nil
}

func errEmptyCheck() error {
	return Fault(Span{}, "an empty list checks nothing").Advise("Remove the check, or set it to null.")
}

// each applies a check to every element of a list, which must not be empty.
func each(check func(any) error) func(any) error {
	return func(value any) error {
		if numbers, ok := value.([]int); ok {
			return checkElements(numbers, check)
		}
		return checkElements(value.([]string), check)
	}
}

func checkElements[T any](elements []T, check func(any) error) error {
	if len(elements) == 0 {
		return errEmptyCheck()
	}
	for _, element := range elements {
		if err := check(element); err != nil {
			return err
		}
	}
	return nil
}
