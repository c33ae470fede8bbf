// Package host runs agent programs in isolation, and turns what they print into a transcript.
package host

import (
	"net/http"
	"slices"

	"skilltest/dsl/skill"
	"skilltest/runtime/action/agent/workspace"
	"skilltest/runtime/action/mcp"
)

// Kind is what is particular to one agent program.
type Kind struct {
	Name    string
	Program string // empty where the host block must give the command
	// SkillsDir is where, in the workspace, the program looks for skills.
	SkillsDir string
	// NoCost is set where the program never reports a cost.
	NoCost bool
	// Unseen lists neutral tools whose work the program does through its shell.
	Unseen []string

	// login lists the environment variables that the program needs. A final * matches the rest of a name.
	login   []string
	sandbox sandboxNeeds
	// userChoices gives those of the user's own settings that are kept and may pick the model.
	userChoices func(login map[string]string) string
	// mayPassOver gives a flaw for which the program may ignore a skill without a word, or "".
	mayPassOver func(*skill.Skill) string
	open        func(*session) (driver, error)
}

// Kinds lists every kind of host.
func Kinds() []Kind {
	return []Kind{claudeKind(), codexKind(), geminiKind(), opencodeKind(), commandKind(), resultsKind()}
}

// KindNames lists the kinds' names.
func KindNames() (names []string) {
	for _, kind := range Kinds() {
		names = append(names, kind.Name)
	}
	return names
}

// KindNamed finds a kind.
func KindNamed(name string) (Kind, bool) {
	kinds := Kinds()
	if at := slices.IndexFunc(kinds, func(k Kind) bool { return k.Name == name }); at >= 0 {
		return kinds[at], true
	}
	return Kind{}, false
}

// IsAgentProgram reports whether skilltest knows the program, and so its tools and settings.
func (k Kind) IsAgentProgram() bool { return k.Program != "" }

// Host is a kind with its settings.
type Host struct {
	Name    string
	Kind    Kind
	Model   string
	Command []string // the program and its first arguments
	Dir     string   // from which a relative program is found
	Events  bool     // a command host prints events, not text
	Env     map[string]string
	Sandbox bool
}

// TextOnly reports whether the host tells nothing but its answers.
func (h *Host) TextOnly() bool { return !h.Kind.IsAgentProgram() && !h.Events }

// UserChoices changes when the user's own settings would make the host reach another model.
func (h *Host) UserChoices() string {
	if h.Kind.userChoices == nil {
		return ""
	}
	return h.Kind.userChoices(h.Login())
}

// Access is how much an agent may do.
type Access uint8

// The levels of access.
const (
	Full     Access = iota
	ReadOnly        // it may load skills, read and search
	NoTools         // a judge
)

// Job is one conversation to have.
type Job struct {
	Prompts   []string
	Workspace *workspace.Workspace
	Skills    []Skill // those installed in the workspace
	Access    Access
	// StopAt names the skill whose loading ends the run.
	StopAt   string
	MaxTurns int     // for each prompt; 0 for no limit
	MaxCost  float64 // USD; 0 for no limit
	Trial    int

	Env     map[string]string
	Servers []mcp.Endpoint
	Network []string // the hosts, or host:port, that commands may reach
	Hidden  []string // paths that commands must not read
	// Log, if not nil, is given what the program printed in each run.
	Log func(stdout, stderr string)
}

// Skill is a skill as it is installed.
type Skill struct {
	*skill.Skill
	Folder    string // its name in the kind's SkillsDir
	UnderTest bool
}

// Fault is a failure that the program reported.
type Fault struct {
	Status  int // of the model's API, or 0
	Message string
}

func (f *Fault) Error() string { return f.Message }

// RefusedKey reports whether the model's API turned the login away.
func (f *Fault) RefusedKey() bool {
	return f.Status == http.StatusUnauthorized || f.Status == http.StatusForbidden
}

// RateLimited reports whether the model's API asked for patience.
func (f *Fault) RateLimited() bool {
	const overloaded = 529
	return f.Status == http.StatusTooManyRequests || f.Status == overloaded
}
