package trace

import (
	"cmp"
	"slices"

	"github.com/annals-archive/annals/generator/internal/input/program/script/syntax"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// Arguments are those of one call.
type Arguments struct {
	Positional []*Value
	More       *Value // any of the further ones that a spread gives; nil if there is none
	Keywords   *Value // an Object; nil if there are none
	at         usage.Place
}

// At returns the argument at a position, or nil.
func (a *Arguments) At(i int) *Value {
	if i < len(a.Positional) {
		return a.Positional[i]
	}
	return a.More
}

// first returns the first argument, which is Null if there is none.
func (a *Arguments) first() *Value { return cmp.Or(a.At(0), null) }

// from returns the arguments from a position on, as a list.
func (a *Arguments) from(i int) *Value {
	list := tupleOf(slices.Clone(a.Positional[min(i, len(a.Positional)):])...)
	if a.More != nil {
		list.add(a.More)
		list.Exact = false
	}
	return list
}

// shifted returns the arguments without the first.
func (a *Arguments) shifted() *Arguments {
	rest := *a
	rest.Positional = a.Positional[min(1, len(a.Positional)):]
	return &rest
}

func (e *evaluator) arguments(call *syntax.Node, s *scope) *Arguments {
	args := &Arguments{at: s.place(call)}
	var keywords []*syntax.Node
	for _, n := range call.List {
		if n.Kind == syntax.Field || n.Has(syntax.Keywords) {
			keywords = append(keywords, n)
			continue
		}
		if n.Kind != syntax.Spread {
			args.add(e.eval(n, s))
			continue
		}
		spread := e.eval(n.X, s)
		items, exact := positions(spread)
		if !exact {
			args.More = join(args.More, e.item(spread, args.at))
		}
		for _, item := range items {
			args.add(item)
		}
	}
	if keywords != nil {
		args.Keywords = e.object(call, keywords, s)
	}
	return args
}

func (a *Arguments) add(v *Value) {
	if a.More != nil || len(a.Positional) == maxItems {
		a.More = join(a.More, v)
	} else {
		a.Positional = append(a.Positional, v)
	}
}

// frozen returns the arguments with a copy of each object, since a program may change one and use it again.
func (e *evaluator) frozen(args *Arguments) *Arguments {
	copied := *args
	copied.Positional = slices.Clone(args.Positional)
	for i, v := range args.Positional {
		if v.Kind == Object {
			copied.Positional[i] = e.merged(v)
			copied.Positional[i].CopyOf, copied.Positional[i].Fresh = v, v.Fresh
		}
	}
	return &copied
}

func (e *evaluator) evalCall(n *syntax.Node, s *scope) *Value {
	if n.X.Kind != syntax.Member {
		return e.call(e.eval(n.X, s), e.arguments(n, s))
	}
	receiver, name := e.eval(n.X.X, s), n.X.Text
	args := e.arguments(n, s)
	args.at = s.place(n.X)
	e.dereference(receiver, args.at)
	if !hasOwn(receiver, name) {
		if result := e.builtInMethod(receiver, name, args); result != nil {
			return result
		}
	}
	return e.call(e.member(receiver, name, args.at), args)
}

// hasOwn reports whether a value has a method of its own by a name that a list or an Output may have too.
func hasOwn(v *Value, name string) bool {
	if slot := v.Fields[name]; slot != nil && slot.Value.mayBe(functionKind) {
		return true
	}
	if v.Kind == Foreign {
		return library[v.Text+"."+name] != nil || v.Text == configuration
	}
	return v.Kind == moduleKind || v.class != nil && v.class.find(name) != nil
}

func (e *evaluator) call(callee *Value, args *Arguments) *Value {
	return e.each(callee, func(callee *Value) *Value {
		switch callee.Kind {
		case Result:
			return e.step(Step{Place: args.at, Kind: Call, From: callee.Step, Arguments: e.frozen(args)})
		case functionKind:
			return e.invoke(callee, args)
		case classKind:
			return e.instantiate(callee.class, args)
		case superKind:
			e.constructBases(callee.class, callee.self, args)
			return null
		case Null:
			return null
		case Foreign:
			if result := e.libraryCall(callee.Text, args); result != nil {
				return result
			}
		}
		return e.unknownCall(callee, args)
	})
}
