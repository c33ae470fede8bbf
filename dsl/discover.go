package dsl

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"skilltest/dsl/skill"
)

// Found is what lies below the paths given. Every path is absolute.
type Found struct {
	Specs  []string // *.hcl
	Named  []string // files of other formats that were given themselves
	Nearby []string // JSON files at the places where other formats are usually kept
	Skills []string // folders with a SKILL.md

	given      []string // the paths given, as folders
	workingDir string
	exclude    []string
	visited    map[string]bool // real paths
	links      []string
	folders    map[string]*folder
	base       string // of IDs, outside a repository
}

// Discover walks the paths. It reads no file.
func Discover(paths, exclude []string) (*Found, Diagnostics) {
	workingDir, err := os.Getwd()
	if err != nil {
		return nil, Diagnostics{Fault(Span{}, "cannot find the working directory: %v", err)}
	}
	found := &Found{workingDir: workingDir, visited: map[string]bool{}, folders: map[string]*folder{}}
	var faults Diagnostics
	for _, pattern := range exclude {
		pattern = strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(pattern), "./"), "/")
		if found.exclude = append(found.exclude, pattern); !doublestar.ValidatePattern(pattern) {
			faults.Add(Fault(Span{}, "--exclude %q is not a valid glob", pattern).Advise("Close each [ and {."))
		}
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	for _, written := range paths {
		if err := found.addGiven(written); err != nil {
			faults.Add(found.walkFault(written, err))
		}
	}
	// Links come last, so that a folder is known by its own name where it has one.
	for i := 0; i < len(found.links); i++ {
		if err := found.follow(found.links[i]); err != nil {
			faults.Add(found.walkFault(found.links[i], err))
		}
	}
	slices.SortFunc(found.Specs, ComparePaths)
	slices.Sort(found.Nearby)
	slices.Sort(found.Skills)
	return found, faults
}

// ComparePaths is the written order of files: by name, with a folder's skilltest.hcl first.
func ComparePaths(a, b string) int {
	return cmp.Compare(strings.TrimSuffix(a, ConfigName), strings.TrimSuffix(b, ConfigName))
}

func (f *Found) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(f.workingDir, path)
}

// locate makes a given path absolute and follows its links, so that a spec has one ID and sees one skilltest.hcl
// however it is reached. A link that leads out of a project is that project's name for the folder, and stays.
func (f *Found) locate(written string) string {
	path := f.absolute(written)
	target, err := filepath.EvalSymlinks(path)
	if err != nil || target == path || isSpecName(target) != isSpecName(path) {
		return path
	}
	project := f.repository(f.realParent(path))
	if project == "" && Within(f.workingDir, path) && f.repository(target) == "" {
		project = f.workingDir
	}
	if project != "" && !Within(project, target) {
		return path
	}
	return target
}

func (f *Found) walkFault(written string, err error) *Diagnostic {
	path := f.absolute(written)
	if failed, ok := errors.AsType[*fs.PathError](err); ok && !errors.Is(err, fs.ErrNotExist) {
		path = failed.Path
	}
	fault := Fault(Span{}, "cannot read %s: %v", f.display(path), withoutPath(err))
	if errors.Is(err, fs.ErrNotExist) {
		return fault.Advise("Give a spec file, or a folder with specs below it.").Suggest(filepath.Base(path), siblingNames(path))
	}
	return fault.Advise("Fix it, or leave it out with --exclude.")
}

func (f *Found) addGiven(written string) error {
	path := f.locate(written)
	if skill.IsFile(filepath.Base(path)) {
		if _, err := os.Stat(path); err == nil {
			path = filepath.Dir(path)
		}
	}
	info, real, err := resolve(path)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		f.given = append(f.given, path)
		return f.walk(path, real)
	}
	f.given = append(f.given, filepath.Dir(path))
	if isSpecName(path) {
		f.addOnce(&f.Specs, path, real)
	} else {
		f.Named = append(f.Named, path)
		f.visited[real] = true
		f.Nearby = slices.DeleteFunc(f.Nearby, func(other string) bool { return other == path })
	}
	return nil
}

func resolve(path string) (fs.FileInfo, string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, "", err
	}
	real, err := filepath.EvalSymlinks(path)
	return info, real, err
}

func (f *Found) follow(link string) error {
	info, real, err := resolve(link)
	switch {
	case err != nil && (!IsSpec(filepath.Base(link)) || filepath.Base(link)[0] == '.'): // a dead link that is not ours, such as an editor's lock
		return nil //nolint:nilerr
	case err != nil:
		return err
	case info.Mode().IsRegular():
		f.addFile(link, real)
	case info.IsDir() && f.enters(link) && !Within(real, f.realParent(link)):
		return f.walk(link, real)
	}
	return nil
}

func (f *Found) realParent(link string) string {
	parent, _ := filepath.EvalSymlinks(filepath.Dir(link))
	return parent
}

func (f *Found) addOnce(list *[]string, path, real string) {
	if !f.visited[real] {
		f.visited[real] = true
		*list = append(*list, path)
	}
}

func (f *Found) walk(dir, real string) error {
	if f.visited[real] {
		return nil
	}
	f.visited[real] = true
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	f.folders[dir] = describeFolder(entries)
	if f.folders[dir].isSkill {
		f.Skills = append(f.Skills, dir)
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch {
		case f.excluded(path):
		case entry.Type()&fs.ModeSymlink != 0:
			f.links = append(f.links, path)
		case entry.Type().IsRegular():
			f.addFile(path, filepath.Join(real, entry.Name()))
		case entry.IsDir() && f.enters(path):
			err = errors.Join(err, f.walk(path, filepath.Join(real, entry.Name())))
		}
	}
	return err
}

func (f *Found) addFile(path, real string) {
	name, parent := strings.ToLower(filepath.Base(path)), filepath.Base(filepath.Dir(path))
	switch {
	case strings.HasPrefix(name, "."):
	case strings.HasSuffix(name, ".json"):
		if parent == "tests" || parent == "evals" || parent == planFolder || f.folder(filepath.Dir(path)).isSkill {
			f.addOnce(&f.Nearby, path, real)
		}
	case IsSpec(name) && parent != planFolder:
		f.addOnce(&f.Specs, path, real)
	}
}
