package dsl

import (
	"slices"
)

// raw evaluates a formula of an attribute, with its saved parts still marked. It reports a fault as unknown.
func (e *Evaluator) raw(in layer, skill *knownSkill, attr *Attr, written *formula) any {
	if value, isConstant := written.term.(constant); isConstant {
		return value.value
	}
	if e.Live == nil && !e.vet(in.scope, attr, written) || e.NamesOnly && !attr.Static && attr.Type != expression {
		return unknown{}
	}
	f := e.frame(in.scope)
	f.skill, f.inURL = skill, attr.Type == URL
	if in.forRun {
		f.draw.formula = written
	}
	e.placeholders = attr.isExpression()
	value, err := written.term.eval(&f)
	e.placeholders = false
	if err != nil {
		e.Faults.Add(faultFrom(written.span, "", err))
		return unknown{}
	}
	return value
}

func (a *Attr) isExpression() bool {
	return a.Type == expression || a.Type == expressions || a.Type == sources
}

// vet checks a formula's names before the run, and that it reads nothing that its attribute may not.
func (e *Evaluator) vet(scope *Scope, attr *Attr, written *formula) bool {
	if !attr.Static && !attr.isExpression() && attr.Type != Shell && attr.Type != shellLines {
		return e.note(written.refs, scope)
	}
	own := Evaluator{spec: e.spec, Self: e.Self}
	own.note(written.refs, scope)
	switch readsSaved := len(own.Reads.Saved) > 0; {
	case len(own.Faults) > 0:
		e.Faults = append(e.Faults, own.Faults...)
	case readsSaved && attr.isExpression():
		e.Faults.Add(Fault(written.span, "a saved value cannot be interpolated into an expression").
			Advise("The expression can read it as data: write saved.%s inside the quotes, without ${…}.", own.Reads.Saved[0].Name))
	case own.Reads.Any() && attr.Static && attr.Type != sources:
		e.Faults.Add(Fault(written.span, "%s must be known before the run", attr.Name).Advise("It cannot read saved values, services or tmp."))
	case readsSaved:
		e.Faults.Add(Fault(written.span, "a saved value cannot be interpolated into a shell line").
			Advise(`Pass it as data: set env = { VALUE = saved.%s }, and write "$VALUE" in the line.`, own.Reads.Saved[0].Name))
	default:
		return e.note(written.refs, scope)
	}
	return false
}

// finish turns a raw value into the attribute's Go value: nil if it is absent, or unknown.
func (e *Evaluator) finish(attribute *Attribute, value any) any {
	if attribute.Attr.Type == URL {
		value = asURL(value)
	}
	var walk flattening
	flat, err := walk.flatten(value)
	switch {
	case err != nil:
		e.Faults.Add(faultFrom(attribute.span, attribute.Attr.Name+": ", err))
		return unknown{}
	case walk.hasUnknown:
		return unknown{}
	case flat == nil && walk.hasSaved && (attribute.Attr.Type != Any || attribute.Attr.isCheck):
		// Taking it for "not given" would silently drop a check.
		e.Faults.Add(Fault(attribute.span, "%s: the saved value is null", attribute.Attr.Name).Advise("Use coalesce() to give it another value."))
		return unknown{}
	case flat == nil:
		return nil
	}
	return e.spec.convert(attribute, flat, &e.Faults)
}

func asURL(value any) any {
	var text splice
	if _, isText := value.(string); isText || !text.add(value) {
		return value
	}
	return text.join(true)
}

func (e *Evaluator) attribute(in layer, skill *knownSkill, attribute *Attribute) any {
	if attribute.fixed != nil {
		return attribute.fixed
	}
	return e.finish(attribute, e.raw(in, skill, attribute.Attr, &attribute.formula))
}

// Expressions evaluates when or save_as. The attribute may be nil.
func (e *Evaluator) Expressions(scope *Scope, attribute *Attribute) []Expression {
	if attribute == nil {
		return nil
	}
	compiled, _ := e.attribute(layer{scope: scope}, scope.skill, attribute).([]Expression)
	return compiled
}

// Static evaluates an attribute that must be known before the run. The attribute may be nil.
func (e *Evaluator) Static(scope *Scope, attribute *Attribute) (value any, known bool) {
	if attribute == nil {
		return nil, true
	}
	value = e.attribute(layer{scope: scope}, scope.skill, attribute)
	return value, value != unknown{}
}

// checkNames refuses a name, such as a host's, that no visible block has.
func (e *Evaluator) checkNames(scope *Scope, attribute *Attribute, names []string) {
	kind := attribute.Attr.Refers
	for i, label := range names {
		if resource := scope.Resource(kind, label); resource != nil {
			for _, service := range resource.Services {
				e.Reads.AddService(service)
			}
			e.Reads.Tmp = e.Reads.Tmp || resource.ReadsTmp
		} else if !slices.Contains(attribute.Attr.Choices, label) {
			fault := unknownResource(scope, kind, label, attribute.Element(i))
			e.Faults.Add(fault.Suggest(label, append(scope.ResourceNames(kind), attribute.Attr.Choices...)))
		}
	}
}
