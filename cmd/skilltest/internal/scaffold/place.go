package scaffold

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"strings"

	"skilltest/cmd/skilltest/internal/scaffold/symbols"
)

// maxFolders is how many of a module's folders may go into its test file's name.
const maxFolders = 3

// place gives each file a path. One that an earlier run wrote keeps its own,
// whichever other modules of its name this run has.
func (p *Project) place(files []*File) {
	claimed := map[string]bool{} // folded, as on macOS and Windows
	for _, earlier := range []bool{true, false} {
		for _, file := range files {
			if file.Path == "" {
				p.claim(file, claimed, earlier)
			}
		}
	}
}

func (p *Project) claim(file *File, claimed map[string]bool, earlier bool) {
	candidates := p.candidates(file)
	for i, path := range candidates {
		if claimed[strings.ToLower(path)] {
			continue
		}
		old := readExisting(path, file.Framework)
		isOwn := old.source == relative(filepath.Dir(path), file.module.Path)
		if isOwn || !earlier && (old.source == "" || i == len(candidates)-1) {
			claimed[strings.ToLower(path)] = true
			file.Path, file.old = path, old
			return
		}
	}
}

// candidates lists paths for a module's tests, from the plainest to one that no other module has.
func (p *Project) candidates(file *File) []string {
	source := file.module.Path
	name, folder := stem(source), filepath.Dir(source)
	var dir, pattern, separator string
	if file.Framework == Pytest {
		if name == "__init__" {
			name, folder = filepath.Base(folder), filepath.Dir(folder)
		}
		dir, pattern, separator = realDir(cmp.Or(p.options.Out, "tests")), "test_%s.py", "_"
	} else {
		dir, separator = realDir(cmp.Or(p.options.Out, folder)), "."
		pattern = "%s.test" + jestExtension(source, dir)
	}
	names := []string{name}
	for ; len(names) <= maxFolders && folder != filepath.Dir(folder) && folder != dir; folder = filepath.Dir(folder) {
		names = append(names, strings.TrimLeft(filepath.Base(folder), ".")+separator+names[len(names)-1])
	}
	names = append(names, name+separator+strings.ToLower(filepath.Ext(source)[1:]), name+separator+shortHash(relative(dir, source)))
	for i, name := range names {
		if file.Framework == Pytest {
			name = symbols.Identifier("_" + name)[1:] // pytest imports the file by its name
		}
		names[i] = filepath.Join(dir, fmt.Sprintf(pattern, name))
	}
	return names
}

func shortHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:4])
}
