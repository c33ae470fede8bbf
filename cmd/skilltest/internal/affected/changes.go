package affected

import (
	"os"
	"path/filepath"
	"strings"
)

// change is a file that changed, under one of the names by which specs can reach it.
type change struct {
	path string
	file *changedFile
}

type changedFile struct {
	path    string
	claimed bool // something is known to read it
}

// changes finds what changed at or below a path.
type changes struct {
	files []*changedFile
	at    map[string]*changedFile
	below map[string][]change
}

// indexChanges names the files as specs do: from root as it was written, and through each link that leads to them.
func indexChanges(root string, paths, links []string) *changes {
	c := &changes{at: map[string]*changedFile{}, below: map[string][]change{}}
	for _, path := range paths {
		c.files = append(c.files, &changedFile{path: path})
		c.add(path, c.files[len(c.files)-1])
	}
	for _, link := range links {
		c.addThrough(link)
	}
	// git gives real paths, and the working directory may lie behind a link.
	c.addThrough(root)
	return c
}

func (c *changes) add(path string, file *changedFile) {
	if c.at[path] != nil {
		return
	}
	c.at[path] = file
	for dir := range ancestors(path) {
		c.below[dir] = append(c.below[dir], change{path, file})
	}
}

func (c *changes) addThrough(link string) {
	target, err := filepath.EvalSymlinks(link)
	if err != nil { // the change may be that it is gone
		if target, _ = os.Readlink(link); !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(link), target)
		}
	}
	for _, found := range c.touching(target) {
		c.add(link+strings.TrimPrefix(found.path, target), found.file)
	}
}

// touching also knows that a changed link or submodule changes all that is inside it.
func (c *changes) touching(path string) []change {
	for dir := range ancestors(filepath.Dir(path)) {
		if file := c.at[dir]; file != nil {
			return []change{{path, file}}
		}
	}
	return c.below[path]
}

// ancestors yields a clean path, and then each folder above it.
func ancestors(path string) func(yield func(string) bool) {
	return func(yield func(string) bool) {
		for yield(path) && path != filepath.Dir(path) {
			path = filepath.Dir(path)
		}
	}
}

// IsCode reports whether a file's name marks it as a program's source, or as a list of its dependencies.
func IsCode(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	switch filepath.Ext(name) {
	case ".go", ".py", ".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx", ".sh", ".bash", ".zsh", ".ps1", ".bat", ".cmd",
		".rb", ".pl", ".php", ".lua", ".r", ".rs", ".java", ".kt", ".scala", ".cs", ".swift", ".c", ".h", ".cc", ".cpp", ".hpp",
		".ex", ".exs", ".sql", ".proto", ".lock", ".toml", ".gradle", ".csproj":
		return true
	}
	switch name {
	case "go.mod", "go.sum", "go.work", "package.json", "package-lock.json", "pnpm-lock.yaml", "tsconfig.json",
		"pom.xml", "gemfile", "composer.json", "makefile", "dockerfile":
		return true
	}
	return strings.HasPrefix(name, "requirements") && strings.HasSuffix(name, ".txt")
}
