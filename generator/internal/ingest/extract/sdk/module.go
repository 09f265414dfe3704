// Package sdk is the part of reading an SDK that does not depend on its language.
//
// A language's reader turns each source file into a Module, looking at no other file, so that a Cache can keep the
// result for as long as the file stays the same. Link then joins a release's modules into an api.Package.
// A Module is never changed once made and holds no part of its source, whose bytes can therefore be freed.
package sdk

import (
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
)

// Module is what one source file declares.
//
// Until they are linked, its types mention others by a reference, "MODULE#DOTTED.NAME", in the Ref of a Nested type.
// A reference that leads straight to an object is that object's ID, and such a type needs no rewriting.
// MODULE starts with "@" where it is another package.
type Module struct {
	Name      string // the path without its ending; of a folder's index, the folder
	File      string
	Sources   []string          // the files that it was read from
	Generated bool              // it opens with a generator's header
	Decls     map[string]Decl   // by dotted name
	Imports   map[string]string // a local name → its reference; "MODULE#" is a whole module
	Stars     []string          // the modules whose every name this one takes over
	Needs     []string          // the modules that an index lists, which must therefore exist
	Entities  []Draft
	Exports   []Export // sorted
	Additions []Addition
	Settings  []api.Property    // the provider's configuration variables
	Listed    map[string]string // the tokens that an index says exist → their "FOLDER/Class"
	Wire      map[string]string // a table of wire names, by the language's own names
	Traits    Traits
	Gap       *api.Gap
	Blank     bool // the file holds no code
}

// Decl is a declared type: a resource class, another name for Type, or else an object.
// A class has an Object too, for the classes that extend it.
type Decl struct {
	Object   *api.Object
	Extends  []api.Type // the types whose properties Object inherits
	Resource bool
	Type     api.Type
	Wrapped  bool // Type is written as an Input or Output
}

// Draft is an entity as far as its own file tells. Its Name lacks the path to its module.
type Draft struct {
	*api.Entity
	// In and Out stand in for Entity.Inputs and Entity.Outputs where those are declared apart from the entity.
	In, Out api.Type
	// Replace holds the paths below the top level whose change replaces the resource.
	Replace []string
	// LocalNames says that properties without a Local name still have the language's spelling as their Name.
	LocalNames bool
	// OutputsWarn says that deprecated outputs show even without the trait OutputDeprecations.
	OutputsWarn bool
	// StatesPlain says that inputs which take an Output are written so, as are the outputs of a resource.
	StatesPlain bool
}

// NewModule returns an empty module.
func NewModule(name, file string) *Module {
	return &Module{Name: name, File: file, Decls: map[string]Decl{}, Imports: map[string]string{}}
}

// Unread records that file could not be read, and which entities it is known to hold.
func (m *Module) Unread(file, reason string, tokens ...string) {
	if m.Gap == nil {
		m.Gap = &api.Gap{File: file, Reason: reason}
	}
	m.Gap.Tokens = append(m.Gap.Tokens, tokens...)
}

// NewObject returns an object with a sorted copy of properties. Of two with one name, the first stays.
func NewObject(name, file string, properties []api.Property) *api.Object {
	properties = append([]api.Property(nil), properties...)
	for i := 1; i < len(properties); i++ {
		if properties[i-1].Name >= properties[i].Name {
			properties = sortProperties(properties)
			break
		}
	}
	return &api.Object{Name: name, File: file, Properties: properties}
}

// sortProperties sorts indexes and then moves each property once, because properties are large.
func sortProperties(properties []api.Property) []api.Property {
	order := make([]int, len(properties))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return strings.Compare(properties[a].Name, properties[b].Name) })
	sorted := make([]api.Property, 0, len(properties))
	for n, i := range order {
		if n == 0 || properties[i].Name != properties[order[n-1]].Name {
			sorted = append(sorted, properties[i])
		}
	}
	return sorted
}

// BareResult returns the outputs of a function that returns one bare value.
func BareResult(file string, t api.Type) *api.Object {
	return NewObject("", file, []api.Property{{Name: "result", Type: t, Required: api.Yes}})
}

// IsToken reports whether s has the form of a Pulumi token.
func IsToken(s string) bool { return strings.Count(s, ":") >= 2 && !strings.ContainsAny(s, " \n{") }

// Aliases returns the former tokens of an entity as api.Entity holds them.
func Aliases(token string, former []string) []string {
	var aliases []string
	for _, alias := range former {
		if alias != token && alias != "" {
			aliases = append(aliases, strings.Clone(alias))
		}
	}
	slices.Sort(aliases)
	return slices.Compact(aliases)
}
