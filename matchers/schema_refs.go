package matchers

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// resource is a schema with a URL of its own: a document's root, or one with $id.
type resource struct {
	document *schemaDocument
	base     *url.URL
	root     place
	anchors  map[string]place
	dynamic  map[string]*rule // a nil rule is not compiled yet
}

func (c *schemaCompiler) newResource(document *schemaDocument, base *url.URL, p place) *resource {
	r := &resource{document: document, base: base, anchors: map[string]place{}, dynamic: map[string]*rule{}}
	p.resource = r
	r.root, document.resources[p.pointer], c.resources[base.String()] = p, r, r
	return r
}

// survey finds the $ids and anchors in a document, which a reference may name before they are reached.
func (c *schemaCompiler) survey(p place) {
	schema, ok := Open(p.value).(*Object)
	if !ok {
		return
	}
	p = c.identify(p, schema)
	for name, part := range p.children {
		switch name {
		case "properties", "patternProperties", "$defs", "definitions", "dependencies", "dependentSchemas", "allOf", "anyOf", "oneOf", "prefixItems", "items":
			if name != "items" || kindOf(canonical(part.value)) == listKind {
				for _, each := range part.children {
					c.survey(each)
				}
				continue
			}
			c.survey(part)
		case "additionalProperties", "additionalItems", "unevaluatedProperties", "unevaluatedItems", "propertyNames", "contains", "not", "if", "then", "else":
			c.survey(part)
		}
	}
}

// identify registers a schema's own names, and returns its place with the resource that it starts.
func (c *schemaCompiler) identify(p place, schema *Object) place {
	document := p.resource.document
	text := func(key string) string {
		v, _ := schema.Get(key)
		s, _ := v.(string)
		return s
	}
	id := text("$id")
	if document.draft == "draft-04" {
		id = text("id")
	}
	id, anchor, _ := strings.Cut(id, "#")
	overridden := strings.HasPrefix(document.draft, "draft-") && text("$ref") != "" && p.pointer != ""
	if base, err := p.resource.base.Parse(id); id != "" && err == nil && !overridden {
		r := c.newResource(document, base, p)
		if p.pointer == "" {
			c.resources[p.resource.base.String()] = r
		}
		p.resource = r
	}
	for _, name := range []string{anchor, text("$anchor"), text("$dynamicAnchor")} {
		if name != "" {
			p.resource.anchors[name] = p
		}
	}
	if name := text("$dynamicAnchor"); name != "" {
		p.resource.dynamic[name] = nil
	}
	if recursive, _ := schema.Get("$recursiveAnchor"); recursive == true {
		p.resource.anchors[""], p.resource.dynamic[""] = p, nil
	}
	return p
}

func (c *schemaCompiler) compileDynamicAnchors(r *resource) {
	for name, compiled := range r.dynamic {
		if compiled == nil {
			r.dynamic[name] = c.compile(r.anchors[name])
		}
	}
}

// resolve finds what a reference names, and also returns its fragment.
func (c *schemaCompiler) resolve(from *resource, reference string) (place, string, error) {
	location, fragment, _ := strings.Cut(reference, "#")
	if decoded, err := url.PathUnescape(fragment); err == nil {
		fragment = decoded
	}
	r := from
	if location != "" {
		target, err := from.base.Parse(location)
		if err != nil {
			return place{}, "", fmt.Errorf("%s is not a URL or a path", quote(location))
		}
		if r = c.resources[target.String()]; r == nil {
			if r, err = c.load(from.document, target); err != nil {
				return place{}, "", err
			}
		}
	}
	p, err := r.find(fragment)
	return p, fragment, err
}

func (r *resource) find(fragment string) (place, error) {
	if fragment != "" && fragment[0] != '/' {
		p, ok := r.anchors[fragment]
		if !ok {
			return p, fmt.Errorf("there is no anchor %s", quote(fragment))
		}
		return p, nil
	}
	p := r.root
	for _, token := range strings.Split(fragment, "/")[1:] {
		key := strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~")
		part, err := Member(p.value, key)
		if err != nil {
			return p, fmt.Errorf("nothing is at #%s: %w", fragment, err)
		}
		p = p.child(key, part)
		if inner := r.document.resources[p.pointer]; inner != nil {
			p.resource = inner
		}
	}
	return p, nil
}

func compileRef(k *keyword) check {
	reference, ok := k.value.(string)
	if !k.needs(ok, "a string") {
		return nil
	}
	target, anchor, err := k.resolve(k.resource, reference)
	if err != nil {
		k.refuse(k.place, err.Error(), "")
		return nil
	}
	if _, dynamic := target.resource.dynamic[anchor]; !dynamic || k.name == "$ref" {
		r := k.inPlace(target)
		k.rule.ref = r
		return func(v *validation, value any, seen evaluated) { v.apply(r, value, seen) }
	}
	nearest := k.compile(target)
	return func(v *validation, value any, seen evaluated) {
		r := nearest
		if i := slices.IndexFunc(v.scopes, func(scope *resource) bool { return scope.dynamic[anchor] != nil }); i >= 0 {
			r = v.scopes[i].dynamic[anchor]
		}
		v.apply(r, value, seen)
	}
}
