package impact

import (
	"cmp"
	"slices"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// judgeAllInputs judges a use's inputs, which may be nil, against the properties that it takes.
func (w walk) judgeAllInputs(nodes []*apidiff.Node, inputs *usage.Value) {
	if inputs == nil {
		return
	}
	for _, object := range alternatives(inputs) {
		if object.Shape == usage.Object || object.Shape == usage.Unknown {
			w.judgeInputs(nodes, object, spot{Place: w.use.Place}, "")
		}
	}
}

// judgeInputs judges an object of the user's against the properties of its type. doubt is set where it may be of
// another type of a union.
func (w walk) judgeInputs(nodes []*apidiff.Node, object *usage.Value, at spot, doubt record.Doubt) {
	var unseen []*apidiff.Node
	for _, node := range nodes {
		value, here := fieldOf(object, node), at.inside(node)
		switch {
		case value == nil && at.path == "" && w.inProgram() && w.use.Code.Partial:
		case value == nil && isOpen(object):
			unseen = append(unseen, node)
		case value == nil:
			here.Place = w.placeOfOmission(object, at)
			w.judgeInput(node, nil, here, doubt)
		default:
			here.Place = cmp.Or(value.Place, at.Place)
			w.judgeInput(node, value, here, doubt)
		}
	}
	if at.path == "" {
		w.mayAllApply(unseen, at, record.UnseenInputs)
	} else {
		w.mayAllApply(unseen, at, record.UnseenValue)
	}
}

// placeOfOmission returns where a key that an object lacks is to be written: in its own literal if it is nested, and otherwise on
// the call.
func (v visit) placeOfOmission(object *usage.Value, at spot) usage.Place {
	if at.path == "" {
		return v.use.Place
	}
	return cmp.Or(object.Made, v.use.Place)
}

// judgeInput judges one input that is set to a value, or left unset if that is nil.
func (w walk) judgeInput(node *apidiff.Node, value *usage.Value, at spot, doubt record.Doubt) {
	if value != nil && value.Declared {
		doubt = record.UnseenValue
	}
	for _, i := range w.changesAt[node] {
		c := w.Changes[i]
		if value != nil && !w.inProgram() {
			w.findings = append(w.findings, Finding{Place: at.Place, Change: &w.Changes[i], Index: i, Path: at.path, Set: true})
		}
		switch met, why := w.meets(c, node, value); {
		case met == api.Yes && doubt == "" && w.inProgram() && c.Kind == record.EnumRemoved && !isClosed(node.State(1).Property.Type):
			w.record(i, at, record.Changes, "") // it still compiles, though the provider may refuse it
		case met == api.Yes && doubt == "":
			w.applies(i, at)
		case met != api.No:
			w.mayApply(i, at, cmp.Or(doubt, why))
		}
	}
	old := node.State(0).Property
	if value == nil || old == nil {
		return
	}
	objects := objectsIn(value, old.Type)
	if cur := node.State(1).Property; len(objects) == 0 && cur != nil && w.inProgram() {
		objects = objectsIn(value, cur.Type) // it has its new shape, and may still have its old keys
	}
	for _, object := range objects {
		if object.Shape == usage.Unknown && len(object.Fields) == 0 {
			w.mayAllApply(below(node), at, record.UnseenValue)
			continue
		}
		types := likelyTypes(node, object)
		for _, nested := range types {
			if len(types) > 1 {
				w.judgeInputs(nested.Nodes, object, at, record.UnseenValue)
			} else {
				w.judgeInputs(nested.Nodes, object, at, doubt)
			}
		}
	}
}

// fieldOf returns what an object has for a property, in either spelling; or nil.
func fieldOf(object *usage.Value, node *apidiff.Node) *usage.Value {
	for _, state := range node.States() {
		if p := state.Property; p != nil && field(object, p) != nil {
			return field(object, p)
		}
	}
	return nil
}

// likelyTypes returns those of a union's types that an object may have been written as: all, if none fits it.
func likelyTypes(node *apidiff.Node, object *usage.Value) []*apidiff.Members {
	all := slices.DeleteFunc(slices.Clone(node.Types), func(m *apidiff.Members) bool { return m.Owners[0].Owner == nil })
	fitting := slices.DeleteFunc(slices.Clone(all), func(m *apidiff.Members) bool { return !resembles(object, m.Owners[0].Owner) })
	if len(fitting) == 0 {
		return all
	}
	return fitting
}

// meets reports whether a change touches an input that is set to a value, or left unset if that is nil. Where that is
// unknown, it says why.
func (v visit) meets(c record.Change, node *apidiff.Node, value *usage.Value) (api.Tristate, record.Doubt) {
	switch {
	case value == nil:
		return api.Stated(c.When == record.Unset), ""
	case c.When == record.Unset:
		return isNull(value), record.UnseenValue
	case value.Shape == usage.Null:
		return api.Stated(c.Kind == record.Removed), "" // the key alone is an error
	case v.inProgram():
		return meetsInProgram(c, node, value)
	}
	old, cur := node.State(0), node.State(1)
	switch c.Kind {
	case record.TypeChanged:
		fits := fitsType(value, cur.Property.Type, cur.Package)
		if fits == api.Yes && old.Property.Type.HoldsForeign() {
			return api.Unknown, record.UnseenSource // a resource that was passed shows as its ID
		}
		return not(fits), record.UnseenValue
	case record.EnumRemoved:
		if holds := holdsLiteral(value, c.Before); holds != api.Yes {
			return holds, record.UnseenValue
		}
		if fitsType(value, cur.Property.Type, cur.Package) == api.Yes {
			return api.Unknown, record.UnseenSource // an open enum still takes the value, but no longer names it
		}
	case record.EnumDeprecated:
		return holdsLiteral(value, c.After), record.UnseenValue
	case record.PlainChanged, record.TypeRenamed:
		return api.Unknown, record.UnseenSource
	}
	return api.Yes, ""
}

// meetsInProgram is meets for a value that is set in source, which shows how the program comes by it.
func meetsInProgram(c record.Change, node *apidiff.Node, value *usage.Value) (api.Tristate, record.Doubt) {
	old, cur := node.State(0), node.State(1)
	switch c.Kind {
	case record.TypeChanged:
		fits := fitsType(value, cur.Property.Type, cur.Package)
		if len(objectsIn(value, cur.Property.Type)) > 0 && len(objectsIn(value, old.Property.Type)) == 0 && len(node.Types) == 1 && node.Types[0].Owners[0].Owner != nil {
			return api.No, "" // it has its new shape, and its keys have findings of their own
		}
		if fits == api.Unknown && !overlap(old.Property.Type, cur.Property.Type) && fitsType(value, old.Property.Type, old.Package) != api.No {
			return api.Yes, "" // whatever it is, it was written for the older type
		}
		return not(fits), record.UnseenValue
	case record.EnumRemoved:
		holds := holdsLiteral(value, c.Before)
		if value.Origin == usage.Constant || holds == api.Unknown && !isClosed(cur.Property.Type) {
			return api.No, "" // a member that is named has a finding of its own
		}
		return holds, record.UnseenValue
	case record.EnumDeprecated:
		return holdsLiteral(value, c.After), record.UnseenValue
	case record.PlainChanged:
		return isOutput(value), record.UnseenSource
	case record.TypeRenamed:
		return api.No, "" // naming the type is a use of its own
	}
	return api.Yes, ""
}
