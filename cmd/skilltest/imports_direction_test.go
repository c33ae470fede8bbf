package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// mayImport gives, for each layer, the layers of ours that it may import. A
// package belongs to the longest layer that its path starts with.
func mayImport() map[string][]string {
	base := []string{"runtime/result", "runtime/secret", "runtime/proc"}
	belowRuntime := slices.Concat(base, []string{"matchers", "dsl", "dsl/skill", "runtime/plan", "runtime/service", "runtime/state"})
	return map[string][]string{
		"matchers":                  nil,
		"dsl":                       {"matchers", "dsl/skill"},
		"dsl/skill":                 nil,
		"dsl/importer":              {"dsl/skill"},
		"runtime/plan":              {"dsl", "dsl/skill", "matchers"},
		"runtime/result":            nil,
		"runtime/secret":            nil,
		"runtime/proc":              nil,
		"runtime/service":           append(slices.Clone(base), "runtime/service/framework"),
		"runtime/service/framework": {"dsl/skill", "runtime/proc"},
		"runtime/state":             base,
		"runtime":                   belowRuntime,
		"runtime/action":            append(slices.Clone(belowRuntime), "runtime", "dsl/importer"),
		"runtime/gate":              {"runtime/result", "matchers"},
		"runtime/report":            {"runtime/result"},
	}
}

func layerOf(dir string) string {
	for layers := mayImport(); dir != "."; dir = path.Dir(dir) {
		if _, known := layers[dir]; known || dir == "cmd" {
			return dir
		}
	}
	return ""
}

// importFault says why the package in dir may not import that one, or is empty.
func importFault(dir, imported string) string {
	if imported == "os/exec" && dir != "runtime/proc" && !strings.HasPrefix(dir, "cmd/skilltest/bench") {
		return "only runtime/proc starts processes"
	}
	if imported == "C" {
		return "the binary is built without cgo"
	}
	target, ours := strings.CutPrefix(imported, "skilltest/")
	from, to := layerOf(dir), layerOf(target)
	if !ours || from == "cmd" || from != "" && from == to || slices.Contains(mayImport()[from], to) {
		return ""
	}
	return "that goes against the layers"
}

func eachSourceFile(t *testing.T, visit func(name string, file *ast.File)) {
	t.Helper()
	repo, visited := os.DirFS("../.."), 0
	err := fs.WalkDir(repo, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && name != "." && (entry.Name()[0] == '.' || slices.Contains([]string{"testdata", "examples", "dist"}, entry.Name())) {
			return fs.SkipDir
		}
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path.Join("../..", name), nil, parser.SkipObjectResolution)
		if err == nil {
			visited++
			visit(name, file)
		}
		return err
	})
	if err != nil || visited == 0 {
		t.Fatalf("read %d files: %v", visited, err)
	}
}

func TestImportsFollowTheLayers(t *testing.T) {
	eachSourceFile(t, func(name string, file *ast.File) {
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if fault := importFault(path.Dir(name), imported); fault != "" {
				t.Errorf("%s imports %s, but %s", name, imported, fault)
			}
		}
	})
}

func TestWrongImportsAreCaught(t *testing.T) {
	for _, wrong := range [][2]string{
		{"matchers", "skilltest/dsl"},
		{"dsl", "skilltest/dsl/importer"},
		{"runtime", "skilltest/runtime/action/http"},
		{"runtime/report", "skilltest/runtime/gate"},
		{"runtime/action/mcp", "skilltest/cmd/skilltest/internal/scaffold"},
		{"runtime/service", "os/exec"},
		{"elsewhere", "skilltest/dsl"},
	} {
		if importFault(wrong[0], wrong[1]) == "" {
			t.Errorf("%s may import %s", wrong[0], wrong[1])
		}
	}
}

func TestNoInitFunctions(t *testing.T) {
	eachSourceFile(t, func(name string, file *ast.File) {
		for _, declaration := range file.Decls {
			if function, is := declaration.(*ast.FuncDecl); is && function.Recv == nil && function.Name.Name == "init" {
				t.Errorf("%s has an init function, which every run would pay for", name)
			}
		}
	})
}
