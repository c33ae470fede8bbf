package dsl

import (
	"cmp"
	"errors"
	"os"

	"skilltest/matchers"
)

// Use finds the shared suite that a use block names, and makes the scope of one
// instance. It returns nil after a fault.
func (e *Evaluator) Use(user *Scope, use *Block, settings *Args) (*Block, *Scope) {
	shared, home := e.findShared(use, settings)
	if shared == nil {
		return nil, nil
	}
	scope := &Scope{declarations: home.declarations, skill: user.skill, defaults: user.defaults, user: user}
	e.spec.declare(scope, shared)
	given, complete := e.withEntries(user, use.Attribute("with"))
	var names []string
	for _, block := range shared.Blocks {
		if block.Kind() == "variable" {
			names = append(names, block.Label)
			e.bindArgument(scope, use, block, given, complete)
		}
	}
	for _, item := range given {
		if scope.bindings[name{rootVar, item.key}] == nil {
			e.Faults.Add(Fault(item.keySpan, "shared suite %q has no variable %q", shared.Label, item.key).
				Advise("It takes none.").Suggest(item.key, names).See(shared.Span))
		}
	}
	e.spec.settle(scope)
	return shared, scope
}

func (e *Evaluator) bindArgument(scope *Scope, use, variable *Block, given []entry, complete bool) {
	made := e.spec.newVariable(scope, variable)
	for _, item := range given {
		if item.key == variable.Label {
			made.formula, made.scope, made.site, made.at = item.formula, scope.user, scope, item.keySpan
		}
	}
	if made.term == nil {
		made.term = invalid{}
		if complete {
			e.Faults.Add(Fault(use.Span, "use %q gives no value for %q", use.Label, variable.Label).
				Advise("Add with = { %s = … }.", variable.Label).See(variable.Span))
		}
	}
	e.spec.bind(scope, made)
}

// withEntries splits `with` by variable, so that a case waits only for the saved values that it reads.
func (e *Evaluator) withEntries(user *Scope, with *Attribute) (entries []entry, complete bool) {
	switch {
	case with == nil:
		return nil, true
	case with.entries != nil:
		return with.entries, true
	}
	probe := e.spec.NewEvaluator(nil)
	value := probe.raw(layer{scope: user}, user.skill, with.Attr, &with.formula)
	object, isObject := value.(*matchers.Object)
	e.Faults = append(e.Faults, probe.Faults...)
	if !isObject && value != nil && (value != unknown{} || probe.Reads.Any()) {
		e.Faults.Add(Fault(with.span, "with must be an object whose keys are known before the run").Advise("Write with = { name = value }."))
	}
	for key, item := range object.All {
		part := formula{constant{item}, nil, with.span, false}
		if probe.Reads.Any() {
			part = formula{&member{with.term, constant{key}, with.span}, with.refs, with.span, with.impure}
		}
		entries = append(entries, entry{key, with.span, part})
	}
	return entries, isObject || value == nil
}

func (e *Evaluator) findShared(use *Block, settings *Args) (*Block, *Scope) {
	label := cmp.Or(settings.String("suite"), use.Label)
	home, where := use.Span.File, "this file or a "+ConfigName+" above it"
	if settings.Has("source") {
		if home = e.sourceFile(settings); home == nil {
			return nil, nil
		}
		where = home.Name
	}
	var names []string
	for file := home; file != nil; file = file.Parent {
		if file.Body == nil {
			return nil, nil // its own faults say why
		}
		for _, shared := range file.Scope.shared {
			if shared.Label == label {
				return shared, file.Scope
			}
			names = append(names, shared.Label)
		}
		if settings.Has("source") {
			break
		}
	}
	e.Faults.Add(Fault(settings.At("suite", -1), "no shared suite %q in %s", label, where).
		Advise(`Name its file with source = "…", and the suite with suite = "…".`).Suggest(label, names))
	return nil, nil
}

func (e *Evaluator) sourceFile(settings *Args) *File {
	if !settings.Known("source") {
		return nil
	}
	path := settings.String("source")
	if known := e.spec.byPath[path]; known != nil {
		return known
	}
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		err = errors.New("it is a folder, and source names a file")
	}
	if err != nil {
		e.Faults.Add(faultFrom(settings.At("source", -1), "", unreadable(e.spec.tree.display(path), path, withoutPath(err))))
		return nil
	}
	file := e.spec.add(path, true)
	e.spec.loadAdded()
	return file
}
