package runtime

import (
	"context"
	"time"

	"skilltest/dsl"
	"skilltest/dsl/skill"
	"skilltest/matchers"
	"skilltest/runtime/result"
)

// Action is one kind of thing that a case can do. Run is called from many
// goroutines. An action that holds connections or processes also implements io.Closer.
type Action interface {
	Schema() *dsl.ActionSchema
	// Run makes one attempt or trial, and applies call.Timeout itself, so that
	// waiting for a turn does not count. An error means that the run broke, not
	// the subject; return Pending where there is nothing to judge. An Outcome
	// returned beside an error still gives its Evidence and Trial, and is closed.
	Run(ctx context.Context, call *Call) (*Outcome, error)
}

// Screener is an Action that can turn a case away before any service starts for it.
type Screener interface {
	// Screen sees only the arguments that are known before the run.
	Screen(call *Call) error
}

// Pending is the error of an action that has nothing to judge yet.
type Pending string

func (p Pending) Error() string { return string(p) }

// Call is what an action is given.
type Call struct {
	ID, Name string // the case's
	Args     *dsl.Args
	Expect   *dsl.Args // may be nil
	Timeout  time.Duration
	Session  *Session
	Skill    *skill.Skill // the nearest one, or nil
	SpecDir  string       // the folder of the spec, or of the outermost use
	Blocks   Resources

	Trial        int    // from 1
	Fresh        bool   // a retry or a confirming trial: it must not be reused
	WithoutSkill bool   // --ablate
	Trigger      string // "should" or "should_not" for a case made by a triggers block
	UsesService  bool
	ServicePorts []int // of those services, once they run
	UsesTmp      bool
	// Reads reports whether the case's expressions or captures read that value.
	Reads func(name string) bool
}

// Resources finds the top-level blocks that a case sees, such as host and mcp_server.
type Resources interface {
	// Names lists the blocks of a kind, nearest first.
	Names(kind string) []string
	// Peek gives a block with only the values known before the run, or nil.
	Peek(kind, name string) *dsl.Args
	// Get evaluates a block, and starts the services that it reads.
	Get(kind, name string) (*dsl.Args, error)
}

// Outcome is what an action observed. Every function in it may be nil.
type Outcome struct {
	Duration time.Duration
	Text     string
	// JSON gives the json value where that is not simply Text parsed.
	JSON func() (any, error)
	// Values holds the schema's Values, apart from files. One that is a
	// matchers.Unavailable makes the case that reads it an error.
	Values matchers.Members
	Files  Files

	// NoAnswer says why there is nothing to check, such as a refused connection. It fails the case.
	NoAnswer string
	// Unsuccessful says how the schema's Success value misses the action's idea
	// of success. It fails a case that does not check that value itself.
	Unsuccessful string

	// Check evaluates the action's own checks in Call.Expect.
	Check func() (Findings, error)
	// CostlyCheck runs only if every other check holds.
	CostlyCheck func(ctx context.Context) (Findings, error)
	// Evidence is called only for a case that did not pass, for a trial, or with -v.
	Evidence func() []result.Evidence
	// Trial is read after the checks. The runtime fills in Number and Status.
	Trial *result.Trial
	Close func()
}

// Findings are the checks that did not hold.
type Findings struct {
	Failures []result.Failure
	Veto     bool // fails the case whatever its other trials do
}

// Files are the files that an action left behind.
type Files interface {
	Exists(path string) (bool, error)
	Read(path string) (string, error)
	// List gives some of the paths, for hints.
	List() []string
}
