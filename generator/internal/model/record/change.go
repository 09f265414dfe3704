package record

import (
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
)

// Kind is what happened to an entity or property.
type Kind string

// The kinds of change; docs/changes.md explains each.
const (
	Removed        Kind = "removed"
	Added          Kind = "added"
	Renamed        Kind = "renamed"
	Moved          Kind = "moved"
	TypeChanged    Kind = "type-changed"
	NowRequired    Kind = "now-required"
	NowOptional    Kind = "now-optional"
	EnumRemoved    Kind = "enum-removed"
	EnumAdded      Kind = "enum-added"
	EnumDeprecated Kind = "enum-deprecated"
	Deprecated     Kind = "deprecated"
	Undeprecated   Kind = "undeprecated"
	TypeRenamed    Kind = "type-renamed"
	DefaultChanged Kind = "default-changed"
	SecretChanged  Kind = "secret-changed"
	ReplaceChanged Kind = "replace-changed"
	PlainChanged   Kind = "plain-changed"
	ArgumentsMoved Kind = "arguments-moved"
	ValueChanged   Kind = "value-changed"
	DocsChanged    Kind = "docs-changed"
)

// The kinds that only Terraform has.
const (
	LimitsChanged    Kind = "limits-changed"
	SyntaxChanged    Kind = "syntax-changed"
	WriteOnlyChanged Kind = "write-only-changed"
	StateUpgraded    Kind = "state-upgraded"
)

// The kinds that only a check gives. They say how a line does not fit the newer release, where no change explains that.
const (
	Unknown  Kind = "unknown"  // the release has no such name or property
	Missing  Kind = "missing"  // a required input is left out
	Mistyped Kind = "mistyped" // a value is not of the input's type, which is After
)

// Severity is what a change means to a program that uses the changed thing.
type Severity string

// The severities, gravest first.
const (
	Breaking Severity = "breaking"
	Notice   Severity = "notice"
	Addition Severity = "addition"
	Docs     Severity = "docs"
)

// Severities lists the severities in the order in which reports show them.
var Severities = []Severity{Breaking, Notice, Addition, Docs}

// When says whom a breaking change or a notice touches.
type When string

// A change touches a program that has used the thing, has set the input, has left it unset, or has read the output.
const (
	Used  When = "used"
	Set   When = "set"
	Unset When = "unset"
	Read  When = "read"
)

// ReplacementSource says how a replacement is known.
type ReplacementSource string

// The sources of a replacement, surest first.
const (
	FromAlias       ReplacementSource = "alias"
	FromDeprecation ReplacementSource = "deprecation"
	FromNote        ReplacementSource = "note" // in a check, and for Terraform
	FromGuess       ReplacementSource = "guess"
)

// FromDocs is the Evidence of a fact that was read from prose, and not from code.
const FromDocs = "docs"

// Verdict is what a change does to one stack or program.
type Verdict string

// The verdicts; docs/changes.md explains each.
const (
	Breaks     Verdict = "breaks"
	Review     Verdict = "review"
	Changes    Verdict = "changes"
	Unaffected Verdict = "unaffected"
)

// Verdicts lists those that a finding can have, gravest first.
var Verdicts = []Verdict{Breaks, Review, Changes}

var gravity = map[Verdict]int{Unaffected: 1, Changes: 2, Review: 3, Breaks: 4}

// Graver reports whether v calls for more attention than w, which may be empty.
func (v Verdict) Graver(w Verdict) bool { return gravity[v] > gravity[w] }

// Doubt is what a stack or program does not show.
type Doubt string

// The doubts.
const (
	UnseenReads  Doubt = "reads"  // which outputs the program reads
	UnseenCalls  Doubt = "calls"  // which methods it calls
	UnseenInputs Doubt = "inputs" // any of the inputs, as for most components in a stack
	UnseenValue  Doubt = "value"  // what is inside a value, such as a secret
	UnseenState  Doubt = "state"  // whether the new provider takes the stored value, which has the old type
	UnseenStyle  Doubt = "style"  // how a release that an earlier Annals archived types its optional inputs
	UnseenSource Doubt = "source" // how the program gave a value: as an output, a resource or a named constant
)

