package store

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"github.com/annals-archive/annals/generator/internal/address"
	"github.com/annals-archive/annals/generator/internal/api"
	"github.com/annals-archive/annals/generator/internal/parallel"
	"github.com/annals-archive/annals/generator/internal/record"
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

	chunks []chunkRef
}

type chunkRef struct {
	id   chunkID
	pack int // an index of Packs
}

func (s *Shelf) packPath(id string) string {
	return filepath.Join(s.dir, "packs", address.Segment(id)+".pack")
}

func (s *Shelf) releasePath(version string) string {
	return filepath.Join(s.dir, "releases", address.Segment(version)+".release")
}

func (s *Shelf) checkPack(path string) error {
	pack, err := readRecord(path, &struct{}{})
	if err == nil {
		s.packs[pack.id] = true
	}
	return err
}

// Fault returns why an entry cannot be loaded, or nil if it can.
func (s *Shelf) Fault(entry *Entry) error {
	for _, id := range entry.Packs {
		if !s.packs[id] {
			return &Damage{s.packPath(id), "it is missing, or its checksum does not match"}
		}
	}
	return nil
}

func (s *Shelf) readEntry(path string) error {
	entry := &Entry{}
	file, err := readRecord(path, entry)
	if err != nil {
		return err
	}
	body, err := file.body()
	if err != nil {
		return err
	}
	d := &decoder{rest: body}
	entry.chunks = decodeList(d, func(d *decoder, ref *chunkRef) {
		copy(ref.id[:], d.text())
		if ref.pack = d.number(); ref.pack >= len(entry.Packs) {
			d.fail()
		}
	})
	if d.broken {
		return &Damage{path, "its list of chunks cannot be read"}
	}
	entry.ID = file.id
	s.Entries[entry.Version] = entry
	return nil
}

// PutRelease archives a release. The chunks that the shelf lacks go into one new pack.
func (s *Shelf) PutRelease(release *record.Release, integrity string) error {
	homes := s.chunkHomes()
	var ids []chunkID
	var pack encoder
	fresh := map[chunkID]bool{}
	cut(release, func(chunk []byte) {
		id := identify(chunk)
		ids = append(ids, id)
		if homes[id] == "" && !fresh[id] {
			fresh[id] = true
			pack.number(len(chunk))
			pack.data = append(pack.data, chunk...)
		}
	})
	if len(fresh) > 0 {
		data, packID, err := seal(struct{}{}, pack.data)
		if err != nil {
			return err
		}
		if err := writeFile(s.packPath(packID), data); err != nil {
			return err
		}
		s.packs[packID] = true
		for id := range fresh {
			homes[id] = packID
		}
	}
	entry := &Entry{
		Release: *release, Integrity: integrity, Packs: []string{},
		Name: release.API.Name, Language: release.API.Language, Gaps: release.API.Gaps,
	}
	entry.API, entry.Manifest = nil, nil
	return s.putEntry(entry, ids, homes)
}

func (s *Shelf) putEntry(entry *Entry, ids []chunkID, homes map[chunkID]string) error {
	for _, id := range ids {
		pack := slices.Index(entry.Packs, homes[id])
		if pack < 0 {
			pack = len(entry.Packs)
			entry.Packs = append(entry.Packs, homes[id])
		}
		entry.chunks = append(entry.chunks, chunkRef{id, pack})
	}
	var body encoder
	encodeList(&body, entry.chunks, func(e *encoder, ref *chunkRef) {
		e.text(string(ref.id[:]))
		e.number(ref.pack)
	})
	return writeRecord(s.releasePath(entry.Version), entry, body.data, s.readEntry)
}

// chunkHomes returns a sound pack for each chunk that has one.
func (s *Shelf) chunkHomes() map[chunkID]string {
	if s.homes == nil {
		s.homes = map[chunkID]string{}
		for _, version := range slices.Sorted(maps.Keys(s.Entries)) {
			entry := s.Entries[version]
			for _, ref := range entry.chunks {
				if pack := entry.Packs[ref.pack]; s.packs[pack] {
					s.homes[ref.id] = pack
				}
			}
		}
	}
	return s.homes
}

// Load returns the whole releases of the given entries. What they have in common is decoded once and shared.
func (s *Shelf) Load(ctx context.Context, entries []*Entry) ([]*record.Release, error) {
	var packIDs []string
	for _, entry := range entries {
		packIDs = append(packIDs, entry.Packs...)
	}
	slices.Sort(packIDs)
	packIDs = slices.Compact(packIDs)
	packs, err := parallel.Map(ctx, packIDs, s.loadPack)
	if err != nil {
		return nil, err
	}
	return parallel.Map(ctx, entries, func(entry *Entry) (*record.Release, error) {
		chunks := make([]*chunk, len(entry.chunks))
		for i, ref := range entry.chunks {
			pack, _ := slices.BinarySearch(packIDs, entry.Packs[ref.pack])
			if chunks[i] = packs[pack][ref.id]; chunks[i] == nil {
				return nil, &Damage{s.packPath(packIDs[pack]), "it lacks a part of " + entry.Version}
			}
		}
		release := entry.Release
		release.API = &api.Package{Name: entry.Name, Language: entry.Language, Gaps: entry.Gaps}
		assemble(&release, chunks)
		return &release, nil
	})
}

func (s *Shelf) loadPack(id string) (map[chunkID]*chunk, error) {
	file, err := readRecord(s.packPath(id), &struct{}{})
	if err != nil {
		return nil, err
	}
	body, err := file.body()
	if err != nil {
		return nil, err
	}
	chunks := map[chunkID]*chunk{}
	var scratch []byte
	for d := (&decoder{rest: body}); d.rest != ""; {
		data := d.text()
		c, ok := decodeChunk(data)
		if !ok {
			return nil, &Damage{file.path, "a chunk cannot be read"}
		}
		scratch = append(scratch[:0], data...)
		chunks[identify(scratch)] = c
	}
	return chunks, nil
}
