package ingest

import (
	"cmp"
	"slices"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/store"
	"github.com/annals-archive/annals/generator/internal/text/safename"
)

// step is one release of the archive that the job is to leave behind.
type step struct {
	number version.Version
	// release is the release's record, without its API; nil until a new one has been read.
	release *record.Release
	// lost is what the roll says of a release whose record is to be rebuilt from the same bytes; else it is zero.
	lost store.Archived
	// lostDigest is for record.Status, where other bytes stand in for lost ones.
	lostDigest string
	// read says that its API is to be read: it is new, its record is damaged, or the readers have improved.
	read bool
	// provider is the name in an archived release's API, which finds it again in a Terraform schema that has several.
	provider string
	// pages is the commit whose docs pages were added to tree, if any were.
	pages string

	// Set by the goroutines that fetch and unpack it.
	fetched  chan struct{}
	download download
	tree     *archive.Tree
	err      error
}

// digest returns that of the bytes which the step's release was archived from; empty if any bytes will do.
func (s *step) digest() string {
	if s.release != nil {
		return s.release.Digest
	}
	return s.lost.Digest
}

// plan returns the selected releases, stored and to be fetched, lowest first.
func (j *Job) plan(replaceable []string) []*step {
	steps := append(j.storedSteps(), j.lostSteps(replaceable)...)
	if j.listing != nil {
		j.warnUnlisted()
		steps = append(steps, j.newSteps()...)
	}
	return sortSteps(steps)
}

func sortSteps(steps []*step) []*step {
	slices.SortFunc(steps, func(a, b *step) int { return version.Order(a.number, b.number) })
	return steps
}

func (j *Job) storedSteps() (steps []*step) {
	for text, entry := range j.Records.Entries {
		if v, err := version.Parse(text); err == nil && j.Provider.Versions.Contains(v) {
			release := entry.Release
			steps = append(steps, &step{
				number: v, release: &release, provider: entry.Name, read: entry.Reader < api.ReaderVersion || j.Records.Fault(entry) != nil,
			})
		}
	}
	return steps
}

// lostSteps returns a step for each selected release whose record is damaged or missing.
func (j *Job) lostSteps(replaceable []string) []*step {
	var steps []*step
	for _, release := range j.lost() {
		v, err := version.Parse(release.Version)
		if err != nil {
			continue
		}
		s := &step{number: v, read: true}
		if !slices.Contains(replaceable, release.Version) {
			s.lost = release
		} else if release.Reported {
			s.lostDigest = release.Digest // the record went by mishap, so nobody has accepted the other bytes
		}
		steps = append(steps, s)
	}
	return steps
}

// replaceable returns the versions that have no record, and of which an earlier build found other bytes at the source.
// Deleting the record is the way to ask for those.
func (j *Job) replaceable(lost []store.Archived) (versions []string) {
	for _, release := range lost {
		_, offered := j.offer(release.Version)
		if offered && !j.Records.ReleaseDamaged(release.Version) && j.Records.SourceStatus(release.Version).NewDigest != "" {
			versions = append(versions, release.Version)
		}
	}
	return versions
}

// newSteps returns a step for each wanted release that was never archived. Semver tells 1.0.0-RC from 1.0.0-rc, but the
// two would share a record and an address, so the one that came first keeps them.
func (j *Job) newSteps() []*step {
	holders := map[string]string{}
	for _, release := range j.Records.Roll() {
		holders[safename.Of(release.Version)] = release.Version
	}
	var steps []*step
	for _, v := range j.wanted() {
		switch name := safename.Of(v.String()); holders[name] {
		case "":
			if j.withholdIfListedSo(v) {
				continue
			}
			holders[name] = v.String()
			steps = append(steps, &step{number: v, read: true})
		case v.String():
		default:
			j.warn("%s differs from %s only by case; that release is left out", v, holders[name])
		}
	}
	return steps
}

// wanted returns the versions to have from the source, lowest first. One that is held back does not count towards last.
func (j *Job) wanted() []version.Version {
	var wanted []version.Version
	room := cmp.Or(j.Provider.Last, len(j.listing.versions))
	for _, v := range slices.Backward(j.listing.versions) {
		if !j.Provider.Versions.Contains(v) {
			continue
		}
		if room > 0 {
			wanted = append(wanted, v)
		}
		if j.listing.offers[v.String()].HeldBy == "" {
			room--
		}
	}
	slices.Reverse(wanted)
	return wanted
}

func (j *Job) warnUnlisted() {
	for _, exact := range j.Provider.Versions.Exact() {
		same := func(v version.Version) bool { return v.Compare(exact) == 0 }
		if !slices.ContainsFunc(j.listing.versions, same) && j.Records.Entries[exact.String()] == nil {
			j.warn("versions names %s, which the source does not list", exact)
		}
	}
}
