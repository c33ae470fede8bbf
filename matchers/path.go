package matchers

import (
	"context"
	"errors"
	"strconv"
	"sync"

	"github.com/PaesslerAG/gval"
	"github.com/PaesslerAG/jsonpath"
)

// path is a compiled JSONPath query (RFC 9535). PaesslerAG/jsonpath reads another dialect, so we
// parse the query and give the library only what it runs correctly. The rest it calls back for.
type path struct {
	keys   []any          // the leading steps that each select one value, as lookUp takes them
	search gval.Evaluable // what follows them; nil if nothing does
}

type segment struct {
	descendant bool
	selectors  []selector
}

// selector is a key (a string or json.Number), wildcard, slicer or filter.
type selector any

type wildcard struct{}

type slicer struct {
	from, to *int
	step     int
}

// pathLanguage adds one thing to the library's: `#3 @` calls the query's fourth hook on a node.
var pathLanguage = sync.OnceValue(func() gval.Language {
	return gval.NewLanguage(jsonpath.Language(), gval.PrefixExtension('#', parseHook))
})

type (
	hook     func(pathNode) any
	hooksKey struct{}
)

func parseHook(ctx context.Context, p *gval.Parser) (gval.Evaluable, error) {
	p.Scan()
	i, err := strconv.Atoi(p.TokenText())
	if err != nil {
		return nil, err
	}
	call := ctx.Value(hooksKey{}).([]hook)[i]
	current, err := p.ParseNextExpression(ctx)
	return func(ctx context.Context, root any) (any, error) {
		v, _ := current(ctx, root)
		return call(v.(pathNode)), nil
	}, err
}

func newPath(segments []segment) (*path, error) {
	p := &path{}
	for len(segments) > 0 && !segments[0].descendant && len(segments[0].selectors) == 1 && isKey(segments[0].selectors[0]) {
		p.keys, segments = append(p.keys, segments[0].selectors[0]), segments[1:]
	}
	if len(segments) == 0 {
		return p, nil
	}
	query, hooks := "$", []hook(nil)
	for _, s := range segments {
		if s.descendant { // the library's own .. costs the square of the depth for every node
			query, hooks = query+"("+hookCall(len(hooks))+")[*]", append(hooks, pathNode.containers)
		}
		text, call := s.translate(hookCall(len(hooks)))
		query, hooks = query+text, append(hooks, call)
	}
	var err error
	p.search, err = pathLanguage().NewEvaluableWithContext(context.WithValue(context.Background(), hooksKey{}, hooks), query)
	return p, err
}

func hookCall(i int) string { return "#" + strconv.Itoa(i) + " @" }

func isKey(s selector) bool { return kindOf(s) == stringKind || kindOf(s) == numberKind }

// translate writes a segment in the library's dialect, where callHook calls the returned hook.
func (s segment) translate(callHook string) (string, hook) {
	if len(s.selectors) == 1 {
		switch only := s.selectors[0].(type) {
		case wildcard:
			return "[*]", nil
		case filter:
			return "[?" + callHook + "]", func(n pathNode) any { return only(n.search, n.value) }
		case string:
			return "[" + strconv.Quote(only) + "]", nil
		}
	}
	// The library walks negative steps from the wrong end, takes a step of 0 for 1, finds null past
	// the end of a list, and cannot mix selectors.
	return "(" + callHook + ")[*]", func(n pathNode) any {
		var picked []any
		for _, each := range s.selectors {
			picked = n.pick(each, picked)
		}
		return picked
	}
}

func (p *path) singular() bool { return p.search == nil }

func selectPath(r *run, args []any) (any, error) { return args[1].(*path).apply(r, args[0]) }

// apply gives one value, or the list of matches. The keys before the first wildcard must exist, so
// that a misspelt one is not taken for an empty result.
func (p *path) apply(r *run, root any) (any, error) {
	v := root
	for i, key := range p.keys {
		part, found, err := lookUp(v, key)
		if !found {
			return nil, p.miss(i, v, err)
		}
		v = part
	}
	if p.singular() {
		return v, nil
	}
	s := &search{run: r, root: root}
	matches := s.all(p, v)
	return matches, s.err
}

func (p *path) miss(i int, v any, cause error) error {
	misfit, misfits := errors.AsType[*keyMisfit](cause)
	if cause != nil && !misfits {
		return cause
	}
	return &problem{absence: !misfits, words: func() (string, string) {
		subject := "$"
		for _, key := range p.keys[:i] {
			if name, ok := key.(string); ok {
				subject += keyStep(name)
			} else {
				subject += "[" + JSON(key) + "]"
			}
		}
		if misfits {
			return misfit.describe(subject)
		}
		return describeMiss(subject, v, p.keys[i])
	}}
}
