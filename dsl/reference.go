package dsl

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
)

// The names with which a reference may start.
const (
	rootVar     = "var"
	rootLocal   = "local"
	rootSaved   = "saved"
	rootEach    = "each"
	rootSkill   = "skill"
	rootPath    = "path"
	rootTmp     = "tmp"
	rootSelf    = "self"
	rootService = ServiceKind
)

func roots() []string {
	return []string{rootVar, rootLocal, rootSaved, rootEach, rootSkill, rootPath, rootTmp, rootSelf, rootService}
}

// rootParts lists the parts of a root that has a fixed set of them.
func rootParts(root string) []string {
	switch root {
	case rootEach:
		return []string{"key", "value"}
	case rootSkill:
		return []string{"name", "dir", "description", "frontmatter", "body"}
	case rootPath:
		return []string{"dir"}
	case rootSelf:
		return []string{"url", "port"}
	}
	return nil
}

// ref is the first two steps of a reference, such as saved.id.
type ref struct {
	root, name string
	span       Span
	soft       bool // inside try() or can()
	verbatim   bool // inside raw() or urlencode(), in a native term
}

type reference struct{ ref }

func (r *reference) eval(f *frame) (any, error) { return f.resolve(r.ref) }

// Target is a case, suite or service as depends_on names it.
type Target struct {
	Kind  string   // "case", "suite" or "service"; empty for a name in quotes
	Parts []string // names and for_each keys
}

func (t Target) String() string {
	return strings.TrimPrefix(t.Kind+"."+strings.Join(t.Parts, "."), ".")
}

func (l *lowering) lowerReference(path hcl.Traversal) term {
	root, at := path.RootName(), l.file.span(path.SourceRange())
	switch {
	case l.attr.Type == targets && slices.Contains([]string{"case", "suite", "use", ServiceKind}, root):
		return steps(constant{Target{Kind: strings.Replace(root, "use", "suite", 1)}}, path[1:], at)
	case l.attr.Type == Names && root == l.attr.Refers && len(path) == 2:
		return constant{stepKey(path[1])}
	}
	head, ok := l.noteReference(path, l.inTry)
	if !ok {
		return invalid{}
	}
	if head.name == "" {
		return steps(&reference{head}, path[1:], at)
	}
	return steps(&reference{head}, path[2:], at)
}

// noteReference checks what can be checked without a scope, and records the reference.
func (l *lowering) noteReference(path hcl.Traversal, soft bool) (ref, bool) {
	head := ref{root: path.RootName(), span: l.file.span(path.SourceRange()), soft: soft}
	if len(path) > 1 && head.root != rootTmp {
		head.name, _ = scalarText(stepKey(path[1]))
	}
	fault := head.malformed()
	if !slices.Contains(roots(), head.root) {
		fault = l.unknownRoot(head)
	} else if head.root == rootService && len(path) > 2 {
		if part, _ := scalarText(stepKey(path[2])); !slices.Contains(rootParts(rootSelf), part) {
			fault = Fault(head.span, "a service has no %q", part).Suggest(part, rootParts(rootSelf))
		}
	}
	if fault != nil {
		l.faults.Add(fault)
		return head, false
	}
	l.refs = append(l.refs, head)
	return head, true
}

func (r ref) malformed() *Diagnostic {
	parts := rootParts(r.root)
	switch {
	case r.root == rootTmp:
	case r.name == "" && r.root == rootSaved:
		return Fault(r.span, "the name of a saved value must be written out").
			Advise("Write saved.NAME, so that the dependency is known before the run.")
	case r.name == "" && r.root != rootSkill && r.root != rootEach:
		return Fault(r.span, "%s needs a name after it", r.root).Advise("Write %s.NAME.", r.root)
	case r.name != "" && parts != nil && !slices.Contains(parts, r.name):
		return Fault(r.span, "%s has no %q", r.root, r.name).Suggest(r.name, parts)
	}
	return nil
}

func (l *lowering) unknownRoot(r ref) *Diagnostic {
	fault := Fault(r.span, "unknown name %q", r.root)
	interpolated := strings.HasSuffix(l.file.text[:r.span.Start], "${")
	switch {
	case interpolated && r.name == "" && r.root == strings.ToUpper(r.root):
		return fault.Advise(`To leave it to the shell, write $${%s}. To read the environment here, write ${env("%s")}.`, r.root, r.root)
	case l.attr.Type == expression || l.attr.Type == expressions || l.attr.Type == sources:
		return fault.Advise(`Expressions are written in quotes, as in "json.id == 1".`)
	case r.root == "case" || r.root == "suite":
		return fault.Advise("A case hands values on with save_as; read them as saved.NAME.")
	case r.root == "env":
		return fault.Advise(`Write env("%s").`, r.name)
	case r.name == "":
		return fault.Advise("Put text in quotes, or write var.%s, local.%s or saved.%s.", r.root, r.root, r.root)
	}
	return fault.Advise("A reference starts with %s.", joinNames(roots())).Suggest(r.root, roots())
}

func steps(from term, path hcl.Traversal, at Span) term {
	for _, step := range path {
		from = &member{from, constant{stepKey(step)}, at}
	}
	return from
}

func stepKey(step hcl.Traverser) any {
	if index, ok := step.(hcl.TraverseIndex); ok {
		key, _ := fromCty(index.Key, &spellings{}) // a key too large to print matches nothing
		return key
	}
	attr, _ := step.(hcl.TraverseAttr)
	return attr.Name
}

func joinNames(names []string) string { return strings.Join(names, ", ") }
