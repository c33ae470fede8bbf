// Package workspace makes the folder in which a trial runs, and tells what the trial changed there.
package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"

	"skilltest/runtime/state"
)

// maxFiles stops a fixture that names a whole disk by mistake.
const maxFiles = 100_000

// File is one entry of a workspace as it starts.
type File struct {
	Path   string // slash-separated, within the workspace
	Mode   fs.FileMode
	Source string // the file to copy; if empty, Content is written
	// Content is a made-up file's text, or a link's target.
	Content string

	// isShortcut marks a link that the workspace can do without, as it must where links need a privilege.
	isShortcut bool
	size       int64
	modified   time.Time
}

// Tree is a list of files, in a fixed order.
type Tree []File

// Under returns the tree moved into a folder.
func (t Tree) Under(dir string) Tree {
	moved := make(Tree, len(t))
	for i, file := range t {
		file.Path = path.Join(dir, file.Path)
		moved[i] = file
	}
	return moved
}

// Repository is the least that git and the hosts take for a repository's root.
// It stops a host from looking for skills and memory in the folders above.
func Repository() Tree {
	return Tree{
		{Path: ".git/HEAD", Mode: 0o644, Content: "ref: refs/heads/main\n"},
		{Path: ".git/objects", Mode: fs.ModeDir},
		{Path: ".git/refs", Mode: fs.ModeDir},
	}
}

// Scan is what was found in a source.
type Scan struct {
	Tree Tree
	// Withheld are the absolute paths that were left out because they may hold expected answers.
	Withheld []string

	root    string
	state   string // skilltest's own folder, which SKILLTEST_HOME may have put inside
	isSkill bool
	named   map[string]bool // files that the specs found so far compare with
}

// ScanSkill lists a skill's folder, without its specs, cases, evals and recordings.
func ScanSkill(dir string) (*Scan, error) { return scan(dir, true) }

// Only returns one file of the scan, and what it links to.
func (s *Scan) Only(name string) (tree Tree) {
	for _, file := range s.Tree {
		if file.Path == name && file.Mode&fs.ModeSymlink != 0 {
			return append(s.Only(path.Join(path.Dir(name), file.Content)), file)
		} else if file.Path == name {
			return Tree{file}
		}
	}
	return nil
}

func scan(source string, isSkill bool) (*Scan, error) {
	root, err := filepath.EvalSymlinks(source)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s does not exist", source)
	} else if err != nil {
		return nil, err
	}
	s := &Scan{root: root, isSkill: isSkill, named: map[string]bool{}}
	if home, err := state.Home(); err == nil {
		s.state = home
	}
	if err := s.add(root, "."); err != nil {
		return nil, err
	}
	s.dropSnapshots()
	if len(s.Tree) == 0 {
		s.Tree = Tree{{Path: ".", Mode: fs.ModeDir}}
	}
	return s, nil
}

func (s *Scan) add(source, name string) error {
	info, err := os.Lstat(source)
	switch {
	case err != nil:
		return err
	case len(s.Tree) >= maxFiles:
		return fmt.Errorf("%s holds more than %d files, which is too many to copy for each trial", s.root, maxFiles)
	case info.IsDir():
		return s.addFolder(source, name)
	case info.Mode()&fs.ModeSymlink != 0:
		return s.addLink(source, name)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file", source)
	}
	mode := fs.FileMode(0o644)
	if info.Mode()&0o100 != 0 {
		mode = 0o755
	}
	s.Tree = append(s.Tree, File{Path: name, Mode: mode, Source: source, size: info.Size(), modified: info.ModTime()})
	return nil
}

func (s *Scan) addFolder(dir, name string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	if len(entries) == 0 {
		s.Tree = append(s.Tree, File{Path: name, Mode: fs.ModeDir})
	}
	specs := s.readSpecs(dir, entries)
	if s.isSkill && len(specs) > 0 && !isSkillContent(name) {
		s.Withheld = append(s.Withheld, dir)
		return nil
	}
	for _, entry := range entries {
		source, inner := filepath.Join(dir, entry.Name()), path.Join(name, entry.Name())
		switch {
		case isLitter(entry.Name()), source == s.state:
		case specs[entry.Name()], s.holdsAnswers(inner, len(specs) > 0), s.isReport(source, inner, entry):
			s.Withheld = append(s.Withheld, source)
		default:
			if err := s.add(source, inner); err != nil {
				return err
			}
		}
	}
	return nil
}

// addLink keeps a link as a link, so that one to a withheld file leads nowhere.
func (s *Scan) addLink(source, name string) error {
	target, err := filepath.EvalSymlinks(source)
	if err != nil {
		return fmt.Errorf("the link %s leads nowhere", source)
	}
	if !holds(s.root, target) {
		return fmt.Errorf("the link %s leads out of %s; put a copy there instead", source, s.root)
	}
	relative, err := filepath.Rel(filepath.Dir(source), target)
	s.Tree = append(s.Tree, File{Path: name, Mode: fs.ModeSymlink, Content: filepath.ToSlash(relative)})
	return err
}
