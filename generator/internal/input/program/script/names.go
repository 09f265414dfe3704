package script

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
)

// role is what a name is to the entity that it leads to.
type role uint8

const (
	itself     role = iota
	outputForm      // the function that takes and gives Outputs
	lookUp          // a resource's get
	inputType       // the Args type, or a nested one
	outputType      // the Result or State type, or a nested one
)

// target is what a dotted name stands for.
type target struct {
	entity *api.Entity // nil for a nested type
	role   role
	typeID string // of a nested type
	member string // of an enum
}

// names holds all that a program can name from a package's root.
type names struct {
	api     *api.Package
	targets map[string]target
}

func newNames(imported string, pkg *api.Package) *names {
	n := &names{api: pkg, targets: map[string]target{}}
	tokens := slices.Sorted(maps.Keys(pkg.Entities))
	for _, token := range tokens {
		e := pkg.Entities[token]
		n.add(e.Name, target{entity: e})
	}
	for id := range pkg.Objects {
		n.addType(id)
	}
	for _, token := range tokens {
		if e := pkg.Entities[token]; e.Name != "" && e.Form != api.Namespace {
			n.addForms(e, imported)
		}
	}
	return n
}

// add gives a name a meaning, unless it has one.
func (n *names) add(name string, t target) {
	if _, taken := n.targets[name]; !taken && name != "" {
		n.targets[name] = t
	}
}

func (n *names) addType(id string) {
	t, name := target{role: inputType, typeID: id}, api.TypeName(id)
	if api.IsOutputType(name) {
		t.role = outputType
	}
	n.add(name, t)
}

// addForms adds the names that generators derive from an entity's, both in its module and in its own file, which a
// program may import directly.
func (n *names) addForms(e *api.Entity, root string) {
	module, own := "", e.Name
	if dot := strings.LastIndexByte(e.Name, '.'); dot >= 0 {
		module, own = e.Name[:dot+1], e.Name[dot+1:]
	}
	file := strings.TrimSuffix(strings.TrimPrefix(api.Stem(e.File), root+"/"), "/index")
	for _, prefix := range []string{module, strings.ReplaceAll(file, "/", ".") + "."} {
		n.add(prefix+own, target{entity: e})
		switch e.Kind {
		case api.Export:
			continue
		case api.Function:
			n.add(prefix+own+"Output", target{entity: e, role: outputForm})
			n.add(prefix+own+"_output", target{entity: e, role: outputForm})
			if e.Outputs != nil && e.Outputs.Name != "" {
				n.add(prefix+e.Outputs.Name, target{entity: e, role: outputType})
			}
		default:
			n.add(prefix+own+"State", target{entity: e, role: outputType})
		}
		if e.Inputs != nil && e.Inputs.Name != "" {
			n.add(prefix+e.Inputs.Name, target{entity: e, role: inputType})
		}
	}
}

// find returns what a dotted name stands for.
func (n *names) find(name string) (target, bool) {
	// The same types have second names: Python's as a dict, and TypeScript's for the Output form of a function.
	spellings := []string{
		name, strings.Replace(name, "_inputs.", "", 1), strings.TrimSuffix(name, "Dict"),
		strings.Replace(name, "OutputArgs", "Args", 1), strings.Replace(name, "AwaitableGet", "Get", 1),
	}
	if strings.HasPrefix(name, "types.input.") {
		spellings = append(spellings, strings.TrimSuffix(name, "Args"))
	}
	for _, spelling := range spellings {
		if t, ok := n.targets[spelling]; ok {
			return t, true
		}
	}
	return target{}, false
}

// inside returns what a member of a target stands for, where it has no name of its own.
func (t target) inside(name string) (target, bool) {
	switch e := t.entity; {
	case e == nil || t.role != itself || t.member != "":
	case e.Members != nil && e.Members.Property(name) != nil:
		return target{entity: e, member: name}, true
	case e.Kind == api.Resource && name == "get":
		return target{entity: e, role: lookUp}, true
	}
	return target{}, false
}

// properties returns those of a value of the target's type, or nil.
func (n *names) properties(t target) *api.Object {
	if t.entity == nil {
		return n.api.Objects[t.typeID]
	}
	return t.entity.Side(t.side())
}

// side returns the side on which the properties of a value of the target's type are.
func (t target) side() api.Side {
	if t.role == inputType {
		return api.Input
	}
	return api.Output
}

// typeAt returns the type at a path from a value of the target's type. It is Unstated where that is unknown.
func (n *names) typeAt(t target, path []string) api.Type {
	var at api.Type
	object := n.properties(t)
	for _, name := range path {
		switch {
		case at.Kind == api.Map, at.Kind == api.List && name == "":
			at = at.Of[0]
		case object != nil:
			at = cmp.Or(object.Spelled(name), &api.Property{}).Type
		default:
			return api.Type{}
		}
		object = n.api.Objects[at.Ref]
	}
	return at
}
