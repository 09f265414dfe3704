package tracks

import (
	"github.com/annals-archive/annals/generator/internal/derive/naming"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
)

// Entity is what it takes to find an entity by name. Only the list of all has its Terraform name and successor.
type Entity = naming.Entity

// Subject is the tracks of one entity, or of one rename. A place in one of its lists counts from 1 where it is a
// value of Runs, since 0 there means none.
type Subject struct {
	Entity
	Href string `json:"href"` // of its timeline, from the compare page
	// From is set for a rename. Own then has a verdict for just those pairs of releases that make one.
	From      string `json:"from,omitempty"`
	Named     Runs   `json:"named"`               // places in Names; 0 where the release lacks the entity
	Component Runs   `json:"component,omitempty"` // 1 where it is one
	Own       Track  `json:"own"`

	Types        []Type        `json:"types,omitempty"`
	Verdicts     []Verdict     `json:"verdicts,omitempty"`
	Replacements []Replacement `json:"replacements,omitempty"`
	Shapes       []Shape       `json:"shapes,omitempty"`
	Outlines     []Outline     `json:"outlines,omitempty"`
}

// Runs alternates the index of a release with the value from that release on. Before the first, the value is 0.
type Runs []int

// Track is the life of an entity itself, of a property, or of one value of a property's enum.
type Track struct {
	States Runs `json:"states,omitempty"`
	// Pairs gives indexes of Subject.Verdicts for each "from to" of States that has any.
	Pairs map[string][]int `json:"pairs,omitempty"`
	// Any two Docs that differ are a docs change, unless one is 0.
	Docs Runs `json:"docs,omitempty"`
}

// Type is one side of an entity, or a nested type, lined up across the releases.
type Type struct {
	Side api.Side `json:"side,omitempty"`
	// Owners number the declared types; the top of a side has none. Types with the same two owners are one type to
	// that pair of releases.
	Owners Runs `json:"owners,omitempty"`
	// Outlines are places in Subject.Outlines, for a type that an input may hold as one of several.
	Outlines Runs `json:"outlines,omitempty"`
	// Properties are those that ever change, those that lead to one, and the inputs that such outputs mirror.
	Properties []Property `json:"properties,omitempty"`
}

// Property is a property of a Type, or a member of an enum.
type Property struct {
	Name  string `json:"name"`
	Local string `json:"local,omitempty"` // Name in the package's language, where that differs
	Track
	Values []Track `json:"values,omitempty"` // of the values of its enum that ever change
	Holds  []int   `json:"holds,omitempty"`  // indexes of Subject.Types
	// Says numbers what the docs of an input say of its values or default.
	Says Runs `json:"says,omitempty"`
	// Shapes are places in Subject.Shapes. They are given only where a verdict on a stack may need them.
	Shapes Runs `json:"shapes,omitempty"`
}

// Verdict is a change without its place.
type Verdict struct {
	Kind     record.Kind     `json:"kind"`
	Severity record.Severity `json:"severity"`
	Section  string          `json:"section,omitempty"` // where that is not the severity
	When     record.When     `json:"when,omitempty"`
	Before   string          `json:"before,omitempty"`
	After    string          `json:"after,omitempty"`
	Text     phrase.Sentence `json:"text"`
	// Quote is the package's own words on the change, and Lead goes before them.
	Lead  string `json:"lead,omitempty"`
	Quote string `json:"quote,omitempty"`
	// Instead is a place in Subject.Replacements, by the release that is compared to.
	Instead Runs `json:"instead,omitempty"`
	// FirstSecrets takes this verdict's place where the release that is compared from marks nothing as secret.
	FirstSecrets *Verdict `json:"firstSecrets,omitempty"`
}

// Replacement is what to write instead of something removed or deprecated.
type Replacement struct {
	Name string          `json:"name"` // a path or a token
	Text phrase.Sentence `json:"text"`
}

// Shape is as much of a type as it takes to follow a stack's value into it, and to see whether the value fits.
type Shape struct {
	Kind ShapeKind `json:"kind"`
	Of   []Shape   `json:"of,omitempty"` // the element of a list or map, or the members of a union
	// Closed marks an enum that takes only its own values. Those are not given.
	Closed bool `json:"closed,omitempty"`
}

// ShapeKind is the outermost form of a Shape.
type ShapeKind string

// Outline is what tells the types of a union apart: each property's name, with its value if that is a constant.
type Outline map[string]string
