package store

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/store/cache"
	"github.com/annals-archive/annals/generator/internal/text/safename"
)

// Records is one provider's part of the store. One goroutine may work on its releases while another does
// on its pairs; the statuses are safe for any.
type Records struct {
	dir   string
	cache cache.Folder
	// Entries are the archived releases, by version.
	Entries map[string]*Entry
	// Listing is what the source last offered.
	Listing Listing
	// Damaged are the records that could not be read when the others were.
	Damaged []*Damage

	mu       sync.Mutex // guards statuses
	statuses map[string]SourceStatus
	roll     map[string]Archived      // by version, as it was read; Roll adds the Entries
	pairs    map[string]*PairEntry    // by file name
	tags     map[string]*TagEntry     // by version
	spans    map[[2]string]*SpanEntry // by the versions of a base and its release
	packs    map[string]bool          // the IDs of those that are sound
}

// Listing is a source's list of releases.
type Listing struct {
	Versions []string `json:"versions"` // normalised, lowest first
	Latest   string   `json:"latest,omitempty"`
}

// SourceStatus is what was last seen of an archived release at its source.
type SourceStatus struct {
	record.Status
	// Integrity is the source's fingerprint when it was last checked, if that is not the one in the release's Entry.
	Integrity string `json:"integrity,omitempty"`
}

type statusHead struct {
	Version string `json:"version"`
	SourceStatus
}

// recordKind says where in a provider's folder the records of one kind are.
type recordKind struct {
	folder, ending string
	take           func(*Records, recordFile) error
}

// recordKinds has packs before the releases that need them.
var recordKinds = []recordKind{
	{"", ".listing", (*Records).takeListing},
	{"", ".roll", (*Records).takeRoll},
	{"packs", ".pack", (*Records).takePack},
	{"releases", ".release", (*Records).takeEntry},
	{"pairs", ".pair", (*Records).takePair},
	{"sightings", ".sighting", (*Records).takeStatus},
	{"tags", ".tag", (*Records).takeTag},
	{"notes", ".span", (*Records).takeSpan},
}

// Records reads the index of a provider's records and checks each against its checksum.
func (s *Store) Records(provider string) (*Records, error) {
	records := &Records{
		dir:     s.providerDir(provider),
		cache:   cache.Folder(s.CachePath(filepath.Join("changes", safename.Of(provider)))),
		Entries: map[string]*Entry{}, statuses: map[string]SourceStatus{},
		pairs: map[string]*PairEntry{}, packs: map[string]bool{},
		tags: map[string]*TagEntry{}, spans: map[[2]string]*SpanEntry{},
	}
	for _, kind := range recordKinds {
		paths, err := recordsIn(filepath.Join(records.dir, kind.folder), kind.ending)
		if err != nil {
			return nil, err
		}
		damaged, err := readHeads(paths, func(file recordFile) error { return kind.take(records, file) })
		if err != nil {
			return nil, err
		}
		records.Damaged = append(records.Damaged, damaged...)
	}
	records.noteMissingPacks()
	records.completeRoll()
	records.recoverDigests(sync.OnceValue(s.keptDigests))
	return records, nil
}

func (s *Store) providerDir(provider string) string {
	return filepath.Join(s.dir, "records", "providers", safename.Of(provider))
}

// ProvidersOtherThan returns the names of the providers that have records, apart from some.
func (s *Store) ProvidersOtherThan(names []string) (others []string) {
	folders, _ := os.ReadDir(filepath.Join(s.dir, "records", "providers")) // no folder, no providers
	for _, folder := range folders {
		if folder.IsDir() && !slices.ContainsFunc(names, func(name string) bool { return safename.Of(name) == folder.Name() }) {
			others = append(others, folder.Name())
		}
	}
	return others
}

// Versions returns those of a provider's releases whose own records are sound. It reads no other record.
func (s *Store) Versions(provider string) (versions []string, err error) {
	paths, err := recordsIn(filepath.Join(s.providerDir(provider), "releases"), ".release")
	if err != nil {
		return nil, err
	}
	records := &Records{Entries: map[string]*Entry{}}
	_, err = readHeads(paths, records.takeEntry)
	return slices.Sorted(maps.Keys(records.Entries)), err
}

func (s *Records) noteMissingPacks() {
	for _, version := range slices.Sorted(maps.Keys(s.Entries)) {
		for _, id := range s.Entries[version].Packs {
			if !s.packs[id] && !s.damaged(s.packPath(id)) {
				s.Damaged = append(s.Damaged, &Damage{s.packPath(id), "it is missing"})
			}
		}
	}
}

func (s *Records) damaged(path string) bool {
	return slices.ContainsFunc(s.Damaged, func(d *Damage) bool { return d.Path == path })
}

func (s *Records) takeListing(file recordFile) error {
	s.Listing = Listing{}
	return file.decodeHead(&s.Listing)
}

// PutListing records what the source offers now.
func (s *Records) PutListing(listing Listing) error {
	return writeRecord(filepath.Join(s.dir, "source.listing"), listing, nil, s.takeListing)
}

func (s *Records) takeStatus(file recordFile) error {
	var head statusHead
	if err := file.decodeHead(&head); err != nil {
		return err
	}
	s.statuses[head.Version] = head.SourceStatus
	return nil
}

// SourceStatus returns what was last seen of a release; the zero value if all was well.
func (s *Records) SourceStatus(version string) SourceStatus {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.statuses[version]
}

// PutSourceStatus records what was seen of a release.
func (s *Records) PutSourceStatus(version string, status SourceStatus) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	path := filepath.Join(s.dir, "sightings", safename.Of(version)+".sighting")
	if status != (SourceStatus{}) {
		return writeRecord(path, statusHead{version, status}, nil, s.takeStatus)
	}
	delete(s.statuses, version)
	if err := os.Remove(path); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}

// Unmended returns the damage that remains, other than what Lost and LostPacks tell of.
func (s *Records) Unmended() []error {
	var remaining []error
	for _, damage := range s.Damaged {
		if _, err := os.Stat(damage.Path); errors.Is(err, os.ErrNotExist) || slices.Contains([]string{".pack", ".release"}, filepath.Ext(damage.Path)) {
			continue
		}
		file, err := readRecord(damage.Path)
		if err == nil {
			err = file.decodeHead(&struct{}{})
		}
		if err != nil {
			remaining = append(remaining, err)
		}
	}
	return remaining
}

// LostPacks returns the versions that need each pack that is damaged or missing, by its path.
func (s *Records) LostPacks() map[string][]string {
	needing := map[string][]string{}
	for version, entry := range s.Entries {
		for _, id := range entry.Packs {
			if !s.packs[id] {
				needing[s.packPath(id)] = append(needing[s.packPath(id)], version)
			}
		}
	}
	return needing
}

// RemoveDamagedPacks is for when there are no LostPacks, and so no release needs them any longer.
func (s *Records) RemoveDamagedPacks() {
	for _, damage := range s.Damaged {
		if id, isPack := strings.CutSuffix(filepath.Base(damage.Path), ".pack"); isPack && !s.packs[id] {
			_ = os.Remove(damage.Path) // harmless if it stays
		}
	}
}

// Cache returns the folder for what is derived from the records.
func (s *Records) Cache() cache.Folder { return s.cache }

// Dir returns the folder that holds the provider's records.
func (s *Records) Dir() string { return s.dir }
