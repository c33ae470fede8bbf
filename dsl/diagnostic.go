package dsl

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"skilltest/matchers"
)

// Diagnostic is one fault in a spec.
type Diagnostic struct {
	Span    Span
	Message string
	Hint    string
	Related []Span
	Cause   error // set where the run, not the spec, is at fault
	// LacksSavedKey is set where a saved map has no such key, as when one instance of a for_each saved nothing.
	LacksSavedKey bool
	// Instance is the for_each element that was being evaluated, if any.
	Instance *Each
}

func (d *Diagnostic) Error() string { return d.Message }

func (d *Diagnostic) Unwrap() error { return d.Cause }

// Fault starts a diagnostic.
func Fault(at Span, format string, args ...any) *Diagnostic {
	return &Diagnostic{Span: at, Message: fmt.Sprintf(format, args...)}
}

// Advise sets the hint.
func (d *Diagnostic) Advise(format string, args ...any) *Diagnostic {
	d.Hint = fmt.Sprintf(format, args...)
	return d
}

// Suggest sets the hint to the candidate nearest to name, if there is anything to say.
func (d *Diagnostic) Suggest(name string, candidates []string) *Diagnostic {
	d.Hint = cmp.Or(matchers.Suggest(name, candidates), d.Hint)
	return d
}

// See adds places that explain the fault.
func (d *Diagnostic) See(spans ...Span) *Diagnostic {
	d.Related = append(d.Related, spans...)
	return d
}

// faultFrom places an error that may not have a position yet.
func faultFrom(at Span, context string, err error) *Diagnostic {
	if placed, ok := errors.AsType[*Diagnostic](err); ok && placed.Span.File != nil {
		return placed
	} else if ok {
		return &Diagnostic{Span: at, Message: context + placed.Message, Hint: placed.Hint}
	}
	if syntax, ok := errors.AsType[*matchers.SyntaxError](err); ok {
		return &Diagnostic{Span: at, Message: context + syntax.Message, Hint: syntax.Hint}
	}
	return &Diagnostic{Span: at, Message: context + err.Error()}
}

// Diagnostics are all the faults found so far.
type Diagnostics []*Diagnostic

func (ds Diagnostics) Error() string {
	messages := make([]string, len(ds))
	for i, d := range ds {
		messages[i] = d.Message
	}
	return strings.Join(messages, "; ")
}

// Add appends a fault.
func (ds *Diagnostics) Add(d *Diagnostic) { *ds = append(*ds, d) }

// Tidy orders the faults by place and drops repeats: the same message at one
// place, and the other messages of a case's further instances.
func (ds Diagnostics) Tidy() Diagnostics {
	type key struct {
		at      Span
		message string
	}
	seen, firstInstance := map[key]bool{}, map[Span]*Each{}
	kept := slices.DeleteFunc(ds, func(d *Diagnostic) bool {
		first, placed := firstInstance[d.Span]
		if !placed {
			first, firstInstance[d.Span] = d.Instance, d.Instance
		}
		repeated := seen[key{at: d.Span, message: d.Message}] || first != d.Instance
		seen[key{at: d.Span, message: d.Message}] = true
		return repeated
	})
	name := func(d *Diagnostic) string {
		if d.Span.File == nil {
			return ""
		}
		return d.Span.File.Name
	}
	slices.SortStableFunc(kept, func(a, b *Diagnostic) int {
		return cmp.Or(cmp.Compare(name(a), name(b)), cmp.Compare(a.Span.Start, b.Span.Start))
	})
	return kept
}
