package trace

import (
	"maps"
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// Kind is what is known of a Value.
type Kind uint8

// The kinds of value.
const (
	Foreign Kind = iota // it comes from the language or another library, under the dotted name Text if that is known
	Lost                // it could not be followed, and may be anything
	Null
	String
	Number
	Boolean
	List
	Object
	Either // any one of Items, none of which is an Either
	Result // of a Step

	functionKind
	classKind
	instanceKind
	superKind
	moduleKind
	aliasKind
)

// Value is what can be known of an expression. Lists and objects are shared and changed in place, as a program's are.
type Value struct {
	Kind   Kind
	Origin usage.Origin
	// Exact says that Text is a scalar's value, or that a list has just Items, in that order.
	Exact bool
	Text  string
	// Items of a Foreign or Lost value are the arguments of the call that it came from.
	Items  []*Value
	Fields map[string]*Slot
	// Rest is what an object has under keys that are computed, and Base what it took unseen keys from. Either may be nil.
	Rest, Base *Value
	Step       *Step
	CopyOf     *Value // the object that an argument was made of
	// Made is where an object's literal is, or the call whose keywords it holds.
	Made usage.Place
	// Fresh says that a literal has not been in a variable, a field or a result, and so is written where it is used.
	Fresh bool
	// Typed says that a literal was declared to be of one of the package's types.
	Typed bool

	presence presence
	narrowed bool // it stands for a value that a test has shown to be of this class

	born    int      // the evaluator's clock when an object was made
	path    []string // what has been read from a Lost value
	sources []*Step  // what a Lost value may have been read from
	closure *closure // of a function or a type alias
	class   *class
	self    *Value // what a method is bound to
	scope   *scope // of a module
}

var (
	foreign     = &Value{Kind: Foreign}
	lost        = &Value{Kind: Lost}
	null        = &Value{Kind: Null}
	someString  = &Value{Kind: String, Origin: usage.Plain}
	someNumber  = &Value{Kind: Number, Origin: usage.Plain}
	someBoolean = &Value{Kind: Boolean, Origin: usage.Plain}
)

// Alternatives returns the values that v may be.
func (v *Value) Alternatives() []*Value {
	if v.Kind == Either {
		return v.Items
	}
	return []*Value{v}
}

func (v *Value) mayBe(kinds ...Kind) bool {
	return slices.ContainsFunc(v.Alternatives(), func(a *Value) bool { return slices.Contains(kinds, a.Kind) })
}

func (v *Value) isVague() bool { return v.Kind == Foreign || v.Kind == Lost }

func (v *Value) isScalar() bool { return v.Kind == String || v.Kind == Number || v.Kind == Boolean }

// keys returns the names of an object's fields, sorted.
func (v *Value) keys() []string { return slices.Sorted(maps.Keys(v.Fields)) }

// join returns a value that may be either of two. Nil stands for no value at all.
func join(a, b *Value) *Value {
	switch {
	case a == nil:
		return b
	case b == nil || a == b:
		return a
	}
	all := slices.Clone(a.Alternatives())
	for _, v := range b.Alternatives() {
		if len(all) >= maxAlternatives {
			v = vaguely(v)
		}
		if !slices.ContainsFunc(all, v.same) {
			all = append(all, v)
		}
	}
	if len(all) == 1 {
		return all[0]
	}
	return &Value{Kind: Either, Items: all}
}

func (v *Value) same(w *Value) bool {
	return v == w || v.isScalar() && v.Kind == w.Kind && v.Exact == w.Exact && v.Text == w.Text && v.Origin == w.Origin
}

// vaguely returns one of a few values that covers v.
func vaguely(v *Value) *Value {
	switch {
	case v.isScalar():
		return &Value{Kind: v.Kind}
	case v.Kind == Null:
		return null
	}
	return lost
}

// each joins what f gives for each of v's alternatives.
func (e *evaluator) each(v *Value, f func(*Value) *Value) *Value {
	var all *Value
	for _, a := range v.Alternatives() {
		e.fuel--
		all = join(all, f(a))
	}
	return all
}

// withoutNull returns what v is where it is something, or nil.
func (e *evaluator) withoutNull(v *Value) *Value {
	return e.each(v, func(a *Value) *Value {
		if a.Kind == Null {
			return nil
		}
		return a
	})
}

// withOrigin returns v as an Output, or as the plain value inside one.
func (e *evaluator) withOrigin(v *Value, origin usage.Origin) *Value {
	return e.each(v, func(a *Value) *Value {
		if a.Origin == origin || a.Kind == Null {
			return a
		}
		marked := *a
		marked.Origin, marked.Items = origin, slices.Clip(a.Items)
		return &marked
	})
}

// listOf returns a list of any number of an item, which may be nil.
func listOf(item *Value) *Value {
	list := &Value{Kind: List, Origin: usage.Plain}
	if item != nil {
		list.Items = slices.Clone(item.Alternatives())
	}
	return list
}

func tupleOf(items ...*Value) *Value {
	return &Value{Kind: List, Origin: usage.Plain, Exact: true, Items: items}
}

func (v *Value) add(item *Value) {
	if last := len(v.Items) - 1; last >= maxItems {
		v.Items[last], v.Exact = join(v.Items[last], item), false
		return
	}
	v.Items = append(v.Items, item)
}

// positions returns the items of a value that is surely a list of one length, in their order.
func positions(v *Value) (items []*Value, ok bool) {
	for n, list := range v.Alternatives() {
		if list.Kind != List || !list.Exact || n > 0 && len(list.Items) != len(items) {
			return nil, false
		}
		if n == 0 {
			items = make([]*Value, len(list.Items))
		}
		for i, item := range list.Items {
			items[i] = join(items[i], item)
		}
	}
	return items, true
}
