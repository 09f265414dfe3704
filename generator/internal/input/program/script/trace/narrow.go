package trace

import (
	"github.com/annals-archive/annals/generator/internal/input/program/script/syntax"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// What a program's tests tell of a value holds from the test on, whichever way it goes. A compiler would refuse a use on the
// wrong side of it.

// narrow gives a value that could not be followed the class that it is tested for.
func (e *evaluator) narrow(n *syntax.Node, s *scope) {
	v, name := e.eval(n.X, s), dottedName(n.X)
	classes := e.typed(n.Y, s)
	if n.Y.X == nil && n.Y.Kind == syntax.Generic { // Python's tuple of them
		classes = anyOf(e.allTyped(n.Y.List, s))
	}
	unknown := v.isVague() || v.Alternatives()[0].narrowed
	if name == "" || !unknown || !classes.mayBe(Result) {
		return
	}
	e.narrowed = e.narrowed || n.X.Kind == syntax.Member
	s.declare(name, e.each(classes, func(class *Value) *Value {
		marked := *class
		marked.narrowed = true
		return &marked
	}))
}

// surelyHas reports whether the condition of an IfHas holds, so that a key which its branch deletes is gone.
func (e *evaluator) surelyHas(condition *syntax.Node, s *scope) bool {
	key, object := condition.List[0], condition.List[1]
	if object.Kind != syntax.Name {
		return false
	}
	slot := e.eval(object, s).Fields[key.Text]
	return slot != nil && !slot.Declared && !slot.Value.mayBe(Null)
}

// dottedName returns a.b.c for a node that is just that, and otherwise nothing.
func dottedName(n *syntax.Node) string {
	if n.Kind == syntax.Name {
		return n.Text
	}
	if n.Kind != syntax.Member || n.X.Kind != syntax.Name {
		return ""
	}
	return n.X.Text + "." + n.Text
}

// presence is how far a program has got with a Result that may be an Output of undefined. Testing the Output tells nothing
// of what is in it.
type presence uint8

const (
	wrapped   presence = iota
	unwrapped          // it is what apply gives its function
	known              // it has been tested since, or cast
)

func (e *evaluator) withPresence(v *Value, from, to presence) *Value {
	if !v.mayBe(Result) {
		return v
	}
	return e.each(v, func(a *Value) *Value {
		if a.Kind != Result || a.presence < from || a.presence >= to {
			return a
		}
		marked := *a
		marked.presence = to
		return &marked
	})
}

func (e *evaluator) present(v *Value) *Value { return e.withPresence(v, unwrapped, known) }

// test evaluates a condition, or an operand whose result is not followed.
func (e *evaluator) test(n *syntax.Node, s *scope) {
	v := e.eval(n, s)
	if n != nil && n.Kind == syntax.Name && v.mayBe(Result) {
		if slot := s.find(n.Text); slot != nil && slot.Value == v {
			slot.Value = e.present(v)
		}
	}
}

// dereference notes that a member is taken from a value.
func (e *evaluator) dereference(v *Value, at usage.Place) { e.need(v, unwrapped, at) }

// need makes a step of each Result in a value that has got as far as least, and is not known to be set.
func (e *evaluator) need(v *Value, least presence, at usage.Place) {
	for _, a := range v.Alternatives() {
		if a.Kind == Result && a.presence >= least && a.presence != known {
			e.step(Step{Place: at, Kind: Needed, From: a.Step})
		}
	}
}
