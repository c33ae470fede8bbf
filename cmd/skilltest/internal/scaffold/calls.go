package scaffold

import (
	"cmp"
	"fmt"
	"strings"

	"skilltest/cmd/skilltest/internal/scaffold/symbols"
)

// caller writes a symbol's calls in one language.
type caller struct {
	sampler
	argument func(argument symbols.Argument, value string) string
	setup    string // a format for the class and its arguments
	wrapper  string // a format for a call, which makes it run
}

func (c caller) subject(symbol symbols.Symbol, alias string) subject {
	found := subject{Symbol: symbol}
	path := append([]string{alias}, symbol.Access...)
	callee := strings.Join(path, ".")
	if last := len(path) - 1; (symbol.Kind == symbols.Method || symbol.Kind == symbols.Property) && !symbol.OnInstance {
		found.Setup = fmt.Sprintf(c.setup, strings.Join(path[:last], "."), c.lists(symbol.Constructor).usual)
		callee = "instance." + path[last]
	}
	call := func(list string) string {
		if symbol.Kind == symbols.Property {
			return callee
		}
		return fmt.Sprintf(c.wrapper, callee+"("+list+")")
	}
	lists := c.lists(symbol.Arguments)
	found.Happy, found.Boundary, found.Invalid = call(lists.usual), call(lists.edge), call(lists.wrong)
	return found
}

// lists gives three argument lists: usual values for what is required, edge
// values for all that has a known type, and a wrong value for the first.
func (c caller) lists(arguments []symbols.Argument) sample {
	lastRequired := -1 // in JavaScript, an optional parameter before it cannot be left out
	for i, argument := range arguments {
		if !argument.Optional && argument.Passing != symbols.ByKeyword {
			lastRequired = i
		}
	}
	var usual, edge, wrong []string
	edgeEnded := false
	for i, argument := range arguments {
		if argument.Passing == symbols.Rest {
			continue
		}
		values := c.of(cmp.Or(string(argument.Type), argument.Inferred))
		required := !argument.Optional || i < lastRequired
		if required {
			usual = append(usual, c.argument(argument, values.usual))
		}
		if edgeEnded = edgeEnded || !required && values == c.unknown(); required || !edgeEnded {
			edge = append(edge, c.argument(argument, values.edge))
		}
		if len(wrong) == 0 {
			wrong = append(wrong, c.argument(argument, values.wrong))
		} else if required {
			wrong = append(wrong, c.argument(argument, values.usual))
		}
	}
	return sample{strings.Join(usual, ", "), strings.Join(edge, ", "), strings.Join(wrong, ", ")}
}
