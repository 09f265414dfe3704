package history

import (
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/store"
	"github.com/annals-archive/annals/generator/internal/store/cache"
)

// Stored is what the store has of one release by itself.
type Stored struct {
	key cache.Key

	*store.Entry
	Number version.Version
	Tag    *store.TagEntry // nil where the provider's repository was not read for this release
}

func newStored(entry *store.Entry, number version.Version, tag *store.TagEntry) *Stored {
	tagID := ""
	if tag != nil {
		tagID = tag.ID
	}
	if tag != nil && entry.Date.IsZero() {
		dated := *entry
		dated.Date, entry = tag.Date, &dated
	}
	return &Stored{cache.Hash(entry.ID, tagID), entry, number, tag}
}

// Step is a stored release, and what the store has of the way to it from its base.
type Step struct {
	*Stored
	Status  record.Status
	From    *Stored // its base; nil for the earliest release
	Skipped int     // releases that the source lists between the two, and that the archive lacks

	HasNotes bool                  // the provider has a repository
	Upstream *record.UpstreamRange // nil where the pin of either release is unknown
	NoteGaps []record.NoteGap      // why Upstream is nil, or the notes may be incomplete
	LeftOut  record.LeftOut

	pair       *store.PairEntry
	outOfOrder bool
	spans      []*store.SpanEntry
}

// Detail returns how much the store holds of the difference from the base; zero if nothing.
func (r *Step) Detail() store.Detail {
	if r.pair == nil {
		return 0
	}
	return r.pair.Detail
}

// FilesLost reports whether the store has neither the difference from the base nor the manifests that would give it.
func (r *Step) FilesLost() bool {
	return r.pair == nil && r.From != nil && (r.Hollow || r.From.Hollow)
}

// Requirements returns the runtimes and dependencies whose ranges differ from the base's.
func (r *Step) Requirements() []record.Requirement {
	if r.From == nil {
		return nil
	}
	return record.ChangedRequirements(&r.From.Release, &r.Release)
}

// VersionOf returns the version of a release; "" for nil.
func VersionOf(r *Stored) string {
	if r == nil {
		return ""
	}
	return r.Version
}
