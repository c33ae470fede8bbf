package matchers

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"sync"
	"unicode"
)

// Compiler compiles each distinct source once. The zero value is ready, and safe for concurrent
// use. Its errors are of type *SyntaxError.
type Compiler struct {
	exprs, sources cache[*Expr]
	paths          cache[*path]
	patterns       cache[*regexp.Regexp]
	schemas        cache[*Schema]
}

// cache makes callers wait only for the key that they ask for.
type cache[T any] struct{ entries sync.Map }

func (c *cache[T]) get(key string, compile func(string) (T, error)) (T, error) {
	entry, ok := c.entries.Load(key)
	if !ok {
		entry, _ = c.entries.LoadOrStore(key, sync.OnceValues(func() (T, error) { return compile(key) }))
	}
	return entry.(func() (T, error))()
}

// Expr compiles an expression.
func (c *Compiler) Expr(source string) (*Expr, error) { return c.exprs.get(source, c.compileExpr) }

// Source compiles the source of a saved value: a JSONPath on `json` if it starts with $, else an
// expression. Its Value fails where a search finds nothing.
func (c *Compiler) Source(source string) (*Expr, error) {
	return c.sources.get(source, c.compileSource)
}

// Pattern compiles a regular expression. It refuses those that are surely mistakes.
func (c *Compiler) Pattern(source string) (*regexp.Regexp, error) {
	return c.patterns.get(source, compilePattern)
}

func (c *Compiler) path(source string) (*path, error) { return c.paths.get(source, compilePath) }

const backtickHint = "In an expression, write a pattern between backticks. HCL's own quotes double each backslash: \"text matches `\\\\bword\\\\b`\"."

func compilePattern(source string) (*regexp.Regexp, error) {
	if source == "" {
		return nil, &SyntaxError{Message: "an empty pattern matches everything", Offset: -1}
	}
	// Quotes turn \b into a backspace, which no text contains, so `not matches` would always pass.
	for at, r := range source {
		if unicode.IsControl(r) && !strings.ContainsRune("\t\n\r", r) {
			return nil, &SyntaxError{Message: fmt.Sprintf("the pattern holds the control character %q", r), Hint: backtickHint, Offset: at}
		}
	}
	return compileRegexp(source)
}

func compileRegexp(source string) (*regexp.Regexp, error) {
	pattern, err := regexp.Compile(source)
	cause, failed := errors.AsType[*syntax.Error](err)
	if !failed {
		return pattern, err
	}
	refusal := &SyntaxError{Message: "invalid pattern: " + string(cause.Code), Offset: strings.Index(source, cause.Expr)}
	if strings.HasPrefix(cause.Expr, "(?") || cause.Code == syntax.ErrInvalidEscape {
		refusal.Hint = "Patterns use RE2 syntax, which has no lookaround and no back-references."
	}
	return nil, refusal
}
