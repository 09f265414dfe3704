package trace

import (
	"cmp"

	"github.com/annals-archive/annals/generator/internal/input/program/script/syntax"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// statement evaluates the nodes that are there for their effects.
func (e *evaluator) statement(n *syntax.Node, s *scope) *Value {
	switch n.Kind {
	case syntax.Assign:
		return e.assignment(n, s)
	case syntax.Delete:
		if object, key := e.target(n.X, s); key != nil && key.Exact {
			e.remove(object, key.Text)
		}
	case syntax.Return:
		result := e.eval(n.X, s)
		e.results = join(e.results, result)
	case syntax.Block:
		inner, last := e.newScope(s), foreign
		inner.isBlock = true
		for _, statement := range n.List {
			last = e.eval(statement, inner)
		}
		return last
	case syntax.Branch:
		e.inBranch(func() { e.evalAll(n.List, s) })
	case syntax.Namespace:
		inner := e.newScope(s)
		e.evalAll(n.List, inner)
		return &Value{Kind: moduleKind, scope: inner}
	case syntax.Star:
		if module := e.eval(n.X, s); len(s.stars) < maxItems {
			s.stars = append(s.stars, module)
		}
	default:
		if n.Has(syntax.IfHas) && e.surelyHas(n.List[0], s) {
			e.evalAll(n.List[1].List, s)
			break
		}
		e.eval(n.X, s)
		for _, operand := range n.List {
			e.test(operand, s)
		}
	}
	return foreign
}

func (e *evaluator) assignment(n *syntax.Node, s *scope) *Value {
	var v, declared *Value
	if n.Type != nil {
		declared = e.typed(n.Type, s)
	}
	if n.Y != nil {
		v = e.eval(n.Y, s)
		if declared != nil {
			v = e.declare(v, declared, s.place(n))
		}
	}
	if n.X.Kind != syntax.Name {
		e.bind(n.X, cmp.Or(v, cmp.Or(declared, lost)), n.Flags, s)
		return cmp.Or(v, foreign)
	}
	slot := s.variable(n.X.Text, n.Flags)
	if declared != nil && !declared.isVague() {
		slot.typed = declared
	}
	if v != nil {
		e.set(slot, v)
	}
	return cmp.Or(v, foreign)
}

// bind gives a value to the target of an assignment.
func (e *evaluator) bind(target *syntax.Node, v *Value, flags syntax.Flags, s *scope) {
	e.fuel--
	switch target.Kind {
	case syntax.Name:
		e.set(s.variable(target.Text, flags), v)
	case syntax.Assign:
		e.bind(target.X, e.withDefault(v, target.Y, s), flags, s)
	case syntax.List:
		e.bindItems(target, v, flags, s)
	case syntax.Object:
		e.bindFields(target, v, flags, s)
	default:
		if object, key := e.target(target, s); key != nil {
			e.store(object, key, v, s.place(target))
		}
	}
}

// target returns the object and the key that a node names. The key is nil for any other node.
func (e *evaluator) target(n *syntax.Node, s *scope) (object, key *Value) {
	switch n.Kind {
	case syntax.Member:
		return e.eval(n.X, s), &Value{Kind: String, Exact: true, Text: n.Text}
	case syntax.Index:
		return e.eval(n.X, s), e.eval(n.Y, s)
	}
	return e.eval(n, s), nil
}

// withDefault returns v, or the default in its place wherever v may be missing.
func (e *evaluator) withDefault(v *Value, fallback *syntax.Node, s *scope) *Value {
	if fallback == nil || !v.mayBe(Null, Lost, Foreign) {
		return v
	}
	return join(e.withoutNull(v), e.eval(fallback, s))
}

func (e *evaluator) bindItems(pattern *syntax.Node, v *Value, flags syntax.Flags, s *scope) {
	at, afterRest := s.place(pattern), false
	for i, target := range pattern.List {
		switch {
		case target.Kind == syntax.Spread:
			afterRest = true
			e.bind(target.X, listOf(e.item(v, at)), flags, s)
		case afterRest:
			e.bind(target, e.item(v, at), flags, s)
		default:
			e.bind(target, e.index(v, position(i), at), flags, s)
		}
	}
}

func (e *evaluator) bindFields(pattern *syntax.Node, v *Value, flags syntax.Flags, s *scope) {
	for i, field := range pattern.List {
		switch field.Kind {
		case syntax.Field:
			e.bind(field.X, e.index(v, e.key(field, s), s.place(field)), flags, s)
		case syntax.Spread:
			rest := e.merged(v)
			for _, taken := range pattern.List[:min(i, maxItems)] {
				delete(rest.Fields, taken.Text)
			}
			e.bind(field.X, rest, flags, s)
		}
	}
}

// key returns the key of a Field.
func (e *evaluator) key(field *syntax.Node, s *scope) *Value {
	if field.Y != nil {
		return e.eval(field.Y, s)
	}
	return &Value{Kind: String, Origin: usage.Plain, Exact: true, Text: field.Text}
}
