package symbols

import (
	"cmp"

	esbuild "github.com/evanw/esbuild/skilltest"
)

func (s *scope) expression(expression esbuild.Expr) *value {
	start := int(expression.Loc.Start)
	switch node := expression.Data.(type) {
	case *esbuild.EFunction:
		v := s.declaredFunction(&node.Fn, esbuild.Stmt{Loc: expression.Loc})
		v.function.declared = s.statement
		return v
	case *esbuild.EArrow:
		v := fromArrow(node, start)
		v.function.declared = s.statement
		return v
	case *esbuild.EClass:
		return s.class(&node.Class)
	case *esbuild.EAnnotation:
		return s.expression(node.Value)
	case *esbuild.EObject:
		return s.object(node)
	case *esbuild.EIdentifier:
		return s.variable(node.Ref)
	case *esbuild.EDot, *esbuild.EIndex:
		owner, name := s.memberOf(expression)
		return owner.member(name)
	case *esbuild.EBinary:
		return s.binary(node)
	case *esbuild.EIf:
		return cmp.Or(s.expression(node.Yes), s.expression(node.No))
	case *esbuild.EUnary: // as in !function () {}()
		s.expression(node.Value)
	case *esbuild.ECall:
		return s.call(node)
	case *esbuild.ENew:
		if class := s.expression(node.Target); class != nil {
			return &value{class: class}
		}
	}
	return nil
}

func (s *scope) variable(ref esbuild.Ref) *value {
	if v := s.variables[s.resolve(ref)]; v != nil {
		return v
	}
	switch s.nameOf(ref) {
	case "module":
		s.exports = true
		return s.module
	case "exports":
		s.exports = true
		return s.module.members.get("exports")
	}
	return nil
}

func (s *scope) memberOf(expression esbuild.Expr) (owner *value, name string) {
	switch node := expression.Data.(type) {
	case *esbuild.EDot:
		return s.expression(node.Target), node.Name
	case *esbuild.EIndex:
		if name, named := stringLiteral(node.Index); named {
			return s.expression(node.Target), name
		}
	}
	return nil, ""
}

func (s *scope) binary(node *esbuild.EBinary) *value {
	switch node.Op {
	case esbuild.Assign:
		v := s.expression(node.Right)
		if name, is := node.Left.Data.(*esbuild.EIdentifier); is {
			s.bind(name.Ref, v)
		} else if owner, name := s.memberOf(node.Left); owner != nil && v != nil {
			owner.members.set(name, v)
		}
		return v
	case esbuild.LogicalOr:
		if left := s.expression(node.Left); left != nil {
			return left
		}
		return s.expression(node.Right)
	case esbuild.Comma, esbuild.LogicalAnd:
		s.expression(node.Left)
		return s.expression(node.Right)
	}
	return nil
}

func (s *scope) call(node *esbuild.ECall) *value {
	target, written := node.Target, node.Args
	method, _ := target.Data.(*esbuild.EDot)
	if method != nil && method.Name == "call" && isFunctionLiteral(method.Target) && len(written) > 0 {
		target, written, method = method.Target, written[1:], nil
	}
	args := make([]*value, len(written))
	for i, arg := range written {
		args[i] = s.expression(arg)
	}
	if method != nil {
		return s.objectCall(method, written, args)
	}
	callee := s.expression(target)
	if callee == nil || callee.function == nil || !isFunctionLiteral(target) && !s.factories[callee.function] {
		return nil
	}
	for i, arg := range written {
		if isFunctionLiteral(arg) {
			s.factories[args[i].function] = true
		}
	}
	return s.enter(callee.function, args)
}

// enter follows a wrapper's body, the first time that it is called.
func (s *scope) enter(wrapper *function, args []*value) *value {
	if !wrapper.entered {
		wrapper.entered = true
		for i, parameter := range wrapper.args[:min(len(args), len(wrapper.args))] {
			if name, is := parameter.Binding.Data.(*esbuild.BIdentifier); is {
				s.bind(name.Ref, args[i])
			}
		}
		wrapper.returned = s.run(wrapper.statements...)
	}
	return wrapper.returned
}

// objectCall follows the functions of Object through which modules export.
func (s *scope) objectCall(method *esbuild.EDot, written []esbuild.Expr, args []*value) *value {
	owner, _ := method.Target.Data.(*esbuild.EIdentifier)
	if owner == nil || s.nameOf(owner.Ref) != "Object" || len(args) == 0 {
		return nil
	}
	switch target := args[0]; {
	case method.Name == "create":
		return &value{}
	case target == nil:
	case method.Name == "freeze", method.Name == "seal":
		return target
	case method.Name == "assign":
		for _, source := range args[1:] {
			target.members.copyFrom(source)
		}
		return target
	case method.Name == "defineProperty" && len(args) == 3:
		if name, named := stringLiteral(written[1]); named && args[2].member("value") != nil {
			target.members.set(name, args[2].member("value"))
		}
	}
	return nil
}
