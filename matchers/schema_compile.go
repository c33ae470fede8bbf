package matchers

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// place is a value in a schema's document.
type place struct {
	value    any
	pointer  string    // from the document's root
	resource *resource // the nearest one around it
}

func (p place) child(key string, value any) place {
	token := strings.ReplaceAll(strings.ReplaceAll(key, "~", "~0"), "/", "~1")
	return place{value, p.pointer + "/" + token, p.resource}
}

// children lists the parts of a list or object, each with its index or key.
func (p place) children(yield func(string, place) bool) {
	switch x := Open(p.value).(type) {
	case *Object:
		for key, part := range x.All {
			if !yield(key, p.child(key, part)) {
				return
			}
		}
	case []any:
		for i, item := range x {
			if key := strconv.Itoa(i); !yield(key, p.child(key, item)) {
				return
			}
		}
	}
}

// keyword is one being compiled.
type keyword struct {
	place
	name   string
	schema *Object // that holds it
	rule   *rule
	*schemaCompiler
}

type schemaCompiler struct {
	resources map[string]*resource // by URL
	rules     map[ruleKey]*rule
	keywords  map[string]func(*keyword) check
	err       *SyntaxError
}

type ruleKey struct {
	document *schemaDocument
	pointer  string
}

func compileSchema(schema any, dir string) (*Schema, error) {
	c := &schemaCompiler{resources: map[string]*resource{}, rules: map[ruleKey]*rule{}, keywords: keywords()}
	start, err := c.root(schema, dir)
	if err != nil {
		return nil, &SyntaxError{Message: err.Error(), Offset: -1}
	}
	root := c.compile(start)
	finished := map[*rule]bool{}
	for _, r := range c.rules {
		if c.err == nil && hasCycle(r, finished) {
			c.refuse(start, "its references go round in a circle without reaching into the value", "")
		}
	}
	if c.err != nil {
		return nil, c.err
	}
	return &Schema{root}, nil
}

func hasCycle(r *rule, finished map[*rule]bool) bool {
	if done, started := finished[r]; started {
		return !done
	}
	finished[r] = false
	finished[r] = !slices.ContainsFunc(r.inPlace, func(next *rule) bool { return hasCycle(next, finished) })
	return !finished[r]
}

func (c *schemaCompiler) refuse(p place, problem, hint string) {
	if c.err == nil {
		where := strings.TrimSuffix(" at "+p.resource.document.name+"#"+p.pointer, "#")
		c.err = &SyntaxError{Message: "invalid schema" + strings.TrimSuffix(where, " at ") + ": " + problem, Hint: hint, Offset: -1}
	}
}

func (c *schemaCompiler) compile(p place) *rule {
	key := ruleKey{p.resource.document, p.pointer}
	if r := c.rules[key]; r != nil {
		return r
	}
	if inner := p.resource.document.resources[p.pointer]; inner != nil {
		p.resource = inner
	}
	r := &rule{resource: p.resource}
	c.rules[key] = r
	switch x := Open(p.value).(type) {
	case bool:
		if !x {
			r.checks = []check{forbid}
		}
	case *Object:
		c.compileKeywords(p, x, r)
	default:
		c.refuse(p, "a schema is an object or a boolean, not "+kindOf(x).withArticle(), `A type is written as {"type": "string"}.`)
	}
	c.compileDynamicAnchors(p.resource)
	return r
}

func forbid(v *validation, value any, _ evaluated) {
	v.reject(func() finding { return finding{problem: "is not allowed", lines: []string{v.line("+", value)}} })
}

func (c *schemaCompiler) compileKeywords(p place, schema *Object, r *rule) {
	var last []check // the unevaluated keywords need the marks of all others
	for name, value := range schema.All {
		compile, known := c.keywords[name]
		if !known && !isAnnotation(name, p.resource.document) {
			c.refuse(p, "unknown keyword "+quote(name), keywordHint(name))
		}
		if compile == nil || c.err != nil {
			continue
		}
		switch compiled := compile(&keyword{p.child(name, Open(value)), name, schema, r, c}); {
		case compiled == nil:
		case strings.HasPrefix(name, "unevaluated"):
			last, r.tracks = append(last, compiled), true
		default:
			r.checks = append(r.checks, compiled)
		}
	}
	r.checks = append(r.checks, last...)
}

// isAnnotation knows the words that say nothing about a value: the standard's, OpenAPI's, and
// those of common editors. Any other unknown word may be a misspelt rule.
func isAnnotation(name string, document *schemaDocument) bool {
	return strings.HasPrefix(name, "x-") || name == "id" && document.draft == "draft-04" || slices.Contains(annotations(), name)
}

func annotations() []string {
	return []string{"$id", "$anchor", "$dynamicAnchor", "$recursiveAnchor", "$comment", "$vocabulary",
		"title", "description", "default", "examples", "deprecated", "readOnly", "writeOnly",
		"contentEncoding", "contentMediaType", "contentSchema",
		"nullable", "discriminator", "example", "externalDocs", "xml",
		"markdownDescription", "enumDescriptions", "markdownEnumDescriptions", "enumNames", "deprecationMessage", "errorMessage", "defaultSnippets"}
}

func keywordHint(name string) string {
	if nearest := Nearest(name, append(slices.Sorted(maps.Keys(keywords())), annotations()...)); nearest != "" && name != "id" {
		return Suggest(name, []string{nearest})
	}
	return `The keys of the value go under "properties". A keyword of your own must start with "x-".`
}

// needs refuses the keyword's value unless ok.
func (k *keyword) needs(ok bool, what string) bool {
	if !ok {
		k.refuse(k.place, quote(k.name)+" must be "+what, "")
	}
	return ok
}

// sibling returns another keyword of the same schema, or nil.
func (k *keyword) sibling(name string) *keyword {
	value, ok := k.schema.Get(name)
	if !ok {
		return nil
	}
	parent := place{pointer: k.pointer[:strings.LastIndexByte(k.pointer, '/')], resource: k.resource}
	return &keyword{parent.child(name, Open(value)), name, k.schema, k.rule, k.schemaCompiler}
}

// siblingValue returns nil where there is no such keyword.
func (k *keyword) siblingValue(name string) any {
	value, _ := k.schema.Get(name)
	return Open(value)
}

// inPlace compiles a schema that applies to the same value.
func (k *keyword) inPlace(p place) *rule {
	r := k.compile(p)
	k.rule.inPlace = append(k.rule.inPlace, r)
	return r
}

func (k *keyword) count() int {
	n, err := toWhole(nil, k.value)
	count, _ := n.(int)
	k.needs(err == nil && count >= 0, "a whole number, 0 or more")
	return count
}

func (k *keyword) names(value any) []string {
	items, isList := Open(value).([]any)
	names := make([]string, len(items))
	for i, item := range items {
		name, isName := item.(string)
		names[i], isList = name, isList && isName
	}
	k.needs(isList, "a list of strings")
	return names
}
