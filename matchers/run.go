package matchers

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/vm"
)

// The work of one evaluation is counted in steps, so that a limit gives the same verdict on every
// machine. A step is an operation, a list element, or this many bytes.
const (
	maxSteps         = 20_000_000
	bytesReadPerStep = 64
	bytesMadePerStep = 8
)

var (
	errTooCostly = overLimit("the check is over the limit of %d million steps", maxSteps/1_000_000)
	errTooDeep   = overLimit("the value is over the limit of %d levels", maxDepth)
)

// overLimit says that nothing could be judged, which is not a failure of the subject.
func overLimit(format string, limit int) error { return Unavailable(fmt.Sprintf(format, limit)) }

// fatal is a failure that try() does not catch.
type fatal struct{ error }

func (f fatal) Unwrap() error { return f.error }

func isFatal(err error) bool {
	_, unavailable := errors.AsType[Unavailable](err)
	_, marked := errors.AsType[fatal](err)
	return unavailable || marked
}

// problem is a failure whose words are found only if someone asks, since try() and ?? never do.
type problem struct {
	absence bool // nothing was there, which ?. and ?? allow
	words   func() (message, hint string)
}

func (p *problem) Error() string {
	message, _ := p.words()
	return message
}

func absent(message string) error {
	return &problem{absence: true, words: func() (string, string) { return message, "" }}
}

func hinted(message, hint string) error {
	return &problem{words: func() (string, string) { return message, hint }}
}

// operation is what the VM calls in place of one of expr's own operators or builtins.
type operation func(r *run, args []any) (any, error)

// site is one use of an operation.
type site struct {
	perform operation
	shown   ast.Node // if set, the result is an operand worth showing, written as this node
	idle    any      // what the VM gets after a failure; of the type that it needs there
	lenient bool     // an absence becomes null
}

// run is the state of one evaluation. The VM cannot catch, so a failure is kept in err, and every
// later operation idles until try() clears it or the program ends.
type run struct {
	expr     *Expr
	env      Members
	err      error
	steps    int
	trace    *trace    // set only on the second run, which explains a failure
	computed *Compiler // for patterns and paths that are not literals
	stack    [6]any
}

func newRun(e *Expr, env Members) *run {
	if env == nil {
		env = &Object{}
	}
	return &run{expr: e, env: env}
}

func (r *run) result() (any, error) {
	machine := vm.VM{Stack: r.stack[:0], MemoryBudget: 2 * maxSteps}
	v, err := machine.Run(r.expr.program, r)
	if r.err != nil {
		return nil, r.err
	}
	return canonical(v), err
}

func (r *run) apply(s *site, args []any) (any, error) {
	if r.err != nil {
		return s.idle, nil //nolint:nilerr // the failure waits in r.err
	}
	for i, arg := range args {
		args[i] = canonical(arg) // the VM's own counts and indexes are ints
	}
	v, err := s.perform(r, args)
	if v = canonical(v); err == nil {
		err, _ = v.(error)
	}
	if p, ok := errors.AsType[*problem](err); ok && p.absence && s.lenient {
		v, err = nil, nil
	}
	if over := r.spend(1); over != nil {
		err = over
	}
	if r.err = err; err == nil {
		r.trace.note(s.shown, v)
		return v, nil
	}
	if isFatal(err) {
		return nil, err
	}
	return s.idle, nil
}

func (r *run) name(name string) (any, error) {
	v, ok := r.env.Get(name)
	if !ok {
		return nil, fatal{hinted("unknown name "+quote(name), Suggest(name, r.env.Keys()))}
	}
	v = canonical(v)
	if err, ok := v.(error); ok {
		return nil, err
	}
	return v, nil
}

func (r *run) compiler() *Compiler {
	if r.computed == nil {
		r.computed = &Compiler{}
	}
	return r.computed
}

func (r *run) spend(steps int) error {
	if r.steps += min(steps, maxSteps+1); r.steps > maxSteps {
		r.steps = maxSteps + 1
		return errTooCostly
	}
	return nil
}

// textLength is the number of bytes behind a string, a number or a lazy value.
func textLength(v any) int {
	switch x := v.(type) {
	case string:
		return len(x)
	case json.Number:
		return len(x)
	case interface{ span() int }:
		return x.span()
	}
	return 0
}

// weigh pays for a walk over whole values before it is made, and finds their unreadable parts.
// An expression can build a value that is exponentially larger than the memory that it takes.
func (r *run) weigh(values ...any) error { return r.weighAt(0, values) }

func (r *run) weighAt(depth int, values []any) error {
	if depth > maxDepth {
		return errTooDeep
	}
	for _, v := range values {
		var err error
		steps := 1 + min(depth, maxIndentDepth)/4
		switch x := canonical(v).(type) {
		case error:
			return x
		case string, json.Number, lazyList, lazyObject:
			steps += textLength(x) / (2 * bytesMadePerStep)
		case []any:
			err = r.weighAt(depth+1, x)
		case Members:
			err = r.weighAt(depth+1, open(x).(*Object).values)
		}
		if err == nil {
			err = r.spend(steps)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
