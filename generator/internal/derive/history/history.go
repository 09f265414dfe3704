// Package history turns a provider's stored records into each release's changes and each entity's timeline.
// It reads the store and never an archive, so better rules reach old releases.
//
// A history is read in three stages, each only as far as it is needed. An Outline lists the releases. Its Load compares
// those that the cache lacks, and gives the History. The changes of one release, or the properties of one entity, are then
// read by Comparison.Load or Excerpt.Load.
//
// A page is rendered again when anything that its renderer can reach has changed. So only Outline, History, Release and
// Timeline lead to the whole history. The other types are plain values, and a page is given those.
package history

import (
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/store"
	"github.com/annals-archive/annals/generator/internal/store/cache"
)

// Outline is the archived releases of one provider, before any is compared. The zero Outline has none.
type Outline struct {
	key cache.Key

	Releases []*Step // lowest first
	Latest   *Step   // nil if there are none

	records *store.Records
}

// NewOutline returns the stored releases that a selection takes, each with its base. Releases whose own records are
// damaged are left out. withNotes says that the provider has a repository.
func NewOutline(records *store.Records, selection version.Selection, withNotes bool) *Outline {
	o := &Outline{records: records}
	for _, entry := range records.Entries {
		if v, err := version.Parse(entry.Version); err == nil && selection.Contains(v) {
			var tag *store.TagEntry
			if withNotes {
				tag = records.Tag(entry.Version)
			}
			own := newStored(records.Loadable(entry), v, tag)
			o.Releases = append(o.Releases, &Step{Stored: own, Status: records.SourceStatus(entry.Version).Status, HasNotes: withNotes})
		}
	}
	slices.SortFunc(o.Releases, func(a, b *Step) int { return version.Order(a.Number, b.Number) })
	dated := make([]version.Dated, len(o.Releases))
	for i, r := range o.Releases {
		// A tag's date is only shown. The pairs were stored before it was known.
		dated[i] = version.Dated{Version: r.Number, Date: records.Entries[r.Version].Date}
	}
	unarchived := o.unarchived()
	for i, base := range version.Bases(dated) {
		if base.Index < 0 {
			continue
		}
		r := o.Releases[i]
		r.From, r.outOfOrder = o.Releases[base.Index].Stored, base.OutOfOrder
		r.pair, r.Skipped = records.Pair(&r.From.Release, &r.Release), countBetween(unarchived, r.From.Number, r.Number)
		if withNotes {
			r.outlineNotes(records.SpansBetween(r.From.Version, r.Version))
		}
	}
	o.Latest = o.latest()
	o.key = cache.Hash(o.Releases, o.Latest)
	return o
}

func (o *Outline) unarchived() []version.Version {
	archived := func(text string) bool { return o.Release(text) != nil }
	return version.ParseAll(slices.DeleteFunc(slices.Clone(o.records.Listing.Versions), archived))
}

func countBetween(versions []version.Version, base, release version.Version) int {
	count := 0
	for _, v := range versions {
		if base.Compare(v) < 0 && v.Compare(release) < 0 && (!v.Prerelease() || release.Prerelease()) {
			count++
		}
	}
	return count
}

// latest returns the release that the source calls latest, if that is archived. Otherwise it is the highest, and by
// preference one that is stable and not yanked.
func (o *Outline) latest() *Step {
	if r := o.Release(o.records.Listing.Latest); r != nil {
		return r
	}
	for _, fit := range []func(*Step) bool{
		func(r *Step) bool { return !r.Number.Prerelease() && !r.Status.Yanked },
		func(r *Step) bool { return !r.Number.Prerelease() },
		func(*Step) bool { return true },
	} {
		for _, r := range slices.Backward(o.Releases) {
			if fit(r) {
				return r
			}
		}
	}
	return nil
}

// Release returns the release with this normalised version, or nil.
func (o *Outline) Release(version string) *Step {
	for _, r := range o.Releases {
		if r.Version == version {
			return r
		}
	}
	return nil
}
