// Package api is the model of a provider's API, whichever language it was read from.
//
// It is plain data. A value is never changed once its reader has returned it, so releases may share what they have
// in common. Nothing here holds a line number: a declaration that only moved within its file is the same value.
package api

import (
	"cmp"
	"path"
	"slices"
	"sort"
	"strings"
)

// Language is what a package's API was read from.
type Language string

// The languages that have a reader.
const (
	TypeScript Language = "typescript"
	Python     Language = "python"
	Schema     Language = "schema"
	Terraform  Language = "terraform" // a provider's schema alone
	// TerraformDocs is such a schema with the docs pages of its tag. Their descriptions are not comparable with a schema's.
	TerraformDocs Language = "terraform-docs"
)

// Coverage says how much of a package's API could be read.
type Coverage string

// The degrees of coverage.
const (
	Full    Coverage = "full"
	Partial Coverage = "partial"
	None    Coverage = "none"
)

// Tristate is a yes or no that a package may leave unstated. A move to or from Unknown is no change.
type Tristate uint8

// The values of a Tristate. Stores hold these numbers.
const (
	Unknown Tristate = iota
	No
	Yes
)

// Stated returns the Tristate for something that a package does say.
func Stated(yes bool) Tristate {
	if yes {
		return Yes
	}
	return No
}

// ReaderVersion is raised whenever the readers' output changes, so that stored releases are read again.
// apidiff/readers.go and phrase.OlderReader say what cannot be compared with an earlier version's.
const ReaderVersion = 3

// ExportsReader is the first ReaderVersion that read exports. What an earlier one made lacks much, and reports say so.
const ExportsReader = 2

// Package is the API of one release.
type Package struct {
	Name     string // the Pulumi package or the Terraform provider, "gcp"; empty where no provider API was found
	Language Language
	Entities map[string]*Entity // by token
	Objects  map[string]*Object // the nested types that entities reach, by the ID that Type.Ref holds
	Gaps     []Gap              // sorted by file
	// Reader is the ReaderVersion that made it, or 0 for the first, which did not say. An older one stays in a store
	// where the package's bytes are gone.
	Reader int
	// HasExports says that Entities holds the package's exports too. Otherwise they are unknown.
	HasExports bool
	// PartlyRead names the namespaces that may hold more exports than were found, sorted. The root is "".
	PartlyRead []string
	// Opaque lists the source files that may mean more than this model holds, such as hand-written code, sorted.
	// It is known where the exports are.
	Opaque []string
	// UnsetInside says that an optional input is typed Input<T | undefined>, as TypeScript's are since 2026, and not Input<T>.
	UnsetInside Tristate
}

// Gap is a file that should have held API and could not be read. What it held is unknown.
type Gap struct {
	File   string `json:"file"` // empty if it is the whole package
	Reason string `json:"reason"`
	// Tokens are entities known to exist though their declarations were not read.
	Tokens []string `json:"tokens,omitempty"`
}

// Coverage reports how much of the package was read.
func (p *Package) Coverage() Coverage {
	switch {
	case len(p.Entities) == 0:
		return None
	case len(p.Gaps) > 0:
		return Partial
	}
	return Full
}

// ReadLike reports whether two packages were read from one language, by one version of its reader.
func (p *Package) ReadLike(q *Package) bool { return p.Language == q.Language && p.Reader == q.Reader }

// MayHide reports whether e, an entity of another release, could be in the part of p that was not read.
func (p *Package) MayHide(e *Entity) bool {
	// Each language has exports of its own, and a path in one says nothing of where another declares the entity.
	if e.Kind == Export && (!p.HasExports || languageOf(e.File) != p.Language || p.mayHoldUnread(e)) {
		return true
	}
	if len(p.Entities) == 0 || len(p.Gaps) > 0 && languageOf(e.File) != p.Language {
		return true
	}
	return slices.ContainsFunc(p.Gaps, func(g Gap) bool {
		stem := Stem(g.File) // that of a folder, where a whole module is missing
		return stem == Stem(e.File) || strings.HasPrefix(e.File, stem+"/") || slices.Contains(g.Tokens, e.Token)
	})
}

// Understood reports whether all that a file means to a program is in p, or else p lacks a source file of that name.
func (p *Package) Understood(file string) bool {
	source := strings.TrimSuffix(file, ".map")
	isSource := p.Language == TypeScript && (strings.HasSuffix(source, ".d.ts") || strings.HasSuffix(source, ".js")) ||
		p.Language == Python && strings.HasSuffix(file, ".py")
	_, opaque := slices.BinarySearch(p.Opaque, source)
	return p.HasExports && isSource && !opaque
}

