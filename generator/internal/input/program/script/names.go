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
	probe           // a resource's exists
	inputType       // the Args type, or a nested one
	outputType      // the Result or State type, or a nested one
)

// target is what a dotted name stands for.
type target struct {
	pkg    *api.Package
	entity *api.Entity // nil for a nested type
	role   role
	typeID string // of a nested type
	member string // of an enum
}

// meaning is what a name stands for in each of two releases. A release that lacks it has the zero target.
type meaning struct{ old, now target }

func (m meaning) known() bool { return m.old.pkg != nil || m.now.pkg != nil }

// first returns the earlier of its targets, for which the program was probably written.
func (m meaning) first() target { return cmp.Or(m.old, m.now) }

// last returns the later of its targets, which tells the types of the values that the program will get.
func (m meaning) last() target { return cmp.Or(m.now, m.old) }

// releases holds the names of both.
type releases struct{ old, now *names }

func (r releases) find(name string) meaning { return meaning{r.old.find(name), r.now.find(name)} }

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
	// The module in the folder a-b is exported as a_b, and a program may reach it either way.
	name, t.pkg = strings.ReplaceAll(name, "-", "_"), n.api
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
func (n *names) find(name string) target {
	name = strings.ReplaceAll(name, "-", "_")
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
			return t
		}
	}
	return target{}
}

// inside returns what a member of a target stands for, where it has no name of its own.
func (t target) inside(name string) target {
	switch e := t.entity; {
	case e == nil || t.role != itself || t.member != "":
	case e.Members != nil && e.Members.Property(name) != nil:
		return target{pkg: t.pkg, entity: e, member: name}
	case e.Kind == api.Resource && name == "get":
		return target{pkg: t.pkg, entity: e, role: lookUp}
	case e.Kind == api.Resource && name == "exists":
		return target{pkg: t.pkg, entity: e, role: probe}
	}
	return target{}
}

// properties returns those of a value of the target's type, or nil.
func (t target) properties() *api.Object {
	if t.entity == nil {
		return t.pkg.Objects[t.typeID]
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
func (t target) typeAt(path []string) api.Type {
	at := api.Type{Kind: api.Nested}
	object := t.properties()
	for _, name := range path {
		switch {
		case at.Kind == api.Map, at.Kind == api.List && name == "":
			at = at.Of[0]
		case object != nil:
			at = cmp.Or(object.Spelled(name), &api.Property{}).Type
		default:
			return api.Type{}
		}
		object = t.pkg.Objects[at.Ref]
	}
	return at
}
