package record

import (
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

// Check is what upgrades do to programs: the object of `annals check`. Its lists are never nil.
type Check struct {
	Format    int              `json:"format"`
	Upgrades  []Upgrade        `json:"upgrades"`
	Findings  []ProgramFinding `json:"findings"` // sorted by file and line
	Unread    []Unread         `json:"unread"`
	Unchanged []Unchanged      `json:"unchanged"`
	// Remarks are sentences on the packages that there was no call to check, such as those that are up to date.
	Remarks []string `json:"remarks"`
}

// Upgrade is one package's move from one version to another.
type Upgrade struct {
	Package   string       `json:"package"`
	Ecosystem ecosystem.ID `json:"ecosystem"`
	From      string       `json:"from"` // empty for a provider that is new
	To        string       `json:"to"`
	Coverage  api.Coverage `json:"coverage"`
	// Unaffected counts the breaking changes and notices that touch no line.
	Unaffected int `json:"unaffected"`
	// Ignored counts the findings that a comment accepts.
	Ignored int `json:"ignored"`
	// Importers counts the source files that import the package.
	Importers int `json:"importers"`
	// FromRange and ToRange are set where nothing pins a version, so that it is the highest in a range, or with FromLowest
	// the lowest.
	FromRange  string `json:"from_range,omitempty"`
	ToRange    string `json:"to_range,omitempty"`
	FromLowest bool   `json:"from_lowest,omitempty"`
	// Files are those that the versions were read from.
	Files        []string      `json:"files,omitempty"`
	Requirements []Requirement `json:"requirements"`
	Warnings     []Warning     `json:"warnings"`
	// Notes are those on what the programs use, but for the breaking ones, which are findings.
	Notes []NoteInUse `json:"notes,omitempty"`
	// OlderReader is as in a Report.
	OlderReader []string `json:"older_reader,omitempty"`
	URL         string   `json:"url,omitempty"` // of the archive's comparison
}

// Unchanged is a provider that no upgrade moves. Its version is a range or is empty, where nothing pins it.
type Unchanged struct {
	Package string `json:"package"`
	Version string `json:"version"`
}

// NoteInUse is a note, with the names by which programs use the things that it is about.
type NoteInUse struct {
	Note
	Names []string `json:"names"`
}

// ProgramFinding is a line that an upgrade touches. It has either a Change, or a Note and a Name.
type ProgramFinding struct {
	Verdict Verdict `json:"verdict"`
	Package string  `json:"package"`
	Upgrade int     `json:"upgrade"` // an index of Check.Upgrades, which may have a package several times
	File    string  `json:"file"`
	Line    int     `json:"line"`
	Change  *Change `json:"change,omitempty"`
	// Path is the program's own way to the changed property, in the package's language. The change has the shortest.
	Path  string `json:"path,omitempty"`
	Note  *Note  `json:"note,omitempty"`
	Name  string `json:"name,omitempty"` // of the resource or function, in the package's language
	Doubt Doubt  `json:"doubt,omitempty"`
	// Already says that the line does not fit the older release either.
	Already bool `json:"already,omitempty"`
	// InModule names the call of an installed module and the place in that, where File and Line are those of the call.
	InModule string `json:"in_module,omitempty"`
	// Shape is how to write the value of an input that was retyped or is left out, where that holds an object.
	Shape string `json:"shape,omitempty"`
	// MovedTo are the names that the newer release has for one that is gone, where the change has no replacement.
	MovedTo []string `json:"moved_to,omitempty"`
	// Quote is what a note says of the property, or of the resource or function.
	Quote *NoteSentence `json:"quote,omitempty"`
	// Also are the paths of the other changes that the same value, which could not be followed, may meet.
	Also []string `json:"also,omitempty"`
	URL  string   `json:"url,omitempty"` // of the changed thing's history in the archive
}

// NoteSentence is one sentence of a note, as text with code between backticks. Where no note speaks of an input that is left out,
// it is from that input's docs, and its Source is FromDocs.
type NoteSentence struct {
	Text    string     `json:"text"`
	Source  NoteSource `json:"source"`
	Version string     `json:"version"`
}

// Unread is a file whose programs, or whose versions, could not be checked.
type Unread struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// Count returns the number of findings with a verdict.
func (c *Check) Count(verdict Verdict) int {
	count := 0
	for _, f := range c.Findings {
		if f.Verdict == verdict {
			count++
		}
	}
	return count
}

// Complete reports whether everything was checked, so that no line can have been missed.
func (c *Check) Complete() bool { return len(c.Unread) == 0 }
