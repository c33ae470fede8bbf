package scaffold

import (
	"path/filepath"
	"slices"
	"strings"
)

// importPath is how Python names a file: by its parts, from a folder on sys.path.
type importPath struct {
	root  string
	parts []string
}

// importPathOf climbs out of every package around a file. A folder is one if it
// has an __init__.py, or if the file's own imports treat it as one.
func importPathOf(file string, imports []string) importPath {
	found := importPath{root: filepath.Dir(file)}
	if stem(file) != "__init__" {
		found.parts = []string{stem(file)}
	}
	for implied := impliedPackages(found.root, imports); found.root != filepath.Dir(found.root); implied-- {
		if implied <= 0 && !isRegularPackage(found.root) && len(found.parts) > 0 {
			break
		}
		found.parts = slices.Insert(found.parts, 0, filepath.Base(found.root))
		found.root = filepath.Dir(found.root)
	}
	if len(found.parts) == 0 {
		found.parts = []string{stem(file)}
	}
	return found
}

func isRegularPackage(dir string) bool { return exists(filepath.Join(dir, "__init__.py")) }

// impliedPackages counts the folders, from dir up, that must be packages for
// imports such as `from . import rates` and `from src.rates import VAT` to work.
func impliedPackages(dir string, imports []string) (count int) {
	folders := strings.Split(filepath.ToSlash(dir), "/")
	slices.Reverse(folders)
	for _, name := range imports {
		count = max(count, len(name)-len(strings.TrimLeft(name, ".")))
		parts := strings.Split(name, ".")
		if up := slices.Index(folders, parts[0]); up >= 0 && parts[0] != "" && len(parts) > 1 {
			if member := filepath.Join(dir, strings.Repeat("../", up), parts[1]); exists(member) || exists(member+".py") {
				count = max(count, up+1)
			}
		}
	}
	return count
}
