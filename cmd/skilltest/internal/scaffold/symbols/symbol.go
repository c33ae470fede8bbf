// Package symbols finds the functions and methods of Python, JavaScript and
// TypeScript files, without running them.
package symbols

import (
	"fmt"

	"skilltest/matchers"
)

// Module is what one source file declares.
type Module struct {
	Path    string   `json:"-"` // absolute
	Symbols []Symbol `json:"symbols"`
	Fault   *Fault   `json:"fault"`
	// Imports are the dotted names that a Python file imports; a relative one starts with its dots.
	Imports []string `json:"imports"`
	// ESModule is set for JavaScript and TypeScript that has export statements.
	ESModule bool `json:"-"`
}

// Fault is why a file could not be read.
type Fault struct {
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
}

// At puts the fault in the form FILE:LINE: MESSAGE.
func (f *Fault) At(file string) string {
	if f.Line == 0 {
		return fmt.Sprintf("%s: %s", file, f.Message)
	}
	return fmt.Sprintf("%s:%d: %s", file, f.Line, f.Message)
}

// Kind says how a symbol is used.
type Kind string

// The kinds of symbol.
const (
	Function Kind = "function"
	Method   Kind = "method"   // called on an instance
	Static   Kind = "static"   // called on the class
	Property Kind = "property" // read from an instance
)

// Symbol is a function or a method.
type Symbol struct {
	Name          string     `json:"name"`
	QualifiedName string     `json:"qualified_name"`
	Arguments     []Argument `json:"arguments"` // without self, cls and this
	ReturnType    Text       `json:"return_type"`
	Class         Text       `json:"class"`
	Line          int        `json:"line"`
	Kind          Kind       `json:"kind"`
	Async         bool       `json:"async"`
	Use           `json:"use,omitzero"`
}

// Use is what a test must know to call a symbol.
type Use struct {
	// Access leads from the module to the symbol, and for an instance's, through its class.
	Access      []string   `json:"access"`
	Constructor []Argument `json:"constructor"`
	Generator   bool       `json:"generator"`
	Raises      string     `json:"raises"` // the first exception raised; one of the module's own starts with a dot
	Unexported  bool       `json:"-"`
	OnInstance  bool       `json:"-"` // the module exports an instance, so a test needs no new one
}

// Argument is one parameter.
type Argument struct {
	Name     string  `json:"name"`
	Type     Text    `json:"type"`
	Optional bool    `json:"optional"`
	Passing  Passing `json:"passing,omitempty"`
	// Inferred is the type of the default value, or the shape of a pattern.
	Inferred string `json:"inferred_type,omitempty"`
}

// Passing is how an argument must be given, where there is a rule.
type Passing string

// The ways of passing an argument.
const (
	ByPosition Passing = "position"
	ByKeyword  Passing = "keyword"
	Rest       Passing = "rest" // *args, **kwargs and ...rest
)

// Text is a string that is null in JSON when the source does not give it.
type Text string

// MarshalJSON implements json.Marshaler.
func (t Text) MarshalJSON() ([]byte, error) {
	if t == "" {
		return []byte("null"), nil
	}
	return []byte(matchers.JSON(string(t))), nil
}
