package result

// Position is a span on one line of a user's file. Columns count graphemes from 1.
type Position struct {
	File      string `json:"file,omitempty"`
	Line      int    `json:"line,omitempty"`
	Column    int    `json:"column,omitempty"`
	EndColumn int    `json:"end_column,omitempty"` // exclusive
	Source    string `json:"source,omitempty"`     // the whole line
}

// Diagnostic is a fault in a spec or on the command line, or a warning about one.
type Diagnostic struct {
	Message string `json:"message"`
	Hint    string `json:"hint,omitempty"`
	Warning bool   `json:"warning,omitempty"`
	Position
	Related []Position `json:"related,omitempty"` // use lines, an earlier declaration, the steps of a cycle
}

// Failure is one check that did not hold.
type Failure struct {
	Check   string `json:"check"` // the attribute: status, json, assert, save_as…
	Message string `json:"message"`
	Position
	Operands []Operand `json:"operands,omitempty"`
	Diff     string    `json:"diff,omitempty"` // lines start with "-" (expected), "+" (actual), " " or "@"
	Hint     string    `json:"hint,omitempty"`
}

// Operand is a part of a failed check and its value, as JSON text.
type Operand struct {
	Source string `json:"source"`
	Value  string `json:"value"`
}

// Evidence is titled text that explains a result: a request, a reply, a log, a transcript.
type Evidence struct {
	Title string `json:"title"`
	Text  string `json:"text"`
	Tail  bool   `json:"tail,omitempty"` // the end matters most, as in a log
}
