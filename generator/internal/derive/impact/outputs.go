package impact

import (
	"slices"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// judgeOutputs doubts each change to an output, since a stack does not show reads. It spares an output that mirrors an
// input which is not set, unless the stack holds a value for it: there is nothing there to read.
// inputs, set and held are the input properties, the input objects and the output objects at the same path.
func (w walk) judgeOutputs(nodes, inputs []*apidiff.Node, set, held []*usage.Value) {
	at := spot{Place: w.use.Place}
	if slices.ContainsFunc(slices.Concat(set, held), func(v *usage.Value) bool { return v.Shape == usage.Unknown }) {
		w.mayAllApply(nodes, at, record.UnseenReads)
		return
	}
	for _, node := range nodes {
		old := node.State(0).Property
		if old == nil {
			continue
		}
		mirrors := slices.DeleteFunc(slices.Clone(inputs), func(in *apidiff.Node) bool {
			return in.Name != node.Name || in.State(0).Property == nil
		})
		setHere, heldHere := fields(set, node.Name), fields(held, node.Name)
		if len(mirrors) == 0 {
			w.mayAllApply([]*apidiff.Node{node}, at, record.UnseenReads)
			continue
		}
		if len(setHere)+len(heldHere) == 0 {
			continue
		}
		for _, i := range w.changesAt[node] {
			w.mayApply(i, at, record.UnseenReads)
		}
		setBelow, heldBelow := objectsInAll(setHere, mirrors[0].State(0).Property.Type), objectsInAll(heldHere, old.Type)
		if len(setBelow)+len(heldBelow) > 0 {
			w.judgeOutputs(below(node), below(mirrors...), setBelow, heldBelow)
		}
	}
}

// judgeState finds the retyped outputs for which the state holds a value that only the old type takes. The provider is handed
// that value at the next update, whether or not the program reads it.
func (w walk) judgeState(nodes []*apidiff.Node, held []*usage.Value) {
	for _, node := range nodes {
		old, cur, values := node.State(0).Property, node.State(1), fields(held, node.Name)
		if old == nil || cur.Property == nil {
			continue
		}
		misfits := func(value *usage.Value) bool {
			return fitsType(value, withoutObjects(cur.Property.Type), cur.Package) == api.No
		}
		for _, i := range w.changesAt[node] {
			if w.Changes[i].Kind == record.TypeChanged && slices.ContainsFunc(values, misfits) {
				w.mayApply(i, spot{Place: w.use.Place}, record.UnseenState)
			}
		}
		if objects := objectsInAll(values, old.Type); len(objects) > 0 {
			w.judgeState(below(node), objects)
		}
	}
}

// present returns a list of the value, or an empty one for nil.
func present(value *usage.Value) []*usage.Value {
	if value == nil {
		return nil
	}
	return []*usage.Value{value}
}

// fields returns the values that the objects have for one key.
func fields(objects []*usage.Value, key string) []*usage.Value {
	var values []*usage.Value
	for _, object := range objects {
		values = append(values, present(object.Fields[key])...)
	}
	return values
}

func objectsInAll(values []*usage.Value, t api.Type) []*usage.Value {
	var objects []*usage.Value
	for _, value := range values {
		objects = append(objects, objectsIn(value, t)...)
	}
	return objects
}
