package matchers

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/compiler"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"
)

// Expr is a compiled expression. It is safe for concurrent use.
type Expr struct {
	source   string
	root     ast.Node // as written; nil for a bare JSONPath
	program  *vm.Program
	reads    []Read
	searches bool // null or an empty list means that nothing matched
}

// Read is a use of a name from the environment.
type Read struct {
	Name     string
	Member   string // x, in saved.x, saved['x'] and rate('x')
	Dynamic  bool   // the member is computed, or the name is used whole
	Optional bool   // the member may be absent
	Offset   int    // of the name, in bytes
}

// String returns the source.
func (e *Expr) String() string { return e.source }

// Reads lists the uses of names, in written order. The caller must not change it.
func (e *Expr) Reads() []Read { return e.reads }

// Check returns nil only if the expression is exactly true.
func (e *Expr) Check(env Members) *Mismatch {
	v, err := newRun(e, env).result()
	if err == nil && v == true {
		return nil
	}
	return e.explain(env, v, err)
}

// Value evaluates the expression. The result may be lazy.
func (e *Expr) Value(env Members) (any, *Mismatch) {
	r := newRun(e, env)
	v, err := r.result()
	if err == nil {
		err = r.weigh(v)
	}
	if err == nil && e.searches && isNothing(v) {
		err = errors.New(e.source + " matches nothing")
	}
	if err != nil {
		return nil, e.explain(env, nil, err)
	}
	switch v.(type) {
	case time.Time, time.Duration:
		v = Open(v)
	}
	return v, nil
}

func isNothing(v any) bool {
	items, isList := v.([]any)
	return v == nil || isList && len(items) == 0
}

func (c *Compiler) compileExpr(source string) (*Expr, error) {
	root, err := parse(source)
	if err != nil {
		return nil, err
	}
	w := newRewriter(c, source)
	return w.finish(root, w.conjunct(root))
}

func (c *Compiler) compileSource(source string) (*Expr, error) {
	if text := strings.TrimSpace(source); strings.HasPrefix(text, "$") {
		return c.compilePathSource(source, text)
	}
	shared, err := c.Expr(source)
	if err != nil {
		return nil, err
	}
	e := *shared
	name, args := calledName(e.root)
	e.searches = strings.HasPrefix(name, "find")
	if literal, ok := lastOf(args).(*ast.StringNode); ok && name == "jsonpath" {
		p, err := c.path(literal.Value)
		e.searches = err == nil && !p.singular()
	}
	return &e, nil
}

func (c *Compiler) compilePathSource(source, text string) (*Expr, error) {
	p, err := c.path(text)
	if refusal, ok := errors.AsType[*SyntaxError](err); ok {
		return nil, &SyntaxError{refusal.Message, refusal.Hint, refusal.Offset + strings.Index(source, "$")}
	}
	w := newRewriter(c, source)
	w.reads = []Read{{Name: "json", Dynamic: true}}
	e, err := w.finish(nil, w.call(site{perform: func(r *run, _ []any) (any, error) {
		document, err := r.name("json")
		if err != nil {
			return nil, err
		}
		return p.apply(r, document)
	}}))
	if err == nil {
		e.searches = !p.singular()
	}
	return e, err
}

// finish hands the rewritten tree to expr's compiler.
func (w *rewriter) finish(root, rewritten ast.Node) (*Expr, error) {
	if w.err != nil {
		return nil, w.err
	}
	program, err := compiler.Compile(&parser.Tree{Node: rewritten}, &conf.Config{Functions: w.sites, ShortCircuit: true})
	if err != nil {
		message, _, _ := strings.Cut(err.Error(), "\n") // a stack trace follows
		return nil, &SyntaxError{Message: message, Offset: -1}
	}
	slices.SortStableFunc(w.reads, func(a, b Read) int { return a.Offset - b.Offset })
	return &Expr{source: w.source, root: root, program: program, reads: slices.Compact(w.reads)}, nil
}

func lastOf[T any](items []T) (last T) {
	if len(items) > 0 {
		last = items[len(items)-1]
	}
	return last
}
