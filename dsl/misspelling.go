package dsl

import (
	"slices"
	"strings"
	"unicode"

	"skilltest/matchers"
)

func (d *decoder) unknownName(block *Block, what, written string, at Span) {
	block.flawed = true
	name, schema := snakeCase(written), block.Schema
	fault := Fault(at, "unknown %s %q in %s", what, written, schema.Name)
	if schema == d.spec.Grammar.Root {
		fault.Message = "unknown " + what + " " + quoted(written)
	}
	homes := d.spec.Grammar.homeOf(name)
	switch {
	case schema.block(name) != nil:
		fault.Advise("%s is a block: write %s { … }, with no equals sign.", name, name)
	case schema.attr(name) != nil:
		fault.Advise("%s is an attribute: write %s = { … }.", name, name)
	case schema == d.spec.Grammar.expect && d.spec.Grammar.isValue(name):
		fault.Advise("Check the output with contains, matches, json or assert.")
	case len(homes) > 0 && homes[0] == d.spec.Grammar.Root.Name:
		fault.Advise("It belongs at the top of a file.")
	case len(homes) > 0:
		fault.Advise("It belongs in %s.", strings.Join(homes, " or "))
	default:
		fault.Advise("Valid here: %s.", strings.Join(schema.names(), ", ")).Suggest(written, schema.names())
	}
	d.faults.Add(fault)
}

// meant returns the declaration that an unknown name is a slip for, or "". Decoding goes on with
// it after the fault, so that each use of what it declares is not one more.
func meant(written string, schema *Schema) string {
	if slices.Contains(schema.names(), snakeCase(written)) { // a block written as an attribute, or the reverse
		return ""
	}
	switch nearest := matchers.Nearest(written, schema.names()); nearest {
	case "case", "suite", "use", "shared", "variable", "locals", ServiceKind, "save_as", "for_each":
		return nearest
	}
	return ""
}

// isValue reports whether the name is that of an action's output, which users may take for a check.
func (g *Grammar) isValue(name string) bool {
	return name == "body" || name == "text" || slices.ContainsFunc(g.Actions, func(a *ActionSchema) bool { return slices.Contains(a.Values, name) })
}

// snakeCase turns dependsOn into depends_on, and baseURL into base_url.
func snakeCase(name string) string {
	if name == "" || unicode.IsUpper(rune(name[0])) || !strings.ContainsFunc(name, unicode.IsUpper) {
		return name
	}
	var snake strings.Builder
	afterUpper := false
	for _, r := range name {
		if unicode.IsUpper(r) && !afterUpper {
			snake.WriteByte('_')
		}
		afterUpper = unicode.IsUpper(r)
		snake.WriteRune(unicode.ToLower(r))
	}
	return snake.String()
}
