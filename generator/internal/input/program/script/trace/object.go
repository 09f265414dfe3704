package trace

import (
	"github.com/annals-archive/annals/generator/internal/input/program/script/syntax"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

func (e *evaluator) newObject() *Value {
	return &Value{Kind: Object, Origin: usage.Plain, Fields: map[string]*Slot{}, born: e.clock}
}

// mapOf returns an object with an item under keys that are unknown.
func (e *evaluator) mapOf(item *Value) *Value {
	object := e.newObject()
	object.Rest = item
	return object
}

// object evaluates the fields and spreads of a literal, or of a call's keyword arguments.
func (e *evaluator) object(n *syntax.Node, entries []*syntax.Node, s *scope) *Value {
	object := e.newObject()
	object.Fresh, object.Made = true, s.place(n)
	for _, entry := range entries {
		switch entry.Kind {
		case syntax.Field:
			key := e.key(entry, s)
			e.store(object, key, e.eval(entry.X, s), s.place(entry))
			if slot := object.Fields[key.Text]; slot != nil && key.Exact {
				slot.Written = true
			}
		case syntax.Spread:
			e.merge(object, e.eval(entry.X, s))
		default:
			e.eval(entry, s)
		}
	}
	return object
}

// store sets what a value has under a key.
func (e *evaluator) store(in, key, v *Value, at usage.Place) {
	for _, holder := range in.Alternatives() {
		switch {
		case holder.Kind == List:
			holder.add(v)
			holder.Exact = false
		case holder.Kind == moduleKind && key.Exact:
			e.set(holder.scope.variable(key.Text, syntax.InFunction), v)
		case holder.Kind == Result:
			e.index(holder, key, at) // a property that is gone can no more be set than read
			e.assigned[key.Text] = true
		case holder.Fields == nil:
			e.noteGlobal(holder, v, at)
		case key.isScalar() && key.Exact:
			e.setField(holder, key.Text, Slot{Place: at, Value: v})
		default:
			holder.Rest = join(holder.Rest, v)
		}
	}
}

func (e *evaluator) setField(object *Value, name string, to Slot) {
	slot := object.Fields[name]
	if slot == nil && len(object.Fields) >= maxItems {
		object.Rest = join(object.Rest, to.Value)
		return
	}
	if slot == nil {
		slot = &Slot{Value: null, born: object.born}
		object.Fields[name] = slot
	}
	slot.Place, slot.Declared, slot.Written = to.Place, to.Declared, to.Written
	e.set(slot, to.Value)
}

// remove deletes a key. Where that may not happen, the key stays and may have no value.
func (e *evaluator) remove(from *Value, name string) {
	for _, object := range from.Alternatives() {
		if slot := object.Fields[name]; slot != nil && e.outlives(object.born) {
			e.set(slot, null)
		} else {
			delete(object.Fields, name)
		}
	}
}

// merged returns a new object with the fields of others.
func (e *evaluator) merged(sources ...*Value) *Value {
	object := e.newObject()
	for _, source := range sources {
		e.merge(object, source)
	}
	return object
}

// merge copies a value's fields into an object. One that only some of the value's alternatives have may leave the
// object's own in place.
func (e *evaluator) merge(object, from *Value) {
	copied, counts := e.newObject(), map[string]int{}
	for _, source := range from.Alternatives() {
		if source.Kind == Null || source.isScalar() {
			continue
		}
		if source.Kind != Object {
			object.Base = join(object.Base, source)
			continue
		}
		object.Rest, object.Base = join(object.Rest, source.Rest), join(object.Base, source.Base)
		e.fuel -= len(source.Fields)
		for name, slot := range source.Fields {
			field := *slot
			field.Written = slot.Written && source.Fresh
			if earlier := copied.Fields[name]; earlier != nil {
				field.Value, field.Declared = join(earlier.Value, field.Value), earlier.Declared && field.Declared
			}
			copied.Fields[name] = &field
			counts[name]++
		}
	}
	for _, name := range copied.keys() {
		field := *copied.Fields[name]
		own := object.Fields[name]
		switch sometimes := counts[name] < len(from.Alternatives()); {
		case own != nil && field.Declared:
			field.Place, field.Declared, field.Value = own.Place, own.Declared, join(own.Value, e.withoutNull(field.Value))
		case own != nil && sometimes:
			field.Value = join(own.Value, field.Value)
		case sometimes:
			field.Value = join(field.Value, null)
		}
		e.setField(object, name, field)
	}
}

// stored returns a value that has been in a variable, a field or a result. No literal in it is Fresh any more.
func stored(v *Value) *Value {
	for _, a := range v.Alternatives() {
		if !a.Fresh {
			continue
		}
		a.Fresh = false
		for _, item := range a.Items {
			stored(item)
		}
		for _, slot := range a.Fields {
			stored(slot.Value)
		}
	}
	return v
}

// asWritten returns a copy of what is Fresh in a value, which stays as it is whatever the program does later.
func asWritten(v *Value) *Value {
	if !v.Fresh && v.Kind != Either {
		return v
	}
	copied := *v
	copied.Items, copied.Fields = make([]*Value, len(v.Items)), make(map[string]*Slot, len(v.Fields))
	for i, item := range v.Items {
		copied.Items[i] = asWritten(item)
	}
	for name, slot := range v.Fields {
		field := *slot
		field.Value, copied.Fields[name] = asWritten(slot.Value), &field
	}
	return &copied
}