func languageOf(file string) Language {
	switch path.Ext(file) {
	case ".ts", ".js":
		return TypeScript
	case ".py", ".pyi":
		return Python
	}
	return Schema
}

// Stem returns a source path without its endings, so that a declaration file, its script and their maps agree.
func Stem(file string) string {
	file = strings.TrimSuffix(file, ".map")
	for _, ending := range []string{".d.ts", ".js", ".ts", ".pyi", ".py"} {
		if stem, ok := strings.CutSuffix(file, ending); ok {
			return stem
		}
	}
	return file
}

// EntityKind tells resources, functions, the provider and exports apart.
type EntityKind string

// The kinds of entity. A method is a Function whose token is its resource's, a slash and its name.
const (
	Resource EntityKind = "resource"
	Function EntityKind = "function"
	Provider EntityKind = "provider"
	Export   EntityKind = "export"
	// Only Terraform has these two.
	DataSource EntityKind = "data-source"
	Ephemeral  EntityKind = "ephemeral-resource"
)

// Side is the direction in which a property's value travels.
type Side string

// The two sides, and the one that an enum's members are on.
const (
	NoSide Side = ""
	Input  Side = "input"
	Output Side = "output"
)

// Sides lists the two sides, in the order of reports.
var Sides = []Side{Input, Output}

// AllSides lists every side on which an entity can have properties or members.
var AllSides = []Side{NoSide, Input, Output}

// Entity is anything that has a Pulumi token, or one that ExportToken or a TerraformGroup makes.
type Entity struct {
	Token string
	Kind  EntityKind
	// Name is how a program reaches it from the package's root: "storage.Bucket", "storage.get_bucket".
	// It is empty where unknown, as in a schema.
	Name        string
	File        string
	Component   bool
	HandWritten bool
	Aliases     []string // former tokens, sorted
	Deprecated  Tristate
	Deprecation string
	Docs        string // Markdown, free of comment syntax and generator markers
	// Inputs and Outputs are nil where that side is unknown. A function that returns a bare value has one output,
	// named "result".
	Inputs, Outputs *Object
	// Parameters are the wire names of a function's inputs, in the order in which a call may give them by position.
	Parameters []string
	// Positional says that a function is meant to be called so. It is unknown in Python, where every function may be.
	Positional Tristate
	// BareResult says that a function returns its one output as it is, and not in an object.
	BareResult Tristate

	Form Form // of an export
	// Members are those of an enum, and otherwise nil. Each is a Property, so that members are compared and dated as
	// properties are: its Name as a program writes it, its value as the Default (a JSON literal), and its deprecation.
	Members *Object

	// The rest is Terraform's.
	StateVersion int    // that of a resource's schema
	Page         string // the file of its docs, where that is not File
	Category     string // under which its docs list it
}

// Side returns the entity's inputs, outputs or members.
func (e *Entity) Side(side Side) *Object {
	switch side {
	case Input:
		return e.Inputs
	case Output:
		return e.Outputs
	}
	return e.Members
}

// Spelling returns the entity's name in the package's own language, or else as people say its token.
func (e *Entity) Spelling() string { return cmp.Or(e.Name, ShortName(e.Token)) }

// Object is a declared set of properties: one side of an entity, or a nested type on one side.
type Object struct {
	Name       string // as declared, without its module: "BucketCorArgs"; empty for an anonymous type
	File       string
	Properties []Property // sorted by Name, each name once
}

// Property returns the property with this wire name, or nil.
func (o *Object) Property(name string) *Property {
	i, found := sort.Find(len(o.Properties), func(i int) int { return strings.Compare(name, o.Properties[i].Name) })
	if !found {
		return nil
	}
	return &o.Properties[i]
}

// Property is one input, output or field.
type Property struct {
	Name        string // the wire name
	Local       string // the name in the package's language, where that differs
	Type        Type
	Required    Tristate
	Deprecated  Tristate
	Secret      Tristate
	Replace     Tristate // changing it replaces the resource
	Plain       Tristate // it is a bare value: an input that takes no Output, or an output that is none
	HasDefault  Tristate
	Default     string // a JSON literal, "env(A, B)", or "env(A, B) or LITERAL"; a constant's value too
	Deprecation string
	Docs        string

	// The rest is Terraform's.
	Syntax             Syntax   // of an input
	MinItems, MaxItems int      // of a block; a MaxItems of 0 is no limit
	Computed           Tristate // the provider sets an input that is left out
	WriteOnly          Tristate
}

// Spelling returns the property's name in the package's own language.
func (p *Property) Spelling() string { return cmp.Or(p.Local, p.Name) }
