package terraform

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/api"
)

// typeSet holds nested types by a hash of all that they say. A schema writes a block out at each of its paths, and one
// resource of aws has 12,400 attributes that way.
type typeSet map[string]*api.Object

// object returns one side of what a member holds.
func (types typeSet) object(m *member, side api.Side) *api.Object {
	o := &api.Object{}
	for _, name := range slices.Sorted(maps.Keys(m.inside)) {
		inner := m.inside[name]
		p := inner.Property
		if side == api.Output {
			p = api.Property{Type: p.Type, Deprecated: p.Deprecated, Deprecation: p.Deprecation, Secret: p.Secret, Docs: p.Docs}
		} else if !inner.settable {
			continue
		}
		if p.Name = name; inner.inside != nil {
			p.Type = referring(p.Type, types.add(types.object(inner, side)))
		}
		o.Properties = append(o.Properties, p)
	}
	return o
}

func (types typeSet) add(o *api.Object) (id string) {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(o) // it is plain data
	id = hex.EncodeToString(hash.Sum(nil)[:12])
	types[id] = o
	return id
}

// referring returns a type whose objects are those with an ID.
func referring(t api.Type, id string) api.Type {
	if t.Kind == api.Nested {
		t.Ref = id
	} else {
		t.Of = []api.Type{referring(t.Of[0], id)}
	}
	return t
}

// reachedFrom returns the types that an entity's sides lead to.
func (types typeSet) reachedFrom(e *api.Entity) map[string]*api.Object {
	reached := map[string]*api.Object{}
	for queue := e.Outputs.AppendRefs(e.Inputs.AppendRefs(nil)); len(queue) > 0; queue = queue[1:] {
		if id := queue[0]; reached[id] == nil {
			reached[id] = types[id]
			queue = types[id].AppendRefs(queue)
		}
	}
	return reached
}
