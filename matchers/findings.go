package matchers

import (
	"cmp"
	"fmt"
	"strings"
)

const (
	maxFindings      = 20
	maxNamedFindings = 3
)

// findings gathers what is wrong during a walk over a value. Nothing is put into words until it
// is known to be wrong, and only the first few are.
type findings struct {
	root  string
	trail []crumb
	list  []finding
	count int
	err   error
}

type crumb struct {
	key   string
	index int // -1 for a key
}

func keyCrumb(key string) crumb { return crumb{key, -1} }

type finding struct {
	path, problem, hint string
	lines               []string
}

func (f *findings) enterKey(key string) { f.trail = append(f.trail, keyCrumb(key)) }
func (f *findings) enterIndex(i int)    { f.trail = append(f.trail, crumb{index: i}) }
func (f *findings) leave()              { f.trail = f.trail[:len(f.trail)-1] }

func (f *findings) add(describe func() finding) {
	if f.count++; f.count > maxFindings {
		return
	}
	found := describe()
	found.path = f.root
	for _, c := range f.trail {
		if c.index < 0 {
			found.path += keyStep(c.key)
		} else {
			found.path += indexStep(c.index)
		}
	}
	f.list = append(f.list, found)
}

func (f *findings) unreadable(v any) bool {
	err, ok := v.(error)
	if ok && f.err == nil {
		f.err = err
	}
	return ok
}

// line shows a value with its key, by which a secret is recognised.
func (f *findings) line(mark string, v any) string {
	if at := lastOf(f.trail); at.index < 0 {
		return mark + " " + quote(at.key) + ": " + abridged(v)
	}
	return mark + " " + abridged(v)
}

func (f *findings) mismatch() *Mismatch {
	if f.err != nil {
		return &Mismatch{Message: f.err.Error(), Err: f.err}
	}
	if f.count == 0 {
		return nil
	}
	m := &Mismatch{}
	var named, lines []string
	for i, found := range f.list {
		headline := found.path + " " + found.problem
		if i < maxNamedFindings {
			named = append(named, headline)
		}
		m.Hint = cmp.Or(m.Hint, found.hint)
		lines = append(append(lines, "@ "+headline), found.lines...)
	}
	m.Message = strings.Join(named, "; ")
	if f.count > len(named) {
		m.Message += fmt.Sprintf("; and %d more", f.count-len(named))
	}
	if f.count > len(f.list) {
		lines = append(lines, fmt.Sprintf("@ and %d more", f.count-len(f.list)))
	}
	m.Diff = strings.Join(lines, "\n")
	return m
}
