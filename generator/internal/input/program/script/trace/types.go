package trace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/program/script/syntax"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// A type is evaluated to the value that stands for any of that type.

var plainTypes = map[string]*Value{
	"string": someString, "str": someString, "number": someNumber, "int": someNumber, "float": someNumber,
	"boolean": someBoolean, "bool": someBoolean, "void": null, "never": null, "typing.Any": lost,
}

// annotate returns v with what its type, which may be nil, adds.
func (e *evaluator) annotate(v *Value, t *syntax.Node, s *scope) *Value {
	if t == nil {
		return v
	}
	return e.declare(v, e.typed(t, s), s.place(t))
}

// declare returns v, or the declared value where that tells more.
func (e *evaluator) declare(v, declared *Value, at usage.Place) *Value {
	e.hold(v, declared, at, 0)
	if !slices.ContainsFunc(declared.Alternatives(), func(t *Value) bool { return !t.isScalar() && t.Kind != List }) {
		for _, a := range v.Alternatives() {
			if a.Kind == Result {
				e.need(a, wrapped, a.Step.Place)
			}
		}
	}
	if v.isVague() && !declared.isVague() && declared.Kind != Null {
		return declared
	}
	return v
}

// hold makes a step of each object in a value that is declared to be of one of the package's types, or of a type that is derived
// from one. It may never reach a call that is followed.
func (e *evaluator) hold(v, declared *Value, at usage.Place, depth int) {
	const deepest = 4
	t := e.withoutNull(declared)
	switch {
	case t == nil || depth > deepest || e.fuel < 0 && depth > 0:
	case t.Kind == List && v.Kind == List && len(t.Items) == 1:
		for _, item := range v.Items {
			e.hold(item, t.Items[0], at, depth+1)
		}
	case v.Kind != Object:
	case t.Kind == Result:
		v.Typed = true
		e.holdAs(Typed, v, t, at)
		if v.Fresh {
			e.holdAs(Checked, asWritten(v), t, at)
		}
	case t.Kind == Object:
		inherited := e.merged(v)
		inherited.CopyOf = v
		for _, name := range v.keys() {
			if own := t.Fields[name]; own != nil {
				delete(inherited.Fields, name)
				e.hold(v.Fields[name].Value, own.Value, at, depth+1)
			} else if t.Rest != nil {
				e.hold(v.Fields[name].Value, t.Rest, at, depth+1)
			}
		}
		if t.Base != nil && t.Base.Kind == Result { // with several, a key may be any one's
			e.holdAs(Partly, inherited, t.Base, at)
		}
	}
}

func (e *evaluator) holdAs(kind StepKind, object, t *Value, at usage.Place) {
	e.step(Step{Place: at, Kind: kind, From: t.Step, Arguments: &Arguments{Positional: []*Value{object}}})
}

// soleType returns the type argument of a call such as config.requireObject<T>(), which is most often its result.
func soleType(arguments *syntax.Node) *syntax.Node {
	if arguments != nil && len(arguments.List) == 1 {
		return arguments.List[0]
	}
	return arguments
}

func (e *evaluator) typed(t *syntax.Node, s *scope) *Value {
	if t == nil {
		return lost
	}
	e.fuel--
	switch t.Kind {
	case syntax.Name, syntax.Member, syntax.Import:
		return e.instanceOf(e.eval(t, s), s.place(t))
	case syntax.TypeOf:
		return e.eval(t.X, s)
	case syntax.Lookup:
		return e.index(e.typed(t.X, s), e.typed(t.Y, s), s.place(t))
	case syntax.Generic:
		return e.generic(t, s)
	case syntax.Object:
		return e.objectType(t, s)
	case syntax.List:
		if t.X != nil {
			return listOf(e.typed(t.X, s))
		}
		return tupleOf(e.allTyped(t.List, s)...)
	case syntax.Either:
		e.typed(t.X, s)
		return anyOf(e.allTyped(t.List, s))
	}
	return e.eval(t, s)
}

