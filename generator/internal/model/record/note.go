package record

import (
	"encoding/json"
	"regexp"
	"strings"
	"time"

	"github.com/annals-archive/annals/generator/internal/model/api"
)

// NoteSource says whose repository a note is quoted from.
type NoteSource string

// The sources of notes: the Terraform provider that a provider bridges, and the provider itself.
const (
	FromUpstream NoteSource = "upstream"
	FromProvider NoteSource = "provider"
)

// NoteClass is what a note is about.
type NoteClass string

// The classes of note; docs/notes.md explains each.
const (
	BreakingNote    NoteClass = "breaking"
	SecurityNote    NoteClass = "security"
	GuideNote       NoteClass = "guide"
	DeprecationNote NoteClass = "deprecation"
	FixNote         NoteClass = "fix"
	FeatureNote     NoteClass = "feature"
	OtherNote       NoteClass = "other"
)

// NoteClasses lists the classes, gravest first.
var NoteClasses = []NoteClass{BreakingNote, SecurityNote, GuideNote, DeprecationNote, FixNote, FeatureNote, OtherNote}

// Note is an entry of a changelog, a section of an upgrade guide, or the subject of a commit.
type Note struct {
	Source  NoteSource `json:"source"`
	Version string     `json:"version"` // of its source
	Class   NoteClass  `json:"class"`
	Section string     `json:"section"` // the heading that it stands under, as plain text
	Text    string     `json:"text"`    // Markdown, as written
	Tokens  []string   `json:"tokens"`  // the entities that it names, sorted
	// File is the path of the note's file in its repository. Ref is where that was read: "HEAD", for the default branch,
	// or a commit. The subject of a commit has no File, and Ref is that commit.
	File string `json:"file,omitempty"`
	Ref  string `json:"ref,omitempty"`
	// Anchor is that of the heading above it, as a forge makes one in the file's page.
	Anchor string `json:"anchor,omitempty"`

	// Service is the module that a note which names no entity opens with, as in "alloydb: …".
	Service string `json:"service,omitempty"`
	// RevertedIn is the version, of the same source, of a note in the same release that takes this one back.
	RevertedIn string `json:"reverted_in,omitempty"`
	// Properties are the last names of the paths that it names and its release changes, in the order in which it names them.
	Properties []string `json:"-"`
}

// CallsForAttention reports whether a note tells of more than a feature or a chore, and has not been taken back.
func (n Note) CallsForAttention() bool {
	return n.RevertedIn == "" && n.Class != FeatureNote && (n.Class != OtherNote || forUsers.MatchString(n.Section))
}

// forUsers matches the headings under which a changelog tells users what is neither a fix nor a feature. Their notes
// have the class of chores.
var forUsers = regexp.MustCompile(`(?i)\bnotes?\b|known issue|^changed`)

// IsOnServiceOf reports whether the note is about the module of a resource as a whole.
func (n Note) IsOnServiceOf(e *api.Entity) bool {
	_, module, name := api.SplitToken(e.Token)
	if api.TerraformGroupOf(e.Token) != nil { // whose service follows the provider's prefix
		_, rest, _ := strings.Cut(name, "_")
		return e.Kind == api.Resource && strings.HasPrefix(api.Fold(rest), n.Service)
	}
	return e.Kind == api.Resource && n.Service == module
}

// UpstreamRange is the versions of the Terraform provider that a release's base and the release pin.
type UpstreamRange struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// MarshalJSON writes an empty range as null.
func (r UpstreamRange) MarshalJSON() ([]byte, error) {
	if r == (UpstreamRange{}) {
		return []byte("null"), nil
	}
	type plain UpstreamRange
	return json.Marshal(plain(r))
}

// Tag is what a provider's repository says at the tag of one release.
type Tag struct {
	Version string `json:"version"`
	Commit  string `json:"commit,omitempty"` // empty where the tag was not found
	Pin     string `json:"pin,omitempty"`    // the upstream version; empty where unknown
	// Date is when the tag was made.
	Date time.Time `json:"date,omitzero"`
	// Origin is a hash of where the repositories were when it was read.
	Origin string `json:"origin,omitempty"`
	// UpstreamURL is the https address that the repository gives for its upstream, or a Terraform provider's for itself. It is for links, never fetched.
	UpstreamURL string `json:"upstream_url,omitempty"`
	// Prefix is what the Terraform provider's names start with, as in "google".
	Prefix string    `json:"prefix,omitempty"`
	Gaps   []NoteGap `json:"gaps,omitempty"`

	// TerraformNames is by token. It is empty where the repository does not state them.
	TerraformNames map[string]string `json:"-"`
	// Replaces holds, by token, the paths of the inputs whose change replaces a resource. Of a resource that it
	// lacks, that is unknown. A nested type is spelt out once for each resource, at its shortest path.
	Replaces map[string][]string `json:"-"`
}

// Span is what the repositories say of the step from one release to another.
type Span struct {
	From     string         `json:"from"`
	To       string         `json:"to"`
	Upstream *UpstreamRange `json:"upstream,omitempty"` // nil where either pin is unknown
	Gaps     []NoteGap      `json:"gaps,omitempty"`
	LeftOut  LeftOut        `json:"left_out,omitzero"`
	Reader   int            `json:"reader"`           // the version of the reader that found Quotes
	Origin   string         `json:"origin,omitempty"` // as in a Tag
	// Provisional says that a changelog had got as far as the step, and was still to tell of its end.
	Provisional bool `json:"provisional,omitempty"`

	Quotes []Quote `json:"-"`
}

// LeftOut counts the entries and commits that were read and are no notes.
type LeftOut struct {
	Repeats int `json:"repeats,omitempty"`          // entries that a version has twice, or that it retells from its betas
	Empty   int `json:"empty,omitempty"`            // entries such as "None"
	Bumps   int `json:"dependency_bumps,omitempty"` // commits
}

// Add adds another's counts.
func (l *LeftOut) Add(other LeftOut) {
	l.Repeats, l.Empty, l.Bumps = l.Repeats+other.Repeats, l.Empty+other.Empty, l.Bumps+other.Bumps
}

// Quote is a note as it is stored: without Tokens, which follow from its Mentions, or the other fields that are derived.
type Quote struct {
	Note
	Mentions []Mention
}

// Mention is a name in a note that may be an entity's.
type Mention struct {
	Name string
	Kind MentionKind
}

// MentionKind says what a name is a name of, as far as its note tells.
type MentionKind string

// The kinds of mention. A resource and a data source can share a Terraform name.
const (
	TerraformResource   MentionKind = "resource"
	TerraformDataSource MentionKind = "data-source"
	TerraformEither     MentionKind = "either"
	TerraformEphemeral  MentionKind = "ephemeral"
	PulumiName          MentionKind = "pulumi"
)

// NoteGap is something that the repositories were asked for and did not give.
type NoteGap struct {
	Part    NotePart `json:"part"`
	Version string   `json:"version"` // the release that it was asked of
	Reason  string   `json:"reason"`  // a clause for readers; it holds no address and no path of the machine
}

// NotePart is what a NoteGap lacks.
type NotePart string

// The parts that can be lacking.
const (
	TagPart       NotePart = "tag"
	PinPart       NotePart = "pin"
	ChangelogPart NotePart = "changelog"
	GuidePart     NotePart = "guide"
	NamesPart     NotePart = "names"
	SchemaPart    NotePart = "schema"
)
