package trace

import (
	"cmp"

	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// builtInMethod returns the result of a method of an Output, a promise, a list, a dict or a string; or nil if the
// call is none of those. Its name and arguments decide, since what it is called on is often unknown.
func (e *evaluator) builtInMethod(v *Value, name string, args *Arguments) *Value {
	if v.Kind == functionKind && name == "bind" {
		return v
	}
	if (name == "apply" || name == "then") && args.At(0) != nil && v.Kind != functionKind {
		result := e.callBack(args, e.withPresence(e.withOrigin(v, usage.Plain), wrapped, unwrapped))
		if name == "apply" {
			return e.withOrigin(result, usage.Output)
		}
		return e.withOrigin(result, usage.Unseen)
	}
	if args.first().mayBe(functionKind) {
		return e.iteration(v, name, args)
	}
	switch name {
	case "join", "toString", "format", "toLowerCase", "toUpperCase", "lower", "upper", "replace", "trim", "strip":
		return someString
	case "split":
		return listOf(someString)
	case "slice", "reverse", "sort", "copy", "filter":
		return e.copied(v)
	case "at", "shift":
		return e.item(v, args.at)
	case "concat":
		if v.mayBe(List, String) {
			return e.sum(append([]*Value{v}, args.Positional...), args.at)
		}
	case "flat":
		return listOf(e.flattened(e.item(v, args.at), args.at))
	case "values":
		return listOf(e.anyField(v, args.at))
	case "items", "entries":
		return e.entries(v, args.at)
	case "keys":
		return listOf(someString)
	case "get":
		// A resource's get takes a name and an ID, and a dict's a key and a default. Only the package tells which.
		if !v.mayBe(Result) || len(args.Positional) == 1 && args.Keywords == nil {
			return e.entry(v, args)
		}
	}
	if v.mayBe(List, Object) {
		return e.mutation(v, name, args)
	}
	return nil
}

// callBack calls the first argument with the given values. It may run any number of times.
func (e *evaluator) callBack(args *Arguments, with ...*Value) (result *Value) {
	e.inBranch(func() { result = e.call(args.first(), &Arguments{Positional: with, at: args.at}) })
	return result
}

// iteration is builtInMethod for the methods that call a function with each item.
func (e *evaluator) iteration(v *Value, name string, args *Arguments) *Value {
	switch name {
	case "map":
		return listOf(e.callBack(args, e.item(v, args.at), someNumber))
	case "flatMap":
		return listOf(e.flattened(e.callBack(args, e.item(v, args.at), someNumber), args.at))
	case "forEach", "some", "every", "findIndex":
		e.callBack(args, e.anyField(v, args.at), foreign)
		return foreign
	case "filter", "sort", "find":
		item := e.item(v, args.at)
		if e.callBack(args, item, item); name == "find" {
			return item
		}
		return listOf(item)
	case "reduce":
		start := cmp.Or(args.At(1), lost)
		return join(start, e.callBack(args, start, e.item(v, args.at)))
	}
	return nil
}

// mutation is builtInMethod for the methods that change a list, a set, a dict or a Map.
func (e *evaluator) mutation(v *Value, name string, args *Arguments) *Value {
	switch name {
	case "push", "unshift", "append", "add":
		e.addToLists(v, args.from(0), args.at)
	case "insert":
		e.addToLists(v, args.from(1), args.at)
	case "extend":
		e.addToLists(v, args.first(), args.at)
	case "update":
		e.mergeInto(v, args.first(), cmp.Or(args.Keywords, null))
	case "set", "setdefault":
		stored := cmp.Or(args.At(1), null)
		if name == "setdefault" {
			stored = e.entry(v, args)
		}
		e.store(v, args.first(), stored, args.at)
		return stored
	case "pop":
		taken := e.entry(v, args)
		if key := args.first(); key.Kind == String && key.Exact {
			e.remove(v, key.Text)
		}
		return taken
	default:
		return nil
	}
	return null
}

func (e *evaluator) addToLists(v, items *Value, at usage.Place) {
	for _, list := range v.Alternatives() {
		if list.Kind == List {
			e.extend(list, items, at)
			list.Exact = false
		}
	}
}

func (e *evaluator) mergeInto(v *Value, sources ...*Value) {
	for _, object := range v.Alternatives() {
		for _, source := range sources {
			if object.Fields != nil {
				e.merge(object, source)
			}
		}
	}
}

// entry returns what v has under the first argument, or else the second.
func (e *evaluator) entry(v *Value, args *Arguments) *Value {
	first := len(e.Steps)
	found := e.amongSince(first, e.index(v, args.first(), args.at))
	if fallback := args.At(1); fallback != nil {
		return join(e.withoutNull(found), fallback)
	}
	return found
}

// entries returns the pairs of an object's keys and values.
func (e *evaluator) entries(v *Value, at usage.Place) *Value {
	if v.Kind == List {
		return listOf(tupleOf(someNumber, e.item(v, at)))
	}
	return listOf(tupleOf(someString, e.anyField(v, at)))
}

// flattened returns the items of v where it is a list, and otherwise v.
func (e *evaluator) flattened(v *Value, at usage.Place) *Value {
	return e.each(v, func(v *Value) *Value {
		switch {
		case v.Kind != List:
			return v
		case len(v.Items) == 0:
			return null
		}
		return e.item(v, at)
	})
}

// copied returns a value with the same parts as v, or some of them, that can be changed apart from it.
func (e *evaluator) copied(v *Value) *Value {
	return e.each(v, func(v *Value) *Value {
		switch v.Kind {
		case List:
			list := listOf(nil)
			e.extend(list, v, usage.Place{})
			return list
		case Object:
			return e.merged(v)
		case String:
			return someString
		}
		return v
	})
}
