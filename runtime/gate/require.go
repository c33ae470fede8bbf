package gate

import (
	"fmt"
	"strings"

	"skilltest/matchers"
	"skilltest/runtime/result"
)

// require files a false expression as red, and one that has no answer as unknown.
func (f *findings) require(requirement result.Requirement, values figures, compiler *matchers.Compiler) {
	title := fmt.Sprintf("require `%s`", requirement.Expression)
	if requirement.File != "" {
		title += fmt.Sprintf(" (%s:%d)", requirement.File, requirement.Line)
	}
	expr, err := compiler.Expr(requirement.Expression)
	if err != nil {
		f.unknown = append(f.unknown, fmt.Sprintf("%s cannot be evaluated: %v", title, err))
		return
	}
	switch mismatch := expr.Check(values); {
	case mismatch == nil:
	case mismatch.Err != nil:
		f.unknown = append(f.unknown, fmt.Sprintf("%s cannot be evaluated: %s%s", title, mismatch.Message, whyNull(expr, values)))
	default:
		f.red = append(f.red, title+" is false"+operands(mismatch))
	}
}

func operands(mismatch *matchers.Mismatch) string {
	var values []string
	for _, operand := range mismatch.Operands {
		values = append(values, operand.Source+" is "+operand.Value)
	}
	return strings.TrimSuffix(": "+strings.Join(values, ", "), ": ")
}

func whyNull(expr *matchers.Expr, values figures) string {
	needs := map[string]string{"delta": "a --baseline that has this group", "lift": "--ablate", "precision": "triggers", "recall": "triggers"}
	for _, read := range expr.Reads() {
		if value, _ := values.Get(read.Name); value == nil && needs[read.Name] != "" {
			return fmt.Sprintf("; %s needs %s, or a default as in (%[1]s ?? 0)", read.Name, needs[read.Name])
		}
	}
	return ""
}
