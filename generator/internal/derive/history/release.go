package history

import (
	"cmp"
	"slices"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/derive/compare"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/store/cache"
)

// Release is a compared release in its place in a History.
type Release struct {
	*Comparison
	Index int      // in History.Releases
	Base  *Release // nil for the earliest
}

// Comparison is a release that has been compared with its base.
type Comparison struct {
	key cache.Key // that of its file in the cache

	*Step
	Summary
	// Headings is its API without docs, inputs, outputs and nested types. BaseHeadings is nil for the earliest release.
	Headings, BaseHeadings *api.Package

	point   *Point
	details cache.Piece
}

// Summary is the part of a comparison that lists of releases show.
type Summary struct {
	Notes    []record.Note
	Warnings []record.Warning
	Coverage api.Coverage  // of the comparison with its base
	Counts   record.Counts // of its changes
	Rows     record.Counts // of the rows that pages make of them

	Census  map[api.EntityKind]int // of its entities
	Secrets bool                   // its API marks something as secret
}

// LoadedRelease is a comparison with its changes and files.
type LoadedRelease struct {
	*Comparison
	Changes []record.Change
	// Files are those that differ from the base's. Where the two were never at hand together, they have no lines.
	Files    []record.FileDiff
	APIFiles *apidiff.ChangedAPIFiles
	// AddedDocs has the docs of each entity that it adds.
	AddedDocs map[string]string
}

// Load reads the release's changes and files.
func (r *Comparison) Load() (_ *LoadedRelease, err error) {
	var d details
	if err := r.point.file.Read(r.details, &d); err != nil {
		return nil, err
	}
	if r.pair != nil {
		d.Files, err = r.pair.Files()
	}
	return &LoadedRelease{r, d.Changes, d.Files, d.APIFiles, d.Docs}, err
}

// Report returns the release's changes.json.
func (r *LoadedRelease) Report() *record.Report {
	var base *record.Release
	if r.From != nil {
		base = &r.From.Release
	}
	report := compare.Result{Changes: r.Changes, Coverage: r.Coverage, Warnings: r.Warnings}.Report(base, &r.Release, r.Files)
	if r.HasNotes {
		report.Upstream = cmp.Or(r.Upstream, &record.UpstreamRange{})
		report.Notes, report.NoteGaps, report.LeftOut = append([]record.Note{}, r.Notes...), r.NoteGaps, r.LeftOut
	}
	return report
}

// Entity returns the heading of an entity as the release has it, or else as its base did.
func (r *Comparison) Entity(token string) *api.Entity {
	if e := r.Headings.Entities[token]; e != nil || r.From == nil {
		return e
	}
	return r.BaseHeadings.Entities[token]
}

// Named returns the tokens that the release's changes and notes name, some of them twice.
func (r *Comparison) Named() (tokens []string) {
	for _, p := range r.point.parts {
		if p.Changed {
			tokens = append(append(tokens, p.Token), p.Named...)
		}
	}
	for _, note := range r.Notes {
		tokens = append(tokens, note.Tokens...)
	}
	return tokens
}

// Touched returns the sorted tokens of the entities of which the release changes more than the docs, or has a note; and those of
// them that it breaks.
func (r *Comparison) Touched() (touched, broken []string) {
	for _, p := range r.point.parts {
		if p.Counts.API() > 0 {
			touched = append(touched, p.Token)
		}
		if p.Counts.Breaking > 0 {
			broken = append(broken, p.Token)
		}
	}
	for _, note := range r.Notes {
		touched = append(touched, note.Tokens...)
		if note.Class == record.BreakingNote && note.CallsForAttention() {
			broken = append(broken, note.Tokens...)
		}
	}
	slices.Sort(touched)
	slices.Sort(broken)
	return slices.Compact(touched), slices.Compact(broken)
}

// descendsFrom reports whether the release's base, or any base behind that, passes a test.
func (r *Release) descendsFrom(test func(*Release) bool) bool {
	return r.Base != nil && (test(r.Base) || r.Base.descendsFrom(test))
}

// OlderReader returns the versions, of the base and the release, whose stored API is not that of today's readers.
func (r *Comparison) OlderReader() []string {
	if r.From == nil {
		return nil
	}
	return compare.OlderReader(&r.From.Release, &r.Release)
}
