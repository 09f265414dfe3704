package ingest

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/annals-archive/annals/generator/internal/ingest/upstream"
	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/version"
)

// notesWork is what to ask of a provider's repositories. Every span is read whenever one is, since a changelog can be
// edited at any time, and one parsed changelog serves them all.
type notesWork struct {
	tags  []string    // the versions, lowest first, whose tags may have more to tell
	spans [][2]string // a base and its release
	// unread says that some of it was never read, and unsettled that asking again could better some of what was.
	unread, unsettled bool
	provisional       bool
}

// archivedReleases returns the releases that the site will have, lowest first.
func (j *Job) archivedReleases() []version.Dated {
	var releases []version.Dated
	for text, entry := range j.Records.Entries {
		if v, err := version.Parse(text); err == nil && j.Provider.Versions.Contains(v) {
			releases = append(releases, version.Dated{Version: v, Date: entry.Date})
		}
	}
	slices.SortFunc(releases, func(a, b version.Dated) int { return version.Order(a.Version, b.Version) })
	return releases
}

func (j *Job) planNotes(releases []version.Dated) notesWork {
	var work notesWork
	origin := j.origin()
	for i, base := range version.Bases(releases) {
		to := releases[i].String()
		if tag := j.Records.Tag(to); tag == nil || j.mayClose(tag.Gaps) || tag.Origin != origin {
			work.tags, work.unread, work.unsettled = append(work.tags, to), work.unread || tag == nil, true
		}
		if base.Index < 0 {
			continue
		}
		from := releases[base.Index].String()
		work.spans = append(work.spans, [2]string{from, to})
		span := j.Records.Span(from, to)
		if span == nil {
			work.unread = true
			continue
		}
		work.provisional = work.provisional || span.Provisional
		work.unsettled = work.unsettled || j.mayClose(span.Gaps) || span.Reader < upstream.Version || span.Origin != origin
	}
	return work
}

// origin returns a hash of where the provider's repositories are. A folder counts by its way from the store, which is
// the same in every checkout.
func (j *Job) origin() string {
	sum := sha256.New()
	records, _ := filepath.Abs(j.Records.Dir()) // the store was opened there
	for _, repo := range []config.Repository{j.Provider.Repo, j.Provider.Upstream} {
		way, _ := filepath.Rel(records, repo.Folder) // empty for a URL
		fmt.Fprintln(sum, filepath.ToSlash(way), upstream.Location{URL: repo.URL})
	}
	return fmt.Sprintf("%.6x", sum.Sum(nil))
}

// worthAsking reports whether the repositories may say anything that the store lacks.
func (j *Job) worthAsking(work notesWork) bool {
	hasURL := j.Provider.Repo.URL+j.Provider.Upstream.URL != ""
	hasFolder := j.Provider.Repo.Folder+j.Provider.Upstream.Folder != ""
	// Only a fetch can tell that a URL has moved on.
	if work.unread || work.provisional && hasURL {
		return true
	}
	if tried, err := os.ReadFile(j.triedPath()); err == nil {
		return string(tried) != j.attempt(work)
	}
	return work.unsettled || hasFolder
}

// mayClose reports whether asking again could close any of some gaps.
func (j *Job) mayClose(gaps []record.NoteGap) bool {
	hasUpstream := j.Provider.Upstream.Folder+j.Provider.Upstream.URL != ""
	return slices.ContainsFunc(gaps, func(g record.NoteGap) bool { return hasUpstream || g.Reason != upstream.NoUpstream })
}

// Most gaps never close: an alpha has no tag. So the cache holds a hash of the work and of where
// the repositories stood, and they are not asked again until that changes or a new release needs them anyway.

func (j *Job) triedPath() string {
	return j.Store.CachePath(filepath.Join("git", j.Provider.Name+".tried"))
}

func (j *Job) attempt(work notesWork) string {
	sum := sha256.New()
	fmt.Fprintln(sum, upstream.Version, work.tags, work.spans)
	fmt.Fprintln(sum, upstream.Location(j.Provider.Repo).Fingerprint(), upstream.Location(j.Provider.Upstream).Fingerprint())
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// markTried may fail, which only costs another try.
func (j *Job) markTried(work notesWork) {
	if os.MkdirAll(filepath.Dir(j.triedPath()), 0o755) == nil {
		_ = os.WriteFile(j.triedPath(), []byte(j.attempt(work)), 0o644)
	}
}