func (e *evaluator) allTyped(types []*syntax.Node, s *scope) []*Value {
	values := make([]*Value, len(types))
	for i, t := range types {
		values[i] = e.typed(t, s)
	}
	return values
}

func anyOf(values []*Value) (all *Value) {
	for _, v := range values {
		all = join(all, v)
	}
	return cmp.Or(all, lost)
}

// instanceOf returns a value of the type that a name stands for.
func (e *evaluator) instanceOf(named *Value, at usage.Place) *Value {
	return e.each(named, func(named *Value) *Value {
		switch named.Kind {
		case Result:
			return e.step(Step{Place: at, Kind: Instance, From: named.Step})
		case classKind:
			return e.anyInstance(named.class)
		case aliasKind:
			return e.aliased(named.closure)
		case Foreign:
			if plain := plainTypes[named.Text]; plain != nil {
				return plain
			}
			if strings.Contains(named.Text, ".") {
				return foreign
			}
		}
		return lost // any, or a type parameter
	})
}

func (e *evaluator) newAlias(n *syntax.Node, s *scope) *Value {
	alias := &closure{node: n, scope: s}
	alias.function = e.register(n, func() { e.aliased(alias) })
	return &Value{Kind: aliasKind, closure: alias}
}

func (e *evaluator) aliased(alias *closure) *Value {
	if alias.function.instance == nil {
		e.onDemand(nil, func() {
			alias.function.instance = lost // where it refers to itself
			s := e.newScope(alias.scope)   // for its type parameters
			e.typed(alias.node.Type, s)
			alias.function.instance = e.typed(alias.node.X, s)
		})
	}
	return cmp.Or(alias.function.instance, lost)
}

func (e *evaluator) objectType(t *syntax.Node, s *scope) *Value {
	object := e.newObject()
	for _, field := range t.List {
		switch v := e.typed(field.X, s); {
		case field.Kind == syntax.Spread:
			e.merge(object, v)
		case field.Y != nil:
			e.eval(field.Y, s)
			object.Rest = join(object.Rest, v)
		case field.Has(syntax.Optional):
			e.setField(object, field.Text, Slot{Place: s.place(field), Value: join(v, null), Declared: true})
		default:
			e.setField(object, field.Text, Slot{Place: s.place(field), Value: v})
		}
	}
	return object
}

// generic goes by a type's last name, since programs often declare an Input of their own.
func (e *evaluator) generic(t *syntax.Node, s *scope) *Value {
	arguments := e.allTyped(t.List, s)
	if t.X == nil || len(arguments) == 0 {
		return lost
	}
	first, last := arguments[0], arguments[len(arguments)-1]
	switch t.X.Text {
	case "Array", "ReadonlyArray", "Set", "Iterable", "List", "list", "set", "Sequence", "Iterator":
		return listOf(first)
	case "Record", "Map", "Dict", "dict", "Mapping", "MutableMapping":
		return e.mapOf(last)
	case "Tuple", "tuple":
		return listOf(anyOf(arguments))
	case "Union":
		return anyOf(arguments)
	case "Optional", "NotRequired":
		return join(first, null)
	case "Output", "OutputInstance":
		return e.withOrigin(first, usage.Output)
	case "Input", "InputType":
		return e.withOrigin(first, usage.Unseen)
	case "Promise", "Awaitable", "Awaited", "Readonly", "Required", "NonNullable", "Prettify", "Unwrap", "Annotated", "Final", "ClassVar":
		return first
	case "Partial", "Omit", "Pick":
		if t.X.Text == "Pick" {
			e.index(first, last, s.place(t)) // each of the keys must exist
		}
		part := e.merged(first)
		for _, slot := range part.Fields {
			slot.Value, slot.Declared = join(slot.Value, null), true
		}
		return part
	}
	return e.typed(t.X, s)
}
