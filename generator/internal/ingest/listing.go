package ingest

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/annals-archive/annals/generator/internal/ingest/source"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/store"
)

// listing is a source's listing with its versions parsed.
type listing struct {
	source.Listing
	versions []version.Version       // lowest first
	offers   map[string]source.Offer // by normalised version
}

// List asks the source what it has. It changes nothing, so the lists of many providers may be fetched at once.
func (j *Job) List(ctx context.Context) {
	if j.Source == nil {
		return
	}
	listed, err := j.Source.List(ctx)
	if ctx.Err() != nil {
		return
	}
	if err != nil {
		j.unreachable(err)
		return
	}
	if j.looksUnmounted(listed) {
		j.warn("the folder %s holds no release, so none is taken to be withdrawn; check `dir:`, and that the folder is mounted", j.Provider.Dir)
		return
	}
	if err := j.checkFolder(listed); err != nil {
		j.fail(err)
		return
	}
	for _, problem := range listed.Problems {
		j.fail(problem)
	}
	j.listing = &listing{Listing: listed, offers: map[string]source.Offer{}}
	for _, offer := range listed.Releases {
		v, err := version.Parse(offer.Version)
		if err != nil {
			j.warn("%v; that release is left out", err)
			continue
		}
		if _, twice := j.listing.offers[v.String()]; !twice {
			j.listing.offers[v.String()] = offer
			j.listing.versions = append(j.listing.versions, v)
		}
	}
	slices.SortStableFunc(j.listing.versions, version.Version.Compare)
}

// looksUnmounted reports whether a folder is empty, and so tells nothing. If it has never had a release, and must have
// one, Check calls that a mistake in the configuration instead.
func (j *Job) looksUnmounted(listed source.Listing) bool {
	return len(listed.Releases)+len(listed.Problems) == 0 && (len(j.Records.Roll()) > 0 || j.Provider.Optional)
}

// checkFolder keeps a folder of another package out of the provider's history.
func (j *Job) checkFolder(listed source.Listing) error {
	held := ""
	for _, text := range slices.Sorted(maps.Keys(j.Records.Entries)) {
		entry := j.Records.Entries[text]
		if listed.Package == "" || source.SamePackage(entry.Package, listed.Package) || source.SamePackage(entry.Name, listed.Package) {
			return nil
		}
		if entry.Ecosystem != ecosystem.Other { // which has no name but its file's
			held = entry.Package
		}
	}
	if held == "" {
		return nil
	}
	return fmt.Errorf("the folder %s holds releases of %q, but the store holds %q under this name, so none was archived; "+
		"check `dir:`, give the new package a name of its own, or delete %s", j.Provider.Dir, listed.Package, held, j.Records.Dir())
}

// offer returns the source's release of a version, if it was listed.
func (j *Job) offer(version string) (source.Offer, bool) {
	if j.listing == nil {
		return source.Offer{}, false
	}
	offer, listed := j.listing.offers[version]
	return offer, listed
}

// recordListing records the listing, and what it shows of the archived releases.
func (j *Job) recordListing(ctx context.Context) error {
	if j.listing == nil {
		return nil
	}
	stored := store.Listing{Versions: []string{}}
	for _, v := range j.listing.versions {
		stored.Versions = append(stored.Versions, v.String())
	}
	if latest, err := version.Parse(j.listing.Latest); err == nil {
		stored.Latest = latest.String()
	}
	if err := j.Records.PutListing(stored); err != nil {
		return err
	}
	for _, release := range j.Records.Roll() {
		if !j.selects(release.Version) {
			continue
		}
		status := j.currentStatus(ctx, release)
		if ctx.Err() != nil {
			return ctx.Err() // a look that was cut short shows nothing
		}
		if err := j.Records.PutSourceStatus(release.Version, status); err != nil {
			return err
		}
		// The date of other bytes is not that of the archived ones.
		entry, date := j.Records.Entries[release.Version], j.listing.offers[release.Version].Date
		if entry != nil && entry.Date.IsZero() && !date.IsZero() && status.NewDigest == "" {
			if err := j.Records.PutDate(entry, date); err != nil {
				return err
			}
		}
	}
	return nil
}

func (j *Job) currentStatus(ctx context.Context, release store.Archived) store.SourceStatus {
	status := j.Records.SourceStatus(release.Version)
	offer, listed := j.listing.offers[release.Version]
	if !listed {
		return j.unlistedStatus(release, status)
	}
	status.Withdrawn, status.Yanked, status.YankReason = time.Time{}, offer.Yanked, offer.YankReason
	if release.Digest == "" {
		return status // nothing is left to compare with
	}
	switch offer.Integrity {
	case "", status.Integrity:
	case release.Integrity, release.Digest:
		status.Integrity, status.NewDigest = "", ""
	default:
		digest, err := j.currentDigest(ctx, offer)
		if errors.As(err, &source.HeldBack{}) {
			break // the bytes are looked at once they may be had
		}
		if err != nil {
			j.unreachable(fmt.Errorf("%s: %w", release.Version, err))
			break
		}
		status.Integrity, status.NewDigest = offer.Integrity, ""
		if digest != release.Digest {
			status.NewDigest = digest
			j.warnDigest(release.Version)
		}
	}
	return status
}

func (j *Job) warnDigest(version string) {
	j.warn("the source now has other bytes for %s; the archive keeps the first, and its page says so", version)
}

func (j *Job) currentDigest(ctx context.Context, offer source.Offer) (string, error) {
	if strings.HasPrefix(offer.Integrity, "sha256:") {
		return offer.Integrity, nil
	}
	got, err := j.download(ctx, offer)
	got.discard()
	return got.digest, err
}

func (j *Job) unlistedStatus(release store.Archived, status store.SourceStatus) store.SourceStatus {
	if len(j.listing.Problems) > 0 || j.listing.Partial {
		return status
	}
	if status.Withdrawn.IsZero() {
		status.Withdrawn = j.Now.UTC().Truncate(24 * time.Hour)
		j.warn("the source no longer lists %s; the archive keeps it", release.Version)
	}
	return status
}