// Change is one difference between two APIs.
type Change struct {
	Token    string         `json:"token"`
	Entity   api.EntityKind `json:"entity"`
	Form     api.Form       `json:"form,omitempty"` // of an export
	Side     api.Side       `json:"side"`
	Path     string         `json:"path"`
	Kind     Kind           `json:"kind"`
	Severity Severity       `json:"severity"`
	Before   string         `json:"before,omitempty"`
	After    string         `json:"after,omitempty"`
	When     When           `json:"when,omitempty"`
	// AlsoAt are other paths of the same entity and side that lead to this change, shortest first.
	AlsoAt []string `json:"also_at,omitempty"`
	// Advice is the deprecation message that the older release had for something removed.
	Advice string `json:"advice,omitempty"`
	// Replacement is the path or token that takes the place of something removed or deprecated.
	Replacement     string            `json:"replacement,omitempty"`
	ReplacementFrom ReplacementSource `json:"replacement_from,omitempty"`
	// ReplacementReplaces says that the replacement is an input which cannot change without replacing its resource.
	ReplacementReplaces bool   `json:"replacement_replaces,omitempty"`
	Evidence            string `json:"evidence,omitempty"`
	// OnlyFrom names the former tokens that the change holds for, where an entity replaces several and it does not
	// hold for all.
	OnlyFrom []string `json:"only_from,omitempty"`
	// MayReplace marks a changed default of an input that cannot change without replacing its resource.
	MayReplace bool `json:"may_replace,omitempty"`
	// Shifts marks an input that a function gained or lost before others, which a call in Python may give by position.
	Shifts bool `json:"shifts,omitempty"`
	// Part says which part of the docs changed: "prose", "examples" or "both".
	Part string `json:"part,omitempty"`
	// Callouts are the changed sentences of the docs that give valid values or a default.
	Callouts []Callout `json:"callouts,omitempty"`
	// Generator marks a change that comes from a newer SDK generator rather than from the provider.
	Generator bool `json:"generator,omitempty"`
	// InStack marks a change to an input that the given stack sets.
	InStack bool `json:"in_stack,omitempty"`
	// Verdict is set on breaking changes and notices, where a stack was given.
	Verdict Verdict `json:"verdict,omitempty"`
	// Doubt says why the stack does not tell whether the change applies.
	Doubt Doubt `json:"doubt,omitempty"`

	Origin Origin   `json:"-"`
	Local  Spelling `json:"-"`
}

// Inside reports whether the change is to something within the property at path, by any of its own paths.
func (c Change) Inside(path string) bool {
	within := func(own string) bool { return strings.HasPrefix(own, path+".") }
	return within(c.Path) || slices.ContainsFunc(c.AlsoAt, within)
}

// MayBreak reports whether the change is breaking, and no verdict rules it out.
func (c Change) MayBreak() bool { return c.Severity == Breaking && c.Verdict != Unaffected }

// ReplacedByEntity reports whether Replacement is a token, and not a path.
func (c Change) ReplacedByEntity() bool { return strings.Count(c.Replacement, ":") >= 2 }

// Callout is a sentence of the docs, before and after. One of the two may be empty.
type Callout struct {
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
}

// Origin is where a change is declared, in the newer release unless it is a removal.
type Origin struct {
	File      string
	Object    string // the declaring class or interface; empty for the entity itself
	Member    string // the property, as the package's language spells it
	LocalPath string // Change.Path in that spelling
}

// Spelling holds the names in a change as the package's language writes them.
type Spelling struct {
	Entity      string // "storage.get_bucket"
	Former      string // that of Before, in a rename
	Replacement string
	AlsoAt      []string
	OnlyFrom    []string
}

// Counts is a number of changes for each severity.
type Counts struct {
	Breaking int `json:"breaking"`
	Notice   int `json:"notice"`
	Addition int `json:"addition"`
	Docs     int `json:"docs"`
}

// Of returns the count of one severity.
func (c *Counts) Of(severity Severity) *int {
	switch severity {
	case Breaking:
		return &c.Breaking
	case Notice:
		return &c.Notice
	case Addition:
		return &c.Addition
	}
	return &c.Docs
}

// API returns the number of changes that are not to docs.
func (c Counts) API() int { return c.Breaking + c.Notice + c.Addition }
