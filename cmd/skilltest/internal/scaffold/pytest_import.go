package scaffold

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"skilltest/cmd/skilltest/internal/scaffold/symbols"
	"skilltest/dsl/skill"
	"skilltest/matchers"
)

// pytestModules are taken before pytest reads a test file.
const pytestModules = "pytest py pluggy packaging iniconfig pygments attr tests"

// pythonImports knows which names are safe to import. One pytest run has one
// sys.modules, so of two modules of a name, the first would stand in for the second.
type pythonImports struct {
	library symbols.StandardLibrary
	roots   map[string]string // a top-level name's folder, or "" if it has several
	noted   map[string]bool   // folders
}

func newPythonImports(library symbols.StandardLibrary, files []*File) *pythonImports {
	imports := &pythonImports{library: library, roots: map[string]string{}, noted: map[string]bool{}}
	imports.library.Dir = realDir(library.Dir)
	var testDir string
	for _, file := range files {
		if file.Framework == Pytest {
			imports.note(importPathOf(file.module.Path, file.module.Imports))
			testDir = filepath.Dir(file.Path)
		}
	}
	if testDir != "" {
		imports.noteEarlierRuns(testDir)
	}
	return imports
}

func (p *pythonImports) noteEarlierRuns(testDir string) {
	entries, _ := os.ReadDir(testDir) // it may not exist yet
	for _, entry := range entries {
		if frameworkOf(entry.Name()) != Pytest {
			continue
		}
		if old := readExisting(filepath.Join(testDir, entry.Name()), Pytest); old.source != "" {
			p.note(importPathOf(filepath.Join(testDir, old.source), nil))
		}
	}
}

// note takes in all that the file's folder on sys.path offers, since the file may import any of it.
func (p *pythonImports) note(path importPath) {
	p.offer(path.parts[0], path.root)
	if p.noted[path.root] {
		return
	}
	p.noted[path.root] = true
	entries, _ := os.ReadDir(path.root) // a source that has gone offers nothing
	for _, entry := range entries {
		if name, isModule := strings.CutSuffix(entry.Name(), ".py"); isModule || isRegularPackage(filepath.Join(path.root, name)) {
			p.offer(name, path.root)
		}
	}
}

func (p *pythonImports) offer(name, root string) {
	if other, known := p.roots[name]; known && other != root {
		root = ""
	}
	p.roots[name] = root
}

func (p *pythonImports) imports(file *File, alias string, fresh []symbols.Symbol) string {
	var modules []string
	if slices.ContainsFunc(fresh, func(s symbols.Symbol) bool { return s.Async }) {
		modules = append(modules, "asyncio")
	}
	var loading string
	if file.old.alias == "" {
		var needed []string
		loading, needed = p.loading(file, alias)
		modules = append(append(modules, needed...), "pytest")
	}
	var lines strings.Builder
	present := strings.Split(skill.UnifyLineEnds(string(file.old.data)), "\n")
	for _, module := range modules {
		if module == "pytest" && lines.Len() > 0 {
			lines.WriteString("\n")
		}
		if !slices.Contains(present, "import "+module) {
			lines.WriteString("import " + module + "\n")
		}
	}
	return lines.String() + loading
}

// loading gives the code that binds the module to alias, and the modules which that code needs.
func (p *pythonImports) loading(file *File, alias string) (code string, needed []string) {
	path := importPathOf(file.module.Path, file.module.Imports)
	nameable := filepath.Ext(file.module.Path) == ".py" && !slices.ContainsFunc(path.parts, func(part string) bool {
		return symbols.Identifier(part) != part || hasWord(pythonKeywords, part)
	})
	statement, needed := importStatement(file.module, path.parts, alias)
	if nameable && path.root == p.library.Dir {
		return "\n" + statement + "\n", append(needed, "pathlib")
	}
	root := "pathlib.Path(__file__).resolve().parent.joinpath(" + matchers.JSON(relative(filepath.Dir(file.Path), path.root)) + ").resolve()"
	top := path.parts[0]
	if nameable && p.roots[top] == path.root && !slices.Contains(p.library.Names, top) && !hasWord(pytestModules, top) {
		return fmt.Sprintf("\nsys.path.insert(0, str(%s))\n%s  # noqa: E402\n", root, statement), append(needed, "pathlib", "sys")
	}
	return loadByPath(file, path, root, alias), []string{"importlib.util", "pathlib", "sys"}
}

func importStatement(module *symbols.Module, parts []string, alias string) (statement string, needed []string) {
	last := len(parts) - 1
	if last > 0 && slices.ContainsFunc(module.Symbols, func(s symbols.Symbol) bool { return s.Access[0] == parts[last] }) {
		// A package often exports such a function in place of its module.
		return fmt.Sprintf("%s = importlib.import_module(%s)", alias, matchers.JSON(strings.Join(parts, "."))), []string{"importlib"}
	}
	statement = "import " + parts[last]
	if last > 0 {
		statement = "from " + strings.Join(parts[:last], ".") + " " + statement
	}
	if alias != parts[last] {
		statement += " as " + alias
	}
	return statement, nil
}

// loadByPath loads the module, or its top package, under a name that nothing else has.
func loadByPath(file *File, path importPath, root, alias string) string {
	top := filepath.Join(path.root, path.parts[0])
	name := symbols.Identifier(path.parts[0]) + "_" + shortHash(relative(filepath.Dir(file.Path), top))
	find, fill := "spec_from_file_location(%s, _root / %s)", "_spec.loader.exec_module(sys.modules[_spec.name])"
	entry := path.parts[0] + "/__init__.py"
	if path.root == filepath.Dir(file.module.Path) {
		entry = filepath.Base(file.module.Path)
	} else if !isRegularPackage(top) {
		find, fill = "spec_from_loader(%[1]s, None, is_package=True)", "sys.modules[_spec.name].__path__ = [str(_root / "+matchers.JSON(path.parts[0])+")]"
	}
	return fmt.Sprintf(`
# Loaded by path, because an import statement cannot name this module, or would find another.
_root = %s
_spec = importlib.util.%s
if _spec.name not in sys.modules:
    sys.path.append(str(_root))
    sys.modules[_spec.name] = importlib.util.module_from_spec(_spec)
    %s
%s = importlib.import_module(%s)
`, root, fmt.Sprintf(find, matchers.JSON(name), matchers.JSON(entry)), fill, alias, matchers.JSON(strings.Join(append([]string{name}, path.parts[1:]...), ".")))
}
