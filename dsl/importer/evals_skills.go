package importer

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skilltest/dsl/importer/hcltext"
	"skilltest/dsl/importer/jsondoc"
	"skilltest/dsl/skill"
)

// skillSet knows which skill a file tests, and where its neighbours are.
type skillSet struct {
	dir      string   // of the skill under test, or ""
	enclosed bool     // the file is within dir
	names    []string // that the skill goes by
	home     string   // the folder that holds the file's evals or tests folder
	named    bool     // some case expects the skill under test by name
	routed   []string // every skill that a case expects
	nearby   map[string]string
}

func (c *converter) findSkills(declared *jsondoc.Value) *skillSet {
	s := &skillSet{home: c.dir}
	if slices.Contains([]string{"evals", "tests"}, filepath.Base(c.dir)) {
		s.home = filepath.Dir(c.dir)
	}
	for _, dir := range upToRepository(c.dir) {
		if own, err := skill.Read(dir); err == nil {
			s.dir, s.enclosed, s.home, s.names = dir, true, dir, []string{own.Name}
			break
		}
	}
	s.names = append(s.names, filepath.Base(s.home))
	if declared != nil {
		s.names = append(s.names, skillName(declared.Text))
		if !s.enclosed {
			s.dir = s.find(skillName(declared.Text))
		}
	}
	return s
}

// upToRepository lists a folder and its parents, up to the root of its repository.
func upToRepository(dir string) []string {
	if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil || filepath.Dir(dir) == dir {
		return []string{dir}
	}
	return append([]string{dir}, upToRepository(filepath.Dir(dir))...)
}

// skillName drops a plugin's or folder's prefix.
func skillName(written string) string { return written[strings.LastIndexAny(written, "/:")+1:] }

// find gives the folder of a skill beside this one, or in the collection that the file belongs to.
func (s *skillSet) find(name string) string {
	if s.nearby == nil {
		s.nearby = map[string]string{}
		if s.enclosed {
			s.index(filepath.Dir(s.home), "*")
		} else {
			s.index(s.home, "*", "*/*", "*/*/*")
			s.index(filepath.Dir(filepath.Dir(s.home)), "skills/*")
		}
	}
	return s.nearby[name]
}

func (s *skillSet) index(root string, patterns ...string) {
	for _, pattern := range patterns {
		files, _ := fs.Glob(os.DirFS(root), pattern+"/"+skill.FileName) // the patterns are constants
		for _, file := range files {
			name := path.Base(path.Dir(file))
			s.nearby[name] = cmp.Or(s.nearby[name], filepath.Join(root, path.Dir(file)))
		}
	}
}

// identify learns from the cases whether they test one skill or the choice among several.
func (s *skillSet) identify(cases []*skillCase) {
	for _, c := range cases {
		if !c.skill.IsEmpty() {
			s.routed = append(s.routed, skillName(c.skill.Text))
		}
	}
	slices.Sort(s.routed)
	s.routed = slices.Compact(s.routed)
	if !s.enclosed && len(s.routed) == 1 && len(s.names) == 1 {
		s.names, s.dir = append(s.names, s.routed[0]), s.find(s.routed[0])
	}
	s.named = slices.ContainsFunc(s.routed, s.isOwn)
}

func (s *skillSet) isOwn(name string) bool { return slices.Contains(s.names, name) }

// ownSkill names the skill under test where the language would not find it by itself.
func (c *converter) ownSkill(s *skillSet) hcltext.Expr {
	if s.dir == "" || s.enclosed && filepath.IsLocal(relative(s.dir, absolute(cmp.Or(c.options.Dir, c.dir)))) {
		return hcltext.Expr{}
	}
	return c.path(s.dir)
}

func (c *converter) paths(targets []string) hcltext.Expr {
	var paths []hcltext.Expr
	for _, target := range targets {
		paths = append(paths, c.path(target))
	}
	return hcltext.List(paths...)
}
