package store

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/text/safename"
)

// Archived is what the roll says of a release: enough to miss its record, and to rebuild that from the same bytes.
type Archived struct {
	Version   string    `json:"version"`
	Digest    string    `json:"digest,omitempty"` // empty if no record tells it any longer
	Integrity string    `json:"integrity,omitempty"`
	Date      time.Time `json:"date,omitzero"`
	// Reported says that a build has already failed over the loss of its record.
	Reported bool `json:"reported,omitempty"`
}

// rollHead lists every release that a provider's records have ever held.
type rollHead struct {
	Releases []Archived `json:"releases"`
}

func (s *Records) takeRoll(file recordFile) error {
	var head rollHead
	if err := file.decodeHead(&head); err != nil {
		return err
	}
	s.roll = map[string]Archived{}
	for _, release := range head.Releases {
		s.roll[release.Version] = release
	}
	return nil
}

// completeRoll adds the releases that only other records tell of. Pairs and statuses are asked only if there is no sound
// roll, as in an older store: a killed build leaves some of those for a release that it never archived.
func (s *Records) completeRoll() {
	var versions []string
	if s.roll == nil {
		s.roll = map[string]Archived{}
		versions = slices.Collect(maps.Keys(s.statuses))
		for _, pair := range s.pairs {
			versions = append(versions, pair.From, pair.To)
		}
	}
	for _, damage := range s.Damaged {
		if name, isRelease := strings.CutSuffix(filepath.Base(damage.Path), ".release"); isRelease {
			versions = append(versions, name) // last, because a file's name has lost the version's case
		}
	}
	known := map[string]bool{}
	for _, release := range s.Roll() {
		known[safename.Of(release.Version)] = true
	}
	for _, version := range versions {
		if name := safename.Of(version); !known[name] && !known[version] {
			known[name], s.roll[version] = true, Archived{Version: version, Reported: true}
		}
	}
}

// recoverDigests finds the digest of each release that the roll knows only by name, if one of the kept downloads is that
// release. A pair's name is made from two digests, so with its other release known, it shows which download fits.
func (s *Records) recoverDigests(kept func() []string) {
	for _, lost := range s.Lost() {
		for _, name := range slices.Sorted(maps.Keys(s.pairs)) {
			pair := s.pairs[name]
			if lost.Digest != "" || pair.From != lost.Version && pair.To != lost.Version {
				continue
			}
			for _, digest := range kept() {
				release := &record.Release{Version: lost.Version, Digest: digest}
				before, after := s.Entries[pair.From], s.Entries[pair.To]
				if before != nil && pairName(&before.Release, release, pair.Detail) == name ||
					after != nil && pairName(release, &after.Release, pair.Detail) == name {
					lost.Digest = digest
					s.roll[lost.Version] = lost
				}
			}
		}
	}
}

// Archived returns an entry as the roll has it.
func (e *Entry) Archived() Archived {
	return Archived{Version: e.Version, Digest: e.Digest, Integrity: e.Integrity, Date: e.Date}
}

// Roll returns every release that was ever archived, whether or not it still has its record, sorted as text.
func (s *Records) Roll() []Archived {
	all := map[string]Archived{}
	maps.Copy(all, s.roll)
	for version, entry := range s.Entries {
		all[version] = entry.Archived()
	}
	return slices.SortedFunc(maps.Values(all), func(a, b Archived) int { return strings.Compare(a.Version, b.Version) })
}

// Lost returns the archived releases whose own records are damaged or missing.
func (s *Records) Lost() []Archived {
	return slices.DeleteFunc(s.Roll(), func(release Archived) bool { return s.Entries[release.Version] != nil })
}

// ReleaseDamaged reports whether the record of a version was there but could not be read.
func (s *Records) ReleaseDamaged(version string) bool { return s.damaged(s.ReleasePath(version)) }

// MarkReported notes that a build has failed over a lost release. PutRoll keeps that.
func (s *Records) MarkReported(release Archived) {
	release.Reported = true
	s.roll[release.Version] = release
}

// PutRoll records which releases have been archived. A provider with no records gets none.
func (s *Records) PutRoll() error {
	if _, err := os.Stat(s.dir); os.IsNotExist(err) {
		return nil
	}
	return writeRecord(filepath.Join(s.dir, "archived.roll"), rollHead{s.Roll()}, nil, s.takeRoll)
}
