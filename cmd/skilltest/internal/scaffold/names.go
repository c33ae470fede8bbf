package scaffold

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"skilltest/cmd/skilltest/internal/scaffold/symbols"
)

const (
	pythonKeywords = `False None True and as assert async await break class continue def del elif else except finally for
		from global if import in is lambda nonlocal not or pass raise return try while with yield`
	// neededNames are JavaScript's keywords, and what the skeletons and their frameworks use.
	neededNames = `arguments case catch const debugger default delete do enum eval export extends false function implements
		instanceof interface let new null package private protected public static super switch this throw true typeof
		undefined var void describe expect exports jest module require test it Array Buffer Date Map Promise Set URL
		asyncio importlib pathlib pytest pytestmark pytest_plugins sys object next anext set self instance result`
)

// names holds every word of a test file. In Python a second definition of a
// name silently replaces the first, so what is appended uses none of them.
type names map[string]bool

func namesIn(text string) names {
	found := names{}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !symbols.IsIdentifierPart(r) }) {
		found[word] = true
	}
	return found
}

// unique takes a name that is free with each of the suffixes.
func (n names) unique(wanted string, suffixes ...string) string {
	name := wanted
	for count := 2; slices.ContainsFunc(suffixes, func(suffix string) bool { return n[name+suffix] }); count++ {
		name = wanted + "_" + strconv.Itoa(count)
	}
	for _, suffix := range suffixes {
		n[name+suffix] = true
	}
	return name
}

// alias takes the name by which the tests know a module.
func (n names) alias(path string) string {
	if stem(path) == "__init__" {
		path = filepath.Dir(path) + ".py"
	}
	name := symbols.Identifier(stem(path))
	if n[name] || hasWord(pythonKeywords, name) || hasWord(neededNames, name) {
		name += "_module"
	}
	return n.unique(name, "")
}

func hasWord(words, word string) bool { return slices.Contains(strings.Fields(words), word) }
