package trace

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// maxName bounds the dotted name of a Foreign value. No name that means something here is longer.
const maxName = 100

// member returns v.name.
func (e *evaluator) member(v *Value, name string, at usage.Place) *Value {
	if v.Kind == Either {
		v = e.withoutNull(v)
	}
	among := v.Kind == Either || v.narrowed
	return e.each(v, func(v *Value) *Value {
		found := e.memberOfOne(v, name, at)
		if among && v.Kind == Result && found != v {
			found.Step.Among = true
		}
		if v.Origin == usage.Output {
			return e.withOrigin(found, usage.Output)
		}
		return found
	})
}

// memberAmong is member for a value that is only one of the places where the name may be.
func (e *evaluator) memberAmong(v *Value, name string, at usage.Place) *Value {
	first := len(e.Steps)
	return e.amongSince(first, e.member(v, name, at))
}

// amongSince marks the steps from one on as ones that need not work, and returns what they found.
func (e *evaluator) amongSince(first int, found *Value) *Value {
	for _, step := range e.Steps[first:] {
		step.Among = true
	}
	return found
}

func (e *evaluator) memberOfOne(v *Value, name string, at usage.Place) *Value {
	switch v.Kind {
	case Result:
		if name == "default" && v.Step.Kind == Root {
			return v
		}
		found := e.step(Step{Place: at, Kind: Member, From: v.Step, Name: name})
		found.Origin = v.Origin
		return found
	case Foreign:
		if name == "default" {
			return v
		}
		if v.Text != "" && len(v.Text) < maxName {
			return &Value{Kind: Foreign, Text: v.Text + "." + name}
		}
	case Lost:
		return e.lostRead(v, name, at)
	case Null:
		e.lostRead(lost, name, at) // code that was not followed may have set it
		return null
	case Object:
		return e.field(v, name, at)
	case instanceKind, classKind, superKind:
		return e.classMember(v, name, at)
	case moduleKind:
		if found := e.exported(v, name, at, map[*scope]bool{}); found != nil {
			return found
		}
		return lost
	}
	return foreign
}

func (e *evaluator) field(object *Value, name string, at usage.Place) *Value {
	if slot := object.Fields[name]; slot != nil {
		return e.boundTo(object, stored(slot.Value))
	}
	if object.Base != nil {
		return join(object.Rest, e.memberAmong(object.Base, name, at))
	}
	return cmp.Or(object.Rest, null)
}

// index returns v[key].
func (e *evaluator) index(v, key *Value, at usage.Place) *Value {
	if !slices.ContainsFunc(key.Alternatives(), func(key *Value) bool { return key.Kind != String || !key.Exact }) {
		return e.each(key, func(key *Value) *Value { return e.member(v, key.Text, at) })
	}
	i, err := strconv.Atoi(key.Text)
	return e.each(v, func(v *Value) *Value {
		switch {
		case v.Kind == List && v.Exact && key.Kind == Number && err == nil && i >= 0 && i < len(v.Items):
			return v.Items[i]
		case v.Kind == Result && !key.mayBe(Number):
			return e.step(Step{Place: at, Kind: Computed, From: v.Step})
		case v.Kind == Object:
			return e.anyField(v, at)
		}
		return e.item(v, at)
	})
}

// position returns the key of a list's item.
func position(i int) *Value { return &Value{Kind: Number, Exact: true, Text: strconv.Itoa(i)} }

// item returns any of the values that a loop over v gives.
func (e *evaluator) item(v *Value, at usage.Place) *Value {
	return e.each(v, func(v *Value) *Value {
		switch v.Kind {
		case List:
			var all *Value
			e.fuel -= len(v.Items)
			for _, item := range v.Items {
				all = join(all, item)
			}
			return cmp.Or(all, lost) // code that was not followed may fill it
		case Result:
			return e.step(Step{Place: at, Kind: Item, From: v.Step})
		case Lost:
			return e.lostRead(v, "", at)
		case Object, String:
			return someString
		case Foreign:
			return foreign
		case Null:
			return null
		}
		return lost
	})
}

// anyField returns any of the values of an object or a map.
func (e *evaluator) anyField(v *Value, at usage.Place) *Value {
	return e.each(v, func(v *Value) *Value {
		if v.Kind != Object {
			return e.item(v, at)
		}
		all := v.Rest
		e.fuel -= len(v.Fields)
		for _, name := range v.keys() {
			all = join(all, v.Fields[name].Value)
		}
		if v.Base != nil {
			all = join(all, lost)
		}
		return cmp.Or(all, lost)
	})
}
