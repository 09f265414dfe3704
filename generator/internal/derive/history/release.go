package history

import (
	"cmp"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/derive/compare"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/store"
	"github.com/annals-archive/annals/generator/internal/store/cache"
)

// Release is an archived release in its place in the history.
type Release struct {
	seal cache.Seal // set only in storedCopy and copyWithBase

	*store.Entry `key:"ID"`

	Number  version.Version
	Index   int // in History.Releases
	Status  record.Status
	Base    *Release // nil for the earliest
	Skipped int      // releases that the source lists between Base and this one, and that the archive lacks

	// Set by History.IncludeNotes.
	NotesIncluded bool                  // the provider has a repository
	Tag           *store.TagEntry       // nil where the provider's repository was not read for this release
	Upstream      *record.UpstreamRange // nil where the pin of this release or of its base is unknown
	NoteGaps      []record.NoteGap      // why Upstream is nil, or Notes may be incomplete

	// Set by History.Load.
	Summary
	// Headings is the API without its docs, inputs, outputs and nested types.
	Headings *api.Package `key:"ID"`
	// Named are the tokens that its changes and notes name, some of them twice.
	Named []string `key:"Base"`

	pair       *store.PairEntry
	outOfOrder bool
	spans      []*store.SpanEntry
	// replacementsMarked says that its API is taken to be the stored one with the Replaces of Tag.
	replacementsMarked bool

	file    cache.File  `key:"ID"`
	details cache.Piece `key:"ID"`
	// What stored and withBase return, once the history is loaded: a long one has a million uses for them.
	storedCopy, copyWithBase *Release `key:"ID"`
}

// Summary is what a release came to.
type Summary struct {
	Notes    []record.Note
	Warnings []record.Warning
	Coverage api.Coverage  // of the comparison with its base
	Counts   record.Counts // of its changes
	Rows     record.Counts // of the rows that pages make of them

	Resources, Functions int
	Secrets              bool // its API marks something as secret
}

// LoadedRelease is a release with its changes.
type LoadedRelease struct {
	*Release
	Changes []record.Change
	// Files are those that differ from the base's. Where the two were never at hand together, they have no lines.
	Files    []record.FileDiff
	APIFiles *apidiff.ChangedAPIFiles
	// AddedDocs has the docs of each entity that it adds.
	AddedDocs map[string]string
}

// Load reads the changes and files of a release of a loaded history.
func (r *Release) Load() (_ *LoadedRelease, err error) {
	var d details
	if err := r.file.Read(r.details, &d); err != nil {
		return nil, err
	}
	if r.pair != nil {
		d.Files, err = r.pair.Files()
	}
	return &LoadedRelease{r, d.Changes, d.Files, d.APIFiles, d.Docs}, err
}

// Detail returns how much the store holds of the difference from the base; zero if nothing.
func (r *Release) Detail() store.Detail {
	if r.pair == nil {
		return 0
	}
	return r.pair.Detail
}

// FilesLost reports whether the store has neither the difference from the base nor the manifests that would give it.
func (r *Release) FilesLost() bool {
	return r.pair == nil && r.Base != nil && (r.Hollow || r.Base.Hollow)
}

// Report returns the release's changes.json.
func (r *LoadedRelease) Report() *record.Report {
	var base *record.Release
	if r.Base != nil {
		base = &r.Base.Release
	}
	report := compare.Result{Changes: r.Changes, Coverage: r.Coverage, Warnings: r.Warnings}.Report(base, &r.Entry.Release, r.Files)
	if r.NotesIncluded {
		report.Upstream = cmp.Or(r.Upstream, &record.UpstreamRange{})
		report.Notes, report.NoteGaps = append([]record.Note{}, r.Notes...), r.NoteGaps
	}
	return report
}

// Requirements returns what the release needs otherwise than its base did.
func (r *Release) Requirements() []record.Requirement {
	if r.Base == nil {
		return nil
	}
	return record.ChangedRequirements(&r.Base.Release, &r.Release)
}

// OlderReader returns the versions, of the base and the release, whose stored API is not that of today's readers.
func (r *Release) OlderReader() []string {
	if r.Base == nil {
		return nil
	}
	return compare.OlderReader(&r.Base.Release, &r.Release)
}

// Entity returns the heading of an entity as the release has it, or else as its base did.
func (r *Release) Entity(token string) *api.Entity {
	if e := r.Headings.Entities[token]; e != nil || r.Base == nil {
		return e
	}
	return r.Base.Headings.Entities[token]
}

// descendsFrom reports whether the release's base, or any base behind that, passes a test.
func (r *Release) descendsFrom(test func(*Release) bool) bool {
	return r.Base != nil && (test(r.Base) || r.Base.descendsFrom(test))
}
