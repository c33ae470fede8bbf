package scaffold

import (
	"cmp"
	"strings"

	"skilltest/cmd/skilltest/internal/scaffold/symbols"
)

type pythonLanguage struct{ *pythonImports }

func pythonSampler() sampler {
	return sampler{null: "None", simple: simplePython, compound: compoundPython}
}

func (pythonLanguage) subject(symbol symbols.Symbol, alias string) subject {
	python := caller{pythonSampler(), pythonArgument, "instance = %s(%s)", "%s"}
	switch {
	case symbol.Async && symbol.Generator:
		python.wrapper = "asyncio.run(asyncio.wait_for(anext(%s), 10))"
	case symbol.Async:
		python.wrapper = "asyncio.run(%s)"
	case symbol.Generator:
		python.wrapper = "next(%s)"
	}
	found := python.subject(symbol, alias)
	if found.Raises = cmp.Or(symbol.Raises, "TypeError"); strings.HasPrefix(symbol.Raises, ".") {
		found.Raises = alias + symbol.Raises
	}
	return found
}

func pythonArgument(argument symbols.Argument, value string) string {
	if argument.Passing == symbols.ByPosition {
		return value
	}
	return argument.Name + "=" + value
}

func simplePython(name string) (sample, bool) {
	switch name {
	case "int":
		return sample{"1", "0", `"not a number"`}, true
	case "float", "complex", "number", "real":
		return sample{"1.5", "0.0", `"not a number"`}, true
	case "str", "anystr", "any", "object":
		return sample{`"example"`, `""`, "None"}, true
	case "bool":
		return sample{"True", "False", "None"}, true
	case "bytes", "bytearray":
		return sample{`b"example"`, `b""`, "None"}, true
	case "path", "purepath", "pathlike":
		return sample{`pathlib.Path("example.txt")`, `pathlib.Path()`, "None"}, true
	case "callable":
		return sample{"lambda *args: None", "lambda *args: None", `"not callable"`}, true
	}
	return sample{wrong: "object()"}, false
}

func compoundPython(s sampler, name string, parts []string) (sample, bool) {
	switch name {
	case "optional":
		return s.union(append(parts, "None")), true
	case "union", "literal":
		return s.union(parts), true
	case "annotated", "final":
		return s.union(parts[:min(len(parts), 1)]), true
	case "list", "sequence", "mutablesequence", "iterable", "collection":
		return sample{"[" + s.part(parts, 0) + "]", "[]", "None"}, true
	case "set", "frozenset":
		return sample{"{" + s.part(parts, 0) + "}", "set()", "None"}, true
	case "dict", "mapping", "mutablemapping":
		return sample{"{" + s.part(parts, 0) + ": " + s.part(parts, 1) + "}", "{}", "None"}, true
	case "tuple":
		if values := s.each(parts); len(parts) > 1 && values != "" && parts[1] != "..." {
			return sample{"(" + values + ")", "(" + values + ")", "()"}, true
		}
		return sample{"(" + s.part(parts, 0) + ",)", "()", "None"}, true
	}
	return sample{}, false
}
