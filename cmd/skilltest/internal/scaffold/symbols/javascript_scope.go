package symbols

import esbuild "github.com/evanw/esbuild/skilltest"

// scope follows a file's declarations and assignments, to learn what it exports.
// It takes every branch, and enters only wrappers that are called on the spot,
// such as UMD's and a TypeScript namespace's.
type scope struct {
	tree      *esbuild.AST
	text      string
	variables map[esbuild.Ref]*value
	topLevel  []esbuild.Ref
	module    *value
	exports   bool               // the file mentions module or exports
	factories map[*function]bool // functions handed to a wrapper
	statement int                // where the current one begins
}

func evaluate(tree *esbuild.AST, text string) *scope {
	s := &scope{tree: tree, text: text, variables: map[esbuild.Ref]*value{}, module: &value{}, factories: map[*function]bool{}}
	s.module.members.set("exports", &value{})
	var statements []esbuild.Stmt
	for _, part := range tree.Parts {
		statements = append(statements, part.Stmts...)
	}
	s.run(statements...)
	return s
}

// resolve gives the one symbol that a name declared twice stands for.
func (s *scope) resolve(ref esbuild.Ref) esbuild.Ref {
	for {
		link := s.tree.Symbols[ref.InnerIndex].Link
		if int(link.InnerIndex) >= len(s.tree.Symbols) {
			return ref
		}
		ref = link
	}
}

func (s *scope) nameOf(ref esbuild.Ref) string { return s.tree.Symbols[ref.InnerIndex].OriginalName }

func (s *scope) bind(ref esbuild.Ref, v *value) {
	if v == nil {
		return
	}
	ref = s.resolve(ref)
	if member, isTop := s.tree.ModuleScope.Members[s.nameOf(ref)]; isTop && s.resolve(member.Ref) == ref && s.variables[ref] == nil {
		s.topLevel = append(s.topLevel, ref)
	}
	if v.name == "" {
		v.name = s.nameOf(ref)
	}
	s.variables[ref] = v
}

// run follows statements, and gives the value that they return.
func (s *scope) run(statements ...esbuild.Stmt) (returned *value) {
	for _, statement := range statements { // functions are hoisted
		if declaration, is := statement.Data.(*esbuild.SFunction); is {
			s.bind(declaration.Fn.Name.Ref, s.declaredFunction(&declaration.Fn, statement))
		}
	}
	for _, statement := range statements {
		s.statement = int(statement.Loc.Start)
		if v := s.follow(statement); v != nil {
			returned = v
		}
	}
	return returned
}

func (s *scope) declaredFunction(fn *esbuild.Fn, statement esbuild.Stmt) *value {
	v := fromFn(fn, int(statement.Loc.Start))
	if fn.Name != nil {
		v.name = s.nameOf(fn.Name.Ref)
	}
	return v
}

func (s *scope) follow(statement esbuild.Stmt) (returned *value) {
	switch node := statement.Data.(type) {
	case *esbuild.SClass:
		s.bind(node.Class.Name.Ref, s.class(&node.Class))
	case *esbuild.SLocal:
		for _, declaration := range node.Decls {
			v := s.expression(declaration.ValueOrNil)
			if name, is := declaration.Binding.Data.(*esbuild.BIdentifier); is {
				s.bind(name.Ref, v)
			}
		}
	case *esbuild.SExportDefault:
		s.variables[s.resolve(node.DefaultName.Ref)] = s.defaultExport(node.Value)
	case *esbuild.SExpr:
		s.expression(node.Value)
	case *esbuild.SReturn:
		return s.expression(node.ValueOrNil)
	case *esbuild.SBlock:
		return s.run(node.Stmts...)
	case *esbuild.SIf:
		return s.run(node.NoOrNil, node.Yes)
	case *esbuild.STry:
		return s.run(node.Block.Stmts...)
	}
	return nil
}

func (s *scope) defaultExport(statement esbuild.Stmt) *value {
	switch node := statement.Data.(type) {
	case *esbuild.SFunction:
		return s.declaredFunction(&node.Fn, statement)
	case *esbuild.SClass:
		return s.class(&node.Class)
	case *esbuild.SExpr:
		return s.expression(node.Value)
	}
	return nil
}
