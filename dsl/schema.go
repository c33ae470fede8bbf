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
	constraint  // a Terraform type
	shellLines  // a list of Shell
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

	apart     bool // evaluated on its own, not with its block
	keyed     bool // its entries are evaluated one by one
	isCheck   bool // of type Any, but a saved null must not remove it
	keepsNull bool // null is a value, not absence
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

	open bool // any name is an attribute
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

func (s *Schema) attr(name string) *Attr {
	for i := range s.Attrs {
		if s.Attrs[i].Name == name {
			return &s.Attrs[i]
		}
	}
	return nil
}

func (s *Schema) block(name string) *Schema {
	for _, nested := range s.Blocks {
		if nested.Name == name {
			return nested
		}
	}
	return nil
}

func (s *Schema) names() []string {
	var names []string
	for _, attr := range s.Attrs {
		names = append(names, attr.Name)
	}
	for _, nested := range s.Blocks {
		names = append(names, nested.Name)
	}
	return names
}

// String describes the type for messages and the reference page.
func (t Type) String() string {
	return [...]string{
		Any: "any value", String: "a string", Bool: "true or false", Int: "a whole number", Float: "a number",
		Duration: "a duration", Strings: "a list of strings", Ints: "a whole number or a list of them",
		Object: "an object", TextMap: "a map of strings", Path: "a path", Paths: "a list of paths", URL: "a URL",
		Shell: "a shell line", Names: "a name or a list of names", expression: "a quoted expression",
		expressions: "a list of quoted expressions", sources: "a map of JSONPaths or expressions",
		targets: "a list of references or names", constraint: "a type", shellLines: "a list of shell lines",
	}[t]
}
