package history

import (
	"maps"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/derive/prose"
	"github.com/annals-archive/annals/generator/internal/model/api"
)

// edit turns an entity of one release, with the types that it reaches, into that of another. A timeline is read as a
// chain of these, each as small as what its release did, and so needs no release's whole API.
type edit struct {
	Entity   api.Entity // without its three sides, and without its docs if SameDocs
	SameDocs bool
	Sides    [3]*objectEdit         // in the order of api.AllSides
	Objects  map[string]*objectEdit // those that differ; nil for one that is no longer reached
}

type objectEdit struct {
	Name, File string
	Set        []api.Property
	Gone       []string
}

// state is an entity in one release, and the types that it reaches.
type state struct {
	entity  *api.Entity
	objects map[string]*api.Object
}

func stateIn(pkg *api.Package, token string) state {
	e := pkg.Entities[token]
	if e == nil {
		return state{entity: &api.Entity{}}
	}
	s := state{e, map[string]*api.Object{}}
	for queue := e.Outputs.AppendRefs(e.Inputs.AppendRefs(nil)); len(queue) > 0; queue = queue[1:] {
		if o := pkg.Objects[queue[0]]; o != nil && s.objects[queue[0]] == nil {
			s.objects[queue[0]] = o
			queue = o.AppendRefs(queue)
		}
	}
	return s
}

func newEdit(old, cur *api.Package, token string) *edit {
	was, is := stateIn(old, token), stateIn(cur, token)
	e := &edit{Entity: *is.entity, SameDocs: was.entity.Docs == is.entity.Docs, Objects: map[string]*objectEdit{}}
	e.Entity.Members, e.Entity.Inputs, e.Entity.Outputs = nil, nil, nil
	if e.SameDocs {
		e.Entity.Docs = ""
	}
	for i, side := range api.AllSides {
		e.Sides[i] = newObjectEdit(was.entity.Side(side), is.entity.Side(side))
	}
	for id := range was.objects {
		if is.objects[id] == nil {
			e.Objects[id] = nil
		}
	}
	for id, o := range is.objects {
		if !o.Equal(was.objects[id]) {
			e.Objects[id] = newObjectEdit(was.objects[id], o)
		}
	}
	return e
}

func newObjectEdit(old, cur *api.Object) *objectEdit {
	if cur == nil {
		return nil
	}
	e := &objectEdit{Name: cur.Name, File: cur.File}
	if old == nil {
		old = &api.Object{}
	}
	for _, p := range cur.Properties {
		if was := old.Property(p.Name); was == nil || !was.Equal(p) {
			e.Set = append(e.Set, p)
		}
	}
	for i := range old.Properties {
		if name := old.Properties[i].Name; cur.Property(name) == nil {
			e.Gone = append(e.Gone, name)
		}
	}
	return e
}

// advised returns the names that the messages of what the edit sets give to use instead, sorted.
func (e *edit) advised() []string {
	names := prose.Successors(apidiff.EntityAdvice(&e.Entity))
	for _, o := range slices.AppendSeq(slices.Clone(e.Sides[:]), maps.Values(e.Objects)) {
		if o == nil {
			continue
		}
		for i := range o.Set {
			names = append(names, prose.Successors(apidiff.PropertyAdvice(&o.Set[i]))...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// apply returns the state after the edit.
func (e *edit) apply(was state) state {
	if was.entity == nil {
		was = state{&api.Entity{}, map[string]*api.Object{}}
	}
	entity := e.Entity
	if e.SameDocs {
		entity.Docs = was.entity.Docs
	}
	entity.Members = e.Sides[0].apply(was.entity.Members)
	entity.Inputs = e.Sides[1].apply(was.entity.Inputs)
	entity.Outputs = e.Sides[2].apply(was.entity.Outputs)
	if len(e.Objects) == 0 {
		return state{&entity, was.objects}
	}
	objects := maps.Clone(was.objects)
	for id, o := range e.Objects {
		if o == nil {
			delete(objects, id)
		} else {
			objects[id] = o.apply(was.objects[id])
		}
	}
	return state{&entity, objects}
}

func (e *objectEdit) apply(old *api.Object) *api.Object {
	switch {
	case e == nil:
		return nil
	case old == nil:
		return &api.Object{Name: e.Name, File: e.File, Properties: e.Set}
	case len(e.Set)+len(e.Gone) == 0 && e.Name == old.Name && e.File == old.File:
		return old
	}
	properties := slices.Grow(slices.Clone(old.Properties), len(e.Set))
	properties = slices.DeleteFunc(properties, func(p api.Property) bool {
		_, gone := slices.BinarySearch(e.Gone, p.Name)
		return gone
	})
	for _, p := range e.Set {
		i, found := slices.BinarySearchFunc(properties, p.Name, func(q api.Property, name string) int { return strings.Compare(q.Name, name) })
		if found {
			properties[i] = p
		} else {
			properties = slices.Insert(properties, i, p)
		}
	}
	return &api.Object{Name: e.Name, File: e.File, Properties: properties}
}
