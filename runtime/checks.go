package runtime

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"skilltest/matchers"
	"skilltest/runtime/result"
)

// checkSuccess applies the action's own idea of success, unless the case has one.
func (j *judging) checkSuccess() {
	if j.outcome.Unsuccessful == "" {
		return
	}
	name := j.written.Kind.Success
	if !j.expect.Has(name) && !readsName(j.expect.Expressions("assert"), name) {
		j.failures = append(j.failures, result.Failure{
			Check: name, Message: j.outcome.Unsuccessful, Position: Position(j.written.Action.Span),
			Hint: "If that is intended, check " + name + " in the case.",
		})
	}
}

func (j *judging) checkValues() {
	j.checkCode("status")
	j.checkCode("exit_code")
	j.checkHeaders()
	j.checkFiles()
	if limit := j.expect.Duration("max_time"); limit > 0 && j.outcome.Duration > limit {
		j.fail("max_time", -1, &matchers.Mismatch{Message: fmt.Sprintf("took %v ms, more than %v", milliseconds(j.outcome.Duration), limit)})
	}
}

func (j *judging) fail(check string, index int, mismatch *matchers.Mismatch) {
	if mismatch != nil {
		j.add(check, j.expect.At(check, index), mismatch)
	}
}

func (j *judging) checkCode(name string) {
	wanted := j.expect.Ints(name)
	if wanted == nil {
		return
	}
	got, ok := j.value(name, name)
	if !ok || slices.ContainsFunc(wanted, func(code int) bool { return got == code || matchers.Equal(code, got) }) {
		return
	}
	choices := make([]string, len(wanted))
	for i, code := range wanted {
		choices[i] = strconv.Itoa(code)
	}
	j.fail(name, -1, &matchers.Mismatch{Message: fmt.Sprintf("%s is %s, expected %s", name, matchers.JSON(got), strings.Join(choices, " or "))})
}

func (j *judging) checkHeaders() {
	if !j.expect.Has("headers") {
		return
	}
	value, _ := j.Get("headers")
	headers := value.(matchers.Members)
	for name, wanted := range j.expect.Object("headers").All {
		got, present := headers.Get(name)
		actual := []matchers.Operand{{Source: "headers['" + name + "']", Value: matchers.JSON(got)}}
		switch {
		case wanted == nil && present:
			j.fail("headers", -1, &matchers.Mismatch{Message: "the reply has the header " + name + ", which must be absent", Operands: actual})
		case wanted == nil:
		case !present:
			j.fail("headers", -1, &matchers.Mismatch{Message: "the reply has no header " + name, Hint: matchers.Suggest(strings.ToLower(name), headers.Keys())})
		case headerText(wanted) != headerText(got):
			expected := matchers.Operand{Source: "expect.headers['" + name + "']", Value: matchers.JSON(wanted)}
			j.fail("headers", -1, &matchers.Mismatch{Message: "the header " + name + " differs", Operands: append(actual, expected)})
		}
	}
}

// headerText is a header's value as it is sent: a list stands for a repeated header.
func headerText(value any) string {
	switch value := matchers.Open(value).(type) {
	case string:
		return value
	case []any:
		parts := make([]string, len(value))
		for i, part := range value {
			parts[i] = headerText(part)
		}
		return strings.Join(parts, ", ")
	default:
		return matchers.JSON(value)
	}
}

func (j *judging) checkFiles() {
	for i, path := range j.expect.Strings("files") {
		exists, err := j.outcome.Files.Exists(path)
		if err != nil {
			j.fail("files", i, &matchers.Mismatch{Message: err.Error(), Err: err})
		} else if !exists {
			j.fail("files", i, &matchers.Mismatch{Message: "there is no file " + path, Hint: matchers.Suggest(path, j.outcome.Files.List())})
		}
	}
}

func (j *judging) checkText() {
	text, readable := j.outcome.Text, ""
	if j.expect.Has("contains") || j.expect.Has("not_contains") {
		readable = matchers.Readable(text)
	}
	for i, wanted := range j.expect.Strings("contains") {
		if !strings.Contains(text, wanted) && !strings.Contains(readable, wanted) {
			mismatch := textMismatch("the text does not contain "+matchers.JSON(wanted), text)
			if strings.Contains(strings.ToLower(text), strings.ToLower(wanted)) {
				mismatch.Hint = "It is there in another letter case."
			}
			j.fail("contains", i, mismatch)
		}
	}
	for i, unwanted := range j.expect.Strings("not_contains") {
		for _, text := range []string{text, readable} {
			if at := strings.Index(text, unwanted); at >= 0 {
				j.fail("not_contains", i, textMismatch("the text contains "+matchers.JSON(unwanted), text[strings.LastIndexByte(text[:at], '\n')+1:]))
				break
			}
		}
	}
	for i, source := range j.expect.Strings("matches") {
		if pattern, err := j.Spec.Matchers.Pattern(source); err != nil || !pattern.MatchString(text) {
			j.fail("matches", i, textMismatch("the text does not match `"+source+"`", text))
		}
	}
}

func textMismatch(message, text string) *matchers.Mismatch {
	return &matchers.Mismatch{Message: message, Operands: []matchers.Operand{{Source: "text", Value: matchers.JSON(Excerpt(text))}}}
}

func (j *judging) checkJSON() {
	if j.expect.Has("json") {
		if got, ok := j.value("json", "json"); ok {
			j.fail("json", -1, matchers.Subset("json", j.expect.Value("json"), got))
		}
	}
	if j.expect.Has("schema") {
		schema, err := j.Spec.Schema(j.expect)
		if err != nil {
			j.err = err
		} else if got, ok := j.value("schema", "json"); ok {
			j.fail("schema", -1, schema.Check("json", got))
		}
	}
}
