package symbols

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	esbuild "github.com/evanw/esbuild/skilltest"

	"skilltest/dsl/skill"
)

// ReadJavaScript parses one JavaScript or TypeScript file.
func ReadJavaScript(path string, private bool) Module {
	data, err := skill.ReadFile(path)
	if err != nil {
		return Module{Path: path, Fault: &Fault{Message: err.Error()}}
	}
	return parseJavaScript(path, strings.ReplaceAll(skill.UnifyLineEnds(skill.DecodeText(data)), "\r", "\n"), private)
}

func parseJavaScript(path, text string, private bool) Module {
	tree, err := esbuild.Parse(path, text)
	if err != nil {
		return Module{Path: path, Fault: &Fault{err.Line, "syntax error: " + err.Message}}
	}
	scope := evaluate(tree, text)
	list := &lister{source: newSource(text), private: private, seen: map[*value]bool{}, taken: map[string]bool{}}
	list.fileName, _, _ = strings.Cut(filepath.Base(path), ".")
	module := Module{Path: path, ESModule: tree.ExportKeyword.Len > 0 || len(tree.NamedExports) > 0}
	// Of a function's names, the first declared counts, and "default" last.
	for _, name := range slices.SortedFunc(maps.Keys(tree.NamedExports), func(a, b string) int {
		return cmp.Or(compareFlags(a == "default", b == "default"), cmp.Compare(tree.NamedExports[a].AliasLoc.Start, tree.NamedExports[b].AliasLoc.Start))
	}) {
		list.add(scope.variables[scope.resolve(tree.NamedExports[name].Ref)], place{access: []string{name}})
	}
	if !module.ESModule {
		list.add(scope.module.members.get("exports"), place{})
	}
	list.finish()
	if isScript := !module.ESModule && !scope.exports; isScript || private {
		for _, local := range scope.topLevel {
			list.add(scope.variables[local], place{access: []string{scope.nameOf(local)}, unexported: true})
		}
	}
	list.finish()
	slices.SortStableFunc(list.symbols, func(a, b Symbol) int { return cmp.Compare(a.Line, b.Line) })
	module.Symbols = list.symbols
	return module
}

func compareFlags(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
