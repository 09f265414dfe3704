package phrase

import (
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// Wording is the words and numbers with which the compare page, which runs in the browser, arranges and sums up a
// comparison as this package does.
type Wording struct {
	Severities []SeverityWords `json:"severities"` // gravest first
	NoAPI      string          `json:"noAPI"`
	NoChanges  string          `json:"noChanges"`
	Caveat     string          `json:"caveat"`
	BothSides  string          `json:"bothSides"`
	// Sides has the words for the sides, and for BothSides, where they are not those names.
	Sides        map[string]string `json:"sides"`
	DocsChanged  Sentence          `json:"docsChanged"`
	OlderReader  [2]string         `json:"olderReader"`
	Requirements string            `json:"requirements"`

	NoBreaks string `json:"noBreaks"`

	Topics        []Topic                `json:"topics"`
	Layout        Layout                 `json:"layout"`
	KindOrder     map[api.EntityKind]int `json:"kindOrder"`
	WholeProvider string                 `json:"wholeProvider"`
	Titles        Titles                 `json:"titles"`
	EntityOrder   map[api.EntityKind]int `json:"entityOrder"`
	ManyEntities  string                 `json:"manyEntities"`
	LeastFolded   int                    `json:"leastFolded"`

	ComingFrom  string `json:"comingFrom"`
	AlsoAt      string `json:"alsoAt"`
	NamesListed int    `json:"namesListed"`
	AndOthers   string `json:"andOthers"`
	LikewiseAt  string `json:"likewiseAt"`
	OtherPath   string `json:"otherPath"`

	Stack StackWording `json:"stack"`
	Notes NoteWording  `json:"notes"`
}

// StackWording is the part of Wording that is for a stack.
type StackWording struct {
	Opening    string                  `json:"opening"`
	Unaffected string                  `json:"unaffected"`
	Unseen     string                  `json:"unseen"`
	Doubts     map[record.Doubt]string `json:"doubts"`
}

// Titles head the parts of a page that is arranged by resource.
type Titles struct {
	Guide   string `json:"guide"`
	Silent  string `json:"silent"`
	Cards   string `json:"cards"`
	Folded  string `json:"folded"`
	Quiet   string `json:"quiet"`
	Service string `json:"service"` // a label
	// Requirements explains that heading.
	Requirements string `json:"requirements"`
	// Filter and Modules are what a release's two filters say while they are empty.
	Filter  string `json:"-"`
	Modules string `json:"-"`
}

// PageTitles are the Titles.
var PageTitles = Titles{
	Guide: "The upgrade guide’s general sections", Silent: "Silent changes, which no compiler finds", Cards: "By resource",
	Folded: "More resources", Quiet: "Only additions, features and docs", Service: "about the service",
	Requirements: "What the package needs beside it", Filter: "Resource, Terraform name or property", Modules: "All modules",
}

// TitlesFor returns the Titles of the pages about an API in a language.
func TitlesFor(language api.Language) Titles {
	titles := PageTitles
	if language.IsTerraform() {
		titles.Silent, titles.Filter, titles.Modules = "Silent changes, which validate does not find", "Resource or argument", "All services"
	}
	return titles
}

// SeverityWords are the words for the changes of one severity.
type SeverityWords struct {
	Severity record.Severity `json:"severity"`
	Noun     string          `json:"noun"`
	// Opening comes before the counts in a verdict where no change is graver.
	Opening string `json:"opening"`
}

const (
	noAPI     = "No provider API was found to compare"
	noChanges = "No API or docs changes found"
)

var severityWords = []SeverityWords{
	{record.Breaking, "breaking change", ""},
	{record.Notice, "notice", "No breaking API changes found; "},
	{record.Addition, "addition", "No breaking API changes found; "},
	{record.Docs, "docs change", "No API changes found; "},
}

// Words returns the Wording for an API in a language.
func Words(language api.Language) Wording {
	sides := map[string]string{}
	if words := api.TerraformSides; language.IsTerraform() {
		sides = map[string]string{string(api.Input): words[api.Input], string(api.Output): words[api.Output], BothSides(""): words[api.Input]}
	}
	return Wording{
		Sides:      sides,
		Severities: severityWords, NoAPI: noAPI, NoChanges: noChanges, Caveat: Caveat(api.Partial),
		BothSides: BothSides(""), DocsChanged: Describe(record.Change{Kind: record.DocsChanged}),
		OlderReader: olderReader, Requirements: RequirementsTitle,
		NoBreaks: noBreaks, Topics: Topics, Layout: PageLayout, KindOrder: kindOrder, WholeProvider: wholeProvider, Titles: TitlesFor(language),
		EntityOrder: entityOrder, ManyEntities: manyEntities, LeastFolded: LeastFolded,
		ComingFrom: comingFrom, AlsoAt: alsoAt, NamesListed: NamesListed, AndOthers: andOthers, LikewiseAt: likewiseAt, OtherPath: otherPath,
		Notes: noteWords,
		Stack: StackWording{Opening: forYourStack, Unaffected: StackUnaffected, Unseen: UnseenByStacks, Doubts: Doubts},
	}
}
