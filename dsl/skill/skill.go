// Package skill reads a SKILL.md as leniently as agent hosts do.
package skill

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// FileName is the spelling that the specification asks for.
const FileName = "SKILL.md"

// ErrNotFound is wrapped by errors about a folder or name that has no SKILL.md.
var ErrNotFound = errors.New("no " + FileName)

// Skill is a folder with a SKILL.md.
type Skill struct {
	Name        string // from the frontmatter, else the folder's
	Dir         string // absolute
	File        string // the SKILL.md in Dir, as it is spelt there
	Description string
	Frontmatter map[string]any // JSON values: nil, bool, string, json.Number, []any, map[string]any
	Body        string         // line ends are \n, here and in RawFrontmatter

	HasFrontmatter bool
	RawFrontmatter string         // the text between the --- lines
	KeyLines       map[string]int // the line of each top-level frontmatter key
	// FrontmatterLine and BodyLine are the lines of the file on which RawFrontmatter and Body start.
	FrontmatterLine, BodyLine int
	Problems                  []Problem
}

// Problem is something wrong with the file that reading got past.
type Problem struct {
	Kind    ProblemKind
	Line    int
	Message string
}

// ProblemKind says what was wrong.
type ProblemKind string

const (
	NoFrontmatter ProblemKind = "no-frontmatter" // absent, never closed, or not at the top
	InvalidYAML   ProblemKind = "invalid-yaml"
	Encoding      ProblemKind = "encoding"
	FileCase      ProblemKind = "file-name"
)

// IsFile reports whether a base name is a SKILL.md, in any letter case.
func IsFile(name string) bool { return strings.EqualFold(name, FileName) }

// Read reads the skill in dir. It fails only if there is no SKILL.md
// (ErrNotFound), or the file is unreadable or too large.
func Read(dir string) (*Skill, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	file, err := Find(dir)
	if err != nil {
		return nil, err
	}
	data, err := ReadFile(file)
	if err != nil {
		return nil, err
	}
	return parse(file, data), nil
}

// Find returns the path of dir's SKILL.md, preferring the exact spelling.
func Find(dir string) (string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	// Entries are sorted, and capitals sort first, so SKILL.MD alone precedes the exact name.
	found := ""
	for _, entry := range entries {
		if IsFile(entry.Name()) && !entry.IsDir() && (found == "" || entry.Name() == FileName) {
			found = entry.Name()
		}
	}
	if found == "" {
		return "", fmt.Errorf("%w in %s", ErrNotFound, dir)
	}
	return filepath.Join(dir, found), nil
}

func parse(file string, data []byte) *Skill {
	s := &Skill{Dir: filepath.Dir(file), File: file, Frontmatter: map[string]any{}, KeyLines: map[string]int{}}
	if name := filepath.Base(file); name != FileName {
		s.report(FileCase, 1, "the file is named %s; hosts look for %s", name, FileName)
	}
	if fault := encodingFault(data); fault != "" {
		s.report(Encoding, 1, "%s; save it as UTF-8", fault)
	}
	s.split(UnifyLineEnds(DecodeText(data)))
	if s.HasFrontmatter {
		s.decodeFrontmatter()
	}
	s.Description = s.Text("description")
	if s.Name = s.Text("name"); s.Name == "" {
		s.Name = filepath.Base(s.Dir)
	}
	return s
}

// Text returns a frontmatter value that is a scalar as trimmed text, and "" for any other.
func (s *Skill) Text(key string) string {
	switch value := s.Frontmatter[key].(type) {
	case nil, []any, map[string]any:
		return ""
	default:
		return strings.TrimSpace(fmt.Sprint(value))
	}
}

func (s *Skill) report(kind ProblemKind, line int, format string, args ...any) {
	s.Problems = append(s.Problems, Problem{kind, line, fmt.Sprintf(format, args...)})
}
