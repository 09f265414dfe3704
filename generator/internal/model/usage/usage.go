// Package usage is what a stack or a program does with providers' APIs. It is plain data: a reader of either makes
// it, and package impact judges it.
package usage

import "github.com/annals-archive/annals/generator/internal/model/api"

// Place is a line of a program. In a stack it is the export's file, with no line.
type Place struct {
	File string
	Line int
}

// Use is one resource, one call of a function, or one place where a program names something.
type Use struct {
	Place
	Token string // empty for a nested type
	// Inputs is an Object, or is Unknown where the inputs cannot be seen. It is nil where the use gives none, as when
	// a resource is only looked up.
	Inputs *Value
	// Outputs are those that the resource was seen to have; nil if none were.
	Outputs *Value
	// Code is nil in a stack.
	Code *Code
}

// Code is what only a program's source shows of a use. What it does not list, the program does not do.
type Code struct {
	// Named is where the name is written, which for a call may be an import further up.
	Named Place
	// Type is the ID of the nested type that is named, in place of a token.
	Type string
	// Member is the member of an enum that is named.
	Member string
	// AnyMember says that the program picks from an enum or a namespace by a name that it computes.
	AnyMember bool
	// Positions is how many of a function's arguments are given by position.
	Positions int
	Reads     []Read
	// Imported is the file that imports the package, which may pass it on to the file of the use.
	Imported string
	// Name is the dotted name as it is written. NowToken or NowType is what it means in the newer release, if anything.
	// Token and Type are what it meant in the older, if it was there.
	Name, NowToken, NowType string
	// Partial says that Inputs are only some of the inputs, as a stack's settings are, so that none counts as left out.
	Partial bool
	// Again says that another use has the same Inputs, though perhaps no longer as they were written.
	Again bool
}

// Read is one property that a program reads. Each property on the way to it has a Read of its own.
type Read struct {
	Place
	Side api.Side // Input where it is read from a value of an Args type
	// Path has the names as they are written, and "" for any item of a list or map.
	// With none, the property's name is computed, and it may be any.
	Path []string
	// Unsure says that it is read from a value that could not be followed, which may be this one.
	Unsure bool
	// Among says that it is read from one of several values, of which only one need have the property.
	Among bool
	// Then are the names that are read from its value in turn, with "" for an item.
	Then []string
	// Called says that it is a method, which the language or Pulumi may give every value.
	Called bool
	// Needed says that, in place of reading it, this line uses its value where that must be set.
	Needed bool
	// Followed says that the module goes on into its value, in reads of their own.
	Followed bool
}

// Shape is what can be seen of a value.
type Shape uint8

// The shapes.
const (
	Unknown Shape = iota // something is set, such as a secret
	String
	Number
	Boolean
	List
	Object // or a map: only the type tells which
	Null   // a program writes the key, and gives it no value
	Either // any one of Items
	Text   // a setting's, which Pulumi turns into whichever scalar is wanted
)

// Origin is how a program comes by a value.
type Origin uint8

// The origins.
const (
	Unseen   Origin = iota
	Plain           // it is no Output
	Constant        // it is a member of one of the package's enums
	Output
	Resource
)

// Value is what an input is set to.
type Value struct {
	Place
	Shape Shape
	// Literal is a scalar as api.EnumValue holds it. It is for comparing, and is never shown: it may be secret.
	Literal string
	// Computed says that a scalar's Literal is unknown.
	Computed bool
	Origin   Origin
	// Items are those of a List or an Either. In an Object they stand for the values under keys that are unknown, as
	// after a spread: with any, a key that Fields lacks may yet be set.
	Items []*Value
	// Fields are by wire name, or as a program spells them. Those of an Unknown value went into what made it.
	Fields map[string]*Value
	// Declared says that a field is known only from a type, which allows it to be left out.
	Declared bool
	// Fresh says that a literal is in the very place where it is used, and Written that a field's key is in its object's literal.
	// A compiler lets any other object have more keys than its type.
	Fresh, Written bool
	// Made is where an Object's literal is, if a compiler would ask for a missing key there.
	Made Place
	// Syntax is how a module writes an argument. Blocks are a List, which is Computed if any is dynamic. It is 0 in JSON, where the
	// two look alike.
	Syntax api.Syntax
}
