package store

import (
	"path/filepath"
	"slices"
	"time"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/text/safename"
)

// Entry is an archived release without its API and manifest, which Load supplies.
type Entry struct {
	record.Release
	// Integrity is the source's own fingerprint of the download, if it gave one.
	Integrity string       `json:"integrity,omitempty"`
	Name      string       `json:"pulumi_package"`
	Language  api.Language `json:"language"`
	Gaps      []api.Gap    `json:"gaps,omitempty"`
	Packs     []string     `json:"packs"`

	// ID changes whenever the record does.
	ID string `json:"-"`
	// Hollow says that the API and manifest are lost, and load as empty; see Loadable.
	Hollow bool `json:"-"`

	path string
}

// contents is the body of a release's record.
type contents struct {
	api    api.Package // without its entities and objects
	chunks []chunkRef
}

type chunkRef struct {
	id   chunkID
	pack int // an index of Packs
}

func (s *Records) packPath(id string) string {
	return filepath.Join(s.dir, "packs", safename.Of(id)+".pack")
}

// ReleaseDir returns the folder of the releases' own records.
func (s *Records) ReleaseDir() string { return filepath.Join(s.dir, "releases") }

// ReleasePath returns where the record of a version belongs.
func (s *Records) ReleasePath(version string) string {
	return filepath.Join(s.ReleaseDir(), safename.Of(version)+".release")
}

func (s *Records) takePack(file recordFile) error {
	s.packs[file.id] = true
	return nil
}

// Fault returns why an entry cannot be loaded, or nil if it can.
func (s *Records) Fault(entry *Entry) error {
	for _, id := range entry.Packs {
		if !s.packs[id] {
			return &Damage{s.packPath(id), "it is missing, or its checksum does not match"}
		}
	}
	return nil
}

// Loadable returns an entry as far as it can be loaded. One that has lost a pack still has its facts, line diffs and notes, so
// it becomes a release whose API could not be read.
func (s *Records) Loadable(entry *Entry) *Entry {
	if s.Fault(entry) == nil {
		return entry
	}
	hollow := *entry
	hollow.ID, hollow.Hollow, hollow.Packs = entry.ID+"-hollow", true, nil
	hollow.Gaps = []api.Gap{{Reason: "the archive has lost a record of its API"}}
	return &hollow
}

func (s *Records) takeEntry(file recordFile) error {
	entry := &Entry{ID: file.id, path: file.path}
	err := file.decodeHead(entry)
	if err == nil {
		s.Entries[entry.Version] = entry
	}
	return err
}

func (e *Entry) contents() (contents, error) {
	if e.Hollow {
		return contents{api: api.Package{Name: e.Name, Language: e.Language, Gaps: e.Gaps, Reader: e.Reader}}, nil
	}
	// Format 1 has an item for each chunk, and the package in its head.
	v1 := func(c *cursor, item *contents) { item.chunks = []chunkRef{chunkRefV1(c)} }
	file, err := readRecord(e.path)
	if err != nil {
		return contents{}, err
	}
	body := contents{api: api.Package{Name: e.Name, Language: e.Language, Gaps: e.Gaps}}
	err = file.read(func(data []byte) bool {
		item, ok := decodeItem(file, data, releaseFields, v1)
		if file.format > 1 {
			body.api = item.api
		}
		body.chunks = append(body.chunks, item.chunks...)
		return ok
	})
	if err != nil {
		return contents{}, err
	}
	if slices.ContainsFunc(body.chunks, func(ref chunkRef) bool { return ref.pack < 0 || ref.pack >= len(e.Packs) }) {
		return contents{}, &Damage{e.path, "it refers to a pack that it does not name"}
	}
	return body, nil
}

// PutDate gives an archived release the date that was unknown when it was archived.
func (s *Records) PutDate(entry *Entry, date time.Time) error {
	body, err := entry.contents()
	if err != nil {
		return err
	}
	dated := *entry
	dated.Date = date
	return writeRecord(entry.path, &dated, encodeEach([]contents{body}, releaseFields), s.takeEntry)
}
