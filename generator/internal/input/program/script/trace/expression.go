package trace

import (
	"cmp"
	"slices"

	"github.com/annals-archive/annals/generator/internal/input/program/script/syntax"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

var scalarKinds = map[syntax.Kind]Kind{syntax.String: String, syntax.Number: Number, syntax.Boolean: Boolean}

// eval returns the value of an expression or a statement, which is never nil.
func (e *evaluator) eval(n *syntax.Node, s *scope) *Value {
	if n == nil {
		return null
	}
	e.fuel--
	switch n.Kind {
	case syntax.Null:
		return null
	case syntax.String, syntax.Number, syntax.Boolean:
		return &Value{Kind: scalarKinds[n.Kind], Origin: usage.Plain, Exact: true, Text: n.Text}
	case syntax.Template:
		e.evalAll(n.List, s)
		return someString
	case syntax.Name:
		return e.lookUp(n, s)
	case syntax.Import:
		return e.importModule(n, s)
	case syntax.Member:
		return e.evalMember(n, s)
	case syntax.Present:
		return e.present(e.eval(n.X, s))
	case syntax.Narrow:
		e.narrow(n, s)
		return someBoolean
	case syntax.Index:
		return e.index(e.eval(n.X, s), e.eval(n.Y, s), s.place(n))
	case syntax.Item:
		return e.item(e.eval(n.X, s), s.place(n))
	case syntax.Call:
		return e.annotate(e.evalCall(n, s), soleType(n.Type), s)
	case syntax.Cast:
		return e.annotate(e.withPresence(stored(e.eval(n.X, s)), wrapped, known), n.Type, s)
	case syntax.List:
		return e.list(n, s)
	case syntax.Object:
		return e.object(n, n.List, s)
	case syntax.Either:
		return e.either(n, s)
	case syntax.Sum:
		return e.sum(e.evalAll(n.List, s), s.place(n))
	case syntax.Function:
		return e.newFunction(n, s, nil)
	case syntax.Class:
		return e.newClass(n, s)
	case syntax.Alias:
		return e.newAlias(n, s)
	case syntax.Generic:
		return e.typed(n, s)
	}
	return e.statement(n, s)
}

func (e *evaluator) evalMember(n *syntax.Node, s *scope) *Value {
	if e.narrowed {
		if slot := s.find(dottedName(n)); slot != nil {
			return slot.read()
		}
	}
	holder := e.eval(n.X, s)
	e.dereference(holder, s.place(n))
	return e.member(holder, n.Text, s.place(n))
}

func (e *evaluator) evalAll(nodes []*syntax.Node, s *scope) []*Value {
	values := make([]*Value, len(nodes))
	for i, n := range nodes {
		values[i] = e.eval(n, s)
	}
	return values
}

func (e *evaluator) either(n *syntax.Node, s *scope) (all *Value) {
	e.test(n.X, s)
	for i, v := range e.evalAll(n.List, s) {
		if n.X == nil && i < len(n.List)-1 {
			v = e.withoutNull(e.present(v))
		}
		all = join(all, v)
	}
	return cmp.Or(all, foreign)
}

func (e *evaluator) list(n *syntax.Node, s *scope) *Value {
	list := tupleOf()
	list.Fresh = true
	for _, item := range n.List {
		if item.Kind == syntax.Spread {
			e.extend(list, e.eval(item.X, s), s.place(item))
		} else {
			list.add(e.eval(item, s))
		}
	}
	return list
}

// extend adds to a list the items of another value.
func (e *evaluator) extend(list, from *Value, at usage.Place) {
	items, exact := positions(from)
	if !exact {
		list.Exact = false
		for _, a := range from.Alternatives() {
			if a.Kind == List {
				items = append(items, a.Items...)
			} else if a.Kind != Null {
				items = append(items, e.item(a, at))
			}
		}
	}
	e.fuel -= len(items)
	for _, item := range items {
		list.add(item)
	}
}

// sum joins strings, lists or Python's dicts. One operand of a known kind tells which.
func (e *evaluator) sum(operands []*Value, at usage.Place) *Value {
	anyMayBe := func(kind Kind) bool {
		return slices.ContainsFunc(operands, func(v *Value) bool { return v.mayBe(kind) })
	}
	switch {
	case anyMayBe(List):
		list := listOf(nil)
		for _, operand := range operands {
			e.extend(list, operand, at)
		}
		return list
	case anyMayBe(String):
		return someString
	case anyMayBe(Object):
		return e.merged(operands...)
	case !slices.ContainsFunc(operands, func(v *Value) bool { return v.Kind != Number }):
		return someNumber
	}
	return foreign
}
