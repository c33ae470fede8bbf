package dsl

import (
	"path/filepath"
	goruntime "runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"skilltest/matchers"
)

// Options say how to read the specs.
type Options struct {
	Grammar  *Grammar
	VarFiles []string
	Vars     []string // NAME=VALUE
	// Observe is shown each named value, so that secrets can be masked. It is called from many goroutines.
	Observe func(name string, value any, sensitive bool)
}

// Spec is every file of a run. It is complete once the plan is built, and does not change after that.
type Spec struct {
	Grammar  *Grammar
	Matchers matchers.Compiler
	// Files are those found and the skilltest.hcl files above them, in written order.
	Files []*File

	tree      *Found
	options   Options
	byPath    map[string]*File
	added     []*File // not yet loaded
	skills    map[string]*knownSkill
	given     []givenValue
	declared  map[string]bool
	data      sync.Map // path → what file() read
	largeMaps sync.Map // a saved *matchers.Object → its *conversion
	draws     sync.Map // draw → its value

	bindings, preparing []*binding

	mu     sync.Mutex
	faults Diagnostics
}

// Load parses and decodes what was found, and the converted sources. Faults come from Finish.
func Load(found *Found, sources []Source, options Options) *Spec {
	s := &Spec{
		Grammar: options.Grammar, tree: found, options: options,
		byPath: map[string]*File{}, skills: map[string]*knownSkill{}, declared: map[string]bool{},
	}
	s.readGiven(options.VarFiles, options.Vars)
	var varFiles []string
	for _, path := range options.VarFiles {
		varFiles = append(varFiles, found.absolute(path), found.locate(path))
	}
	for _, path := range found.Specs {
		if !slices.Contains(varFiles, path) {
			s.add(path, false)
		}
	}
	for _, source := range sources {
		file := s.add(found.absolute(source.Path), false)
		file.text, file.origins, file.original = source.Text, source.Origins, &File{text: source.Original}
		if more := source.Appended; more != nil {
			file.text += more.Text
			file.appended = &File{Name: found.display(found.absolute(more.Path)), origins: more.Origins, original: &File{text: more.Original}}
		}
	}
	for _, dir := range found.Skills {
		if config := found.configFor(dir); config != "" {
			s.add(config, true)
		}
	}
	s.Files = slices.Clone(s.added)
	slices.SortStableFunc(s.Files, func(a, b *File) int { return ComparePaths(a.Path, b.Path) })
	s.loadAdded()
	return s
}

// Found returns what the spec was loaded from.
func (s *Spec) Found() *Found { return s.tree }

// SkillID is a skill's folder, written as files' IDs are.
func (s *Spec) SkillID(dir string) string { return s.tree.id(dir) }

// add notes a file to load, after the skilltest.hcl files that it sees.
func (s *Spec) add(path string, inherited bool) *File {
	if known := s.byPath[path]; known != nil {
		known.Inherited = known.Inherited && inherited
		return known
	}
	file := &File{
		Path: path, Dir: filepath.Dir(path), Name: s.tree.display(path), ID: s.tree.id(path),
		Config: filepath.Base(path) == ConfigName, Inherited: inherited,
	}
	if parent := s.tree.parentConfig(path); parent != "" {
		file.Parent = s.add(parent, true)
	}
	s.byPath[path], s.added = file, append(s.added, file)
	return file
}

func (s *Spec) loadAdded() {
	files := s.added
	s.added = nil
	inParallel(files, s.decode)
	skillDirs := make([]string, len(files))
	for i, file := range files {
		skillDirs[i] = s.tree.SkillDir(file.Dir)
	}
	s.readSkills(skillDirs)
	for i, file := range files {
		file.Scope = &Scope{skill: s.skills[skillDirs[i]]}
		if file.Parent != nil {
			file.Scope.declarations, file.Scope.defaults = file.Parent.Scope.declarations, file.Parent.Scope.defaults
			if file.Parent.Body == nil {
				file.Body = nil // every name that it takes from the broken file would be one more error
			}
		}
		if file.Body != nil {
			s.declare(file.Scope, file.Body)
			s.bindVariables(file.Scope, file.Body)
			s.settle(file.Scope)
		}
	}
}

func (s *Spec) decode(file *File) {
	if file.original == nil {
		if fault := file.read(); fault != nil {
			s.report(fault)
			return
		}
	}
	if len(file.text) > 4*pieceBytes {
		var faults Diagnostics
		if file.Body, faults = s.decodePieces(file); file.Body != nil {
			s.report(faults...)
			return
		}
	}
	body, faults := file.parse()
	if body != nil {
		d := decoder{spec: s, file: file}
		file.Body = d.decodeFile(body)
		faults = d.faults
	}
	if len(faults) > 0 && file.original == nil && !file.Config && !strings.Contains(faults[0].Hint, "--exclude") && !file.seemsOurs() {
		faults[0].Hint += " If this file is not a skilltest spec, leave it out with --exclude " + quoted(file.Name) + "."
	}
	s.report(faults...)
}

// Finish returns every fault, with those that the plan found, once nothing more will be evaluated before the run.
func (s *Spec) Finish(more Diagnostics) Diagnostics {
	for i := 0; i < len(s.bindings); i++ {
		s.bindings[i].prepare(s)
	}
	for _, unread := range s.bindings {
		if unread.fault != nil && !unread.noted {
			s.report(unread.fault)
		}
	}
	s.bindings = nil
	if !slices.ContainsFunc(s.Files, func(file *File) bool { return file.Body == nil }) && len(s.Files) > 0 {
		s.checkGiven()
	}
	return append(s.faults, more...).Tidy()
}

func (s *Spec) report(faults ...*Diagnostic) {
	if len(faults) > 0 {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.faults = append(s.faults, faults...)
	}
}

// observe shows the caller a plain value.
func (s *Spec) observe(name string, value any, sensitive bool) {
	if s.options.Observe != nil {
		s.options.Observe(name, value, sensitive)
	}
}

// observeWithin is observe for any value. It refuses one that is too large.
func (s *Spec) observeWithin(name string, value any, sensitive bool) error {
	var walk flattening
	flat, err := walk.flatten(value)
	if err == nil && !walk.hasUnknown {
		s.observe(name, flat, sensitive)
	}
	return err
}

func inParallel[T any](items []T, do func(T)) {
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < len(items); i = int(next.Add(1)) - 1 {
			do(items[i])
		}
	}
	var helpers sync.WaitGroup
	for range min(goruntime.GOMAXPROCS(0), len(items)) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
}
