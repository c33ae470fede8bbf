// Package depend finds what a skill needs in order to work, and whether it is there.
package depend

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"skilltest/cmd/skilltest/internal/audit/prose"
	"skilltest/dsl/skill"
)

// Kind is a sort of dependency.
type Kind string

const (
	Connector Kind = "connector"
	Variable  Kind = "env"
	File      Kind = "file"
	MCPServer Kind = "mcp_server"
	MCPTool   Kind = "mcp_tool"
	Program   Kind = "program"
)

// Dependency is one thing that a skill uses, at the first place that requires it, else that mentions it.
type Dependency struct {
	Kind Kind   `json:"kind"`
	Name string `json:"name"`
	// Required is false for what is only permitted, offered as a choice or shown as an example.
	Required bool   `json:"required"`
	State    State  `json:"state"`
	Reason   string `json:"reason,omitempty"`
	File     string `json:"file"`
	Line     int    `json:"line"`
}

// Survey is what reading a skill's files showed.
type Survey struct {
	Dependencies []Dependency
	// Uses are the programs and MCP tools that SKILL.md's body tells the agent to call.
	Uses    []Use
	Files   []string          // all of the skill's, relative and with slashes
	Texts   map[string]string // of the Markdown files and scripts among them
	Skipped []error           // files that could not be read
}

// Use is a call that allowed-tools would have to permit.
type Use struct {
	Kind    Kind
	Name    string
	Command string // a program's literal words
	Line    int
}

type identity struct {
	kind Kind
	name string
}

type scanner struct {
	*Survey
	skill      *skill.Skill
	connectors *Connectors
	file       string // the one being read
	main       bool   // it is SKILL.md
	found      map[identity]int
	declared   map[identity]bool
	// excused holds what the skill can do without, or provides itself, wherever else it is used.
	excused    map[identity]bool
	folders    map[string]bool
	has        map[string]bool            // Files, as a set
	assigned   map[string]bool            // shell variables that the Markdown sets
	lookalikes map[string]string          // a lower-case base name → a file that has it
	sections   map[string]map[string]bool // a program → the headings of SKILL.md under which it is run
	roots      func() []string            // where a path may start
	shell      *syntax.Parser
}

// Scan reads a skill's files. States are left for a Machine to fill in, except those of files.
func Scan(s *skill.Skill, connectors *Connectors) *Survey {
	sc := &scanner{
		Survey: &Survey{Texts: map[string]string{}}, skill: s, connectors: connectors, shell: syntax.NewParser(),
		roots: sync.OnceValue(func() []string { return rootsOf(s.Dir) }),
		found: map[identity]int{}, declared: map[identity]bool{}, excused: map[identity]bool{},
		has: map[string]bool{}, folders: map[string]bool{}, assigned: map[string]bool{}, sections: map[string]map[string]bool{}, lookalikes: map[string]string{},
	}
	sc.listFiles()
	sc.file, sc.main = filepath.Base(s.File), true
	sc.frontmatter()
	sc.markdown(s.Body, s.BodyLine)
	sc.excuseMenu()
	sc.excuseToolchains()
	sc.main = false
	for _, sc.file = range sc.Files {
		sc.supportingFile()
	}
	for id, at := range sc.found {
		if sc.excused[id] && !sc.declared[id] {
			sc.Dependencies[at].Required = false
		}
	}
	slices.SortStableFunc(sc.Dependencies, func(a, b Dependency) int { return cmp.Compare(a.Kind, b.Kind) })
	return sc.Survey
}

func (sc *scanner) add(kind Kind, name string, line int, required bool) *Dependency {
	id := identity{kind, name}
	at, known := sc.found[id]
	if !known {
		at, sc.found[id] = len(sc.Dependencies), len(sc.Dependencies)
		sc.Dependencies = append(sc.Dependencies, Dependency{})
	}
	if d := &sc.Dependencies[at]; !known || required && !d.Required {
		*d = Dependency{Kind: kind, Name: name, Required: required, File: sc.file, Line: line}
	}
	return &sc.Dependencies[at]
}

// settled reports whether another mention could add nothing, so need not be weighed.
func (sc *scanner) settled(kind Kind, name string) bool {
	at, known := sc.found[identity{kind, name}]
	return known && sc.Dependencies[at].Required
}

func (sc *scanner) markdown(text string, firstLine int) {
	for block := range prose.Blocks(text, firstLine) {
		if block.Code {
			sc.codeBlock(block)
		} else {
			sc.proseLine(block)
		}
	}
}

func (sc *scanner) proseLine(b prose.Block) {
	sc.mcpTools(b, true)
	sc.mcpServers(b)
	sc.handles(b)
	sc.links(b)
	sc.paths(b)
	sc.proseVariables(b)
	sc.inlineCommands(b)
}

func (sc *scanner) codeBlock(b prose.Block) {
	isShell := shellLanguages.Has(b.Language) || b.Language == "" && startsWithProgram(b.Text)
	if isShell {
		sc.shellBlock(b)
	}
	if !isShell && !strings.Contains(b.Text, "mcp__") && !strings.Contains(b.Text, "@") {
		return
	}
	line := b
	for line.Line, line.Text = range b.Lines() {
		sc.mcpTools(line, true)
		sc.handles(line)
		if isShell {
			sc.paths(line)
		}
	}
}
