package scaffold

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The frameworks, which also stand for their languages.
const (
	Pytest = "pytest"
	Jest   = "jest"
)

func frameworkOf(path string) string {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".py":
		return Pytest
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts":
		return Jest
	}
	return ""
}

// discover lists the source files at or below the paths, each once, as absolute paths.
func discover(options Options) ([]string, error) {
	var found []string
	seen := map[string]bool{}
	for _, path := range options.Paths {
		files, err := sourcesAt(path, options)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			if !seen[file] {
				seen[file], found = true, append(found, file)
			}
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("no source file to scaffold in %s; test files are left out", strings.Join(options.Paths, ", "))
	}
	return found, nil
}

func sourcesAt(path string, options Options) ([]string, error) {
	info, err := os.Stat(path)
	switch framework := frameworkOf(path); {
	case err != nil:
		return nil, err
	case info.IsDir():
		return walk(realDir(path), options)
	case !info.Mode().IsRegular() || framework == "":
		return nil, fmt.Errorf("%s is not a Python, JavaScript or TypeScript file", path)
	case options.Framework != "" && framework != options.Framework:
		return nil, fmt.Errorf("%s cannot be tested with %s; use --framework %s", path, options.Framework, framework)
	case isTest(filepath.Base(path)):
		return nil, nil
	}
	return []string{filepath.Join(realDir(filepath.Dir(path)), filepath.Base(path))}, nil
}

func walk(root string, options Options) (files []string, err error) {
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == root {
			return err
		}
		name, framework := entry.Name(), frameworkOf(path)
		unwanted := name[0] == '.' || name[0] == '_' && name != "__init__.py" && !options.Private
		switch {
		case entry.IsDir() && (unwanted || holdsNoSources(path)):
			return filepath.SkipDir
		case entry.Type().IsRegular() && !unwanted && framework != "" && !isTest(name) && !isTooling(name):
			if options.Framework == "" || options.Framework == framework {
				files = append(files, path)
			}
		}
		return nil
	})
	return files, err
}

func holdsNoSources(dir string) bool {
	others := []string{"node_modules", "site-packages", "dist", "build", "coverage", "test", "tests", "__tests__", "__mocks__", "__pycache__"}
	return slices.Contains(others, filepath.Base(dir)) || exists(filepath.Join(dir, "pyvenv.cfg"))
}

func isTest(name string) bool {
	base := strings.ToLower(stem(name))
	if frameworkOf(name) == Pytest {
		return strings.HasPrefix(base, "test_") || strings.HasSuffix(base, "_test") || base == "tests" || base == "conftest"
	}
	return base == "test" || strings.HasSuffix(base, ".test") || strings.HasSuffix(base, ".spec")
}

// isTooling knows the files that are not meant to be imported, or are made from others.
func isTooling(name string) bool {
	return name == "setup.py" || name == "__main__.py" || slices.Contains([]string{".d", ".min", ".config"}, filepath.Ext(stem(name)))
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// realDir makes a folder absolute and follows its links, as Python and Node do
// before they resolve a relative import. The folder need not exist yet.
func realDir(dir string) string {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		return resolved
	}
	if parent := filepath.Dir(dir); parent != dir {
		return filepath.Join(realDir(parent), filepath.Base(dir))
	}
	return dir
}

// relative gives the way from dir to path with forward slashes, or path itself if there is none.
func relative(dir, path string) string {
	if way, err := filepath.Rel(dir, path); err == nil {
		path = way
	}
	return filepath.ToSlash(path)
}

// findUp returns the nearest file of that name at or above dir, or "".
func findUp(dir, name string) string {
	for ; !exists(filepath.Join(dir, name)); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
	return filepath.Join(dir, name)
}
