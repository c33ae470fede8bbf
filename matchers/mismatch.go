package matchers

// Mismatch explains a check that did not hold. Values appear whole or not at all, so that secrets
// in them can still be recognised and masked.
type Mismatch struct {
	Message  string
	Hint     string
	Diff     string // lines start with "-" (expected), "+" (actual), " " or "@"
	Operands []Operand
	Err      error // why the check could not be evaluated; nil if it was, and is false
	altered  []int // the operands that Conceal would hide
}

// Operand is a part of a check, and its value as JSON text.
type Operand struct{ Source, Value string }

// SyntaxError is an expression, path, pattern or schema that cannot be compiled.
type SyntaxError struct {
	Message string
	Hint    string
	Offset  int // in bytes into the source; -1 if unknown
}

func (e *SyntaxError) Error() string { return e.Message }
