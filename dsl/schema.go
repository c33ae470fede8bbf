package dsl

import "time"

// Type says how an attribute's value is converted and checked.
type Type uint8

const (
	Any      Type = iota // any JSON value
	String               // numbers and booleans convert
	Bool                 // "true" and "false" convert
	Int                  // numeric strings convert
	Float                // numeric strings convert
	Duration             // "250ms", "2m"
	Strings              // a list of strings; a lone string is a list of one
	Ints                 // a list of whole numbers; a lone number is a list of one
	Object               // a JSON object
	TextMap              // an object whose values are strings or lists of strings
	Path                 // a string, made absolute from the file in which it is written
	Paths                // a list of paths
	URL                  // a string in which saved values are percent-encoded
	Shell                // a string in which saved values are refused
	Names                // blocks of the kind in Attr.Refers, as `kind.name` or "name"

	expression  // quoted expr-lang
	expressions // a list of them
	sources     // name → JSONPath or expression
	targets     // cases, suites and services, as references or names
	syntax      // read by the block's own decoder
)

// Attr describes one attribute. Its Doc is its line on the reference page.
type Attr struct {
	Name     string
	Type     Type
	Doc      string
	Required bool     // on the block itself or through defaults
	Choices  []string // the only strings allowed
	Refers   string   // the block kind, for Names
	FoldKeys bool     // keys merge with defaults in any letter case
	Static   bool     // must be known before the run
	// Check vets the converted value: before the run if it is known by then.
	Check func(value any) error
}

// Schema describes one kind of block. It drives decoding, hints and the reference page.
type Schema struct {
	Name     string
	Doc      string
	Labelled bool // takes one name, and may then repeat
	Attrs    []Attr
	Blocks   []*Schema
	// Exclusive lists sets of attribute or block names of which at most one may be given.
	Exclusive [][]string
	// NeedsOne lists names of which at least one must be given.
	NeedsOne []string
	// Check vets the block as a whole. Before the run, values that are not yet
	// known are given (Has) but not Known.
	Check func(args *Args) error
}

// ActionSchema describes an action block and what it adds to the language.
type ActionSchema struct {
	Schema
	Timeout time.Duration
	// Values are the names that expressions see beside text, json and duration_ms.
	Values []string
	// Success is the value that must show success unless the case checks it itself.
	Success string
	// Expect holds the action's own checks. The shared ones (status, exit_code,
	// headers, files) are offered to every action that has a value of that name.
	Expect Schema
	// Resources are the top-level blocks that the action reads, such as host.
	Resources []*Schema
	// Trials is set where outcomes vary, so that a case may take trials and min_pass.
	Trials bool
}
