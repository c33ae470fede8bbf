package scaffold

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"skilltest/cmd/skilltest/internal/scaffold/symbols"
	"skilltest/dsl/skill"
	"skilltest/matchers"
)

type jestLanguage struct{}

// isNativeModule reports whether Node takes a file as an ES module, which require cannot load.
func isNativeModule(path string) bool {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".mjs", ".mts":
		return true
	case ".cjs", ".cts":
		return false
	}
	manifest, _ := os.ReadFile(findUp(filepath.Dir(path), "package.json")) // without one, it is CommonJS
	return gjson.Get(skill.DecodeText(manifest), "type").Str == "module"
}

// jestExtension is .js, unless that would make a CommonJS test of an ES module.
func jestExtension(source, testDir string) string {
	if isNativeModule(source) && !isNativeModule(filepath.Join(testDir, "test.js")) {
		return ".mjs"
	}
	return ".js"
}

func (jestLanguage) imports(file *File, alias string, fresh []symbols.Symbol) string {
	path := relative(filepath.Dir(file.Path), file.module.Path)
	if filepath.IsLocal(path) {
		path = "./" + path
	}
	line := fmt.Sprintf("const %s = require(%s);\n", alias, matchers.JSON(path))
	if isNativeModule(file.Path) {
		binding := alias
		if file.module.ESModule {
			binding = "* as " + alias
		}
		line = fmt.Sprintf("import %s from %s;\n", binding, matchers.JSON(path))
	}
	// A script that exports nothing is not loaded, since loading is all that it does.
	callable := slices.ContainsFunc(fresh, func(s symbols.Symbol) bool { return !s.Unexported })
	if !callable || file.old.alias != "" && bindsName(string(file.old.data), alias) {
		return ""
	}
	return line
}

func bindsName(text, name string) bool {
	return slices.ContainsFunc([]string{"const ", "let ", "var ", "import ", "* as "}, func(keyword string) bool {
		return strings.Contains(text, keyword+name+" ")
	})
}

func javaScriptSampler() sampler {
	return sampler{null: "undefined", simple: simpleJavaScript, compound: compoundJavaScript}
}

func (jestLanguage) subject(symbol symbols.Symbol, alias string) subject {
	positional := func(_ symbols.Argument, value string) string { return value }
	javaScript := caller{javaScriptSampler(), positional, "const instance = new %s(%s);", "%s"}
	if symbol.Generator {
		javaScript.wrapper = "%s.next()"
	}
	symbol.Async = symbol.Async || strings.HasPrefix(string(symbol.ReturnType), "Promise<")
	return javaScript.subject(symbol, alias)
}

func simpleJavaScript(name string) (sample, bool) {
	switch name {
	case "number":
		return sample{"1", "0", `"not a number"`}, true
	case "bigint":
		return sample{"1n", "0n", `"not a number"`}, true
	case "string", "any", "unknown", "*":
		return sample{`"example"`, `""`, "undefined"}, true
	case "boolean":
		return sample{"true", "false", "undefined"}, true
	case "object":
		return sample{"{}", "{}", "null"}, true
	case "function":
		return sample{"() => {}", "() => {}", `"not a function"`}, true
	case "date":
		return sample{`new Date("2024-01-15")`, "new Date(0)", `new Date("not a date")`}, true
	case "regexp":
		return sample{"/example/", "/^$/", "undefined"}, true
	case "buffer", "uint8array":
		return sample{`Buffer.from("example")`, "Buffer.alloc(0)", "undefined"}, true
	}
	return sample{wrong: "Symbol()"}, false
}

func compoundJavaScript(s sampler, name string, parts []string) (sample, bool) {
	switch name {
	case "(", "readonly":
		return s.union(parts), true
	case "array", "readonlyarray", "iterable":
		return sample{"[" + s.part(parts, 0) + "]", "[]", "null"}, true
	case "[":
		return sample{"[" + s.each(parts) + "]", "[" + s.each(parts) + "]", "[]"}, true
	case "set", "readonlyset":
		return sample{"new Set([" + s.part(parts, 0) + "])", "new Set()", "null"}, true
	case "map", "readonlymap":
		return sample{"new Map([[" + s.part(parts, 0) + ", " + s.part(parts, 1) + "]])", "new Map()", "null"}, true
	case "record":
		return sample{"{ key: " + s.part(parts, 1) + " }", "{}", "null"}, true
	case "promise":
		return sample{"Promise.resolve(" + s.part(parts, 0) + ")", "Promise.resolve()", "null"}, true
	case "{":
		return objectSample(s, parts), true
	}
	return sample{}, false
}

// objectSample fills the required fields of a type that is written out.
func objectSample(s sampler, fields []string) sample {
	var usual, edge []string
	for _, field := range fields {
		if name, written, _ := strings.Cut(strings.TrimPrefix(field, "readonly "), ":"); symbols.IsIdentifier(name) {
			values := s.of(strings.TrimSpace(written))
			usual, edge = append(usual, name+": "+values.usual), append(edge, name+": "+values.edge)
		}
	}
	if len(usual) == 0 {
		return sample{"{}", "{}", "null"}
	}
	return sample{"{ " + strings.Join(usual, ", ") + " }", "{ " + strings.Join(edge, ", ") + " }", "null"}
}
