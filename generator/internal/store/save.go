package store

import (
	"maps"
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/reuse"
)

// Saver archives successive releases, and encodes only the chunks that differ from the last one's.
type Saver struct {
	records *Records
	packOf  map[chunkID]string // a sound pack for each chunk that has one

	chunks      reuse.Table[[3]string, savedChunk] // by name
	last        *api.Package
	tokens, ids []string // of last's entities and objects, sorted
}

type savedChunk struct {
	chunk
	id chunkID
}

// NewSaver returns a Saver that has saved nothing yet.
func (s *Records) NewSaver() *Saver { return &Saver{records: s, last: &api.Package{}} }

// Put archives a release. The chunks that the store lacks go into one new pack.
func (s *Saver) Put(release *record.Release, integrity string) error {
	if s.packOf == nil {
		s.packOf = s.records.packsByChunk()
	}
	pkg := release.API
	s.last, s.tokens, s.ids = pkg, sortedKeys(pkg.Entities, s.last.Entities, s.tokens), sortedKeys(pkg.Objects, s.last.Objects, s.ids)
	ids, err := s.putChunks(cut(release, s.tokens, s.ids))
	if err != nil {
		return err
	}
	entry := &Entry{Release: *release, Integrity: integrity, Packs: []string{}, Name: pkg.Name, Language: pkg.Language, Gaps: pkg.Gaps}
	return s.putEntry(entry, *pkg, ids)
}

func (s *Saver) putEntry(entry *Entry, pkg api.Package, ids []chunkID) error {
	body, places := contents{api: pkg, chunks: make([]chunkRef, len(ids))}, map[string]int{}
	for i, id := range ids {
		pack := s.packOf[id]
		if _, named := places[pack]; !named {
			places[pack], entry.Packs = len(entry.Packs), append(entry.Packs, pack)
		}
		body.chunks[i] = chunkRef{id, places[pack]}
	}
	return writeRecord(s.records.ReleasePath(entry.Version), entry, encodeEach([]contents{body}, releaseFields), s.records.takeEntry)
}

// sortedKeys returns those of a map, given a similar map and its sorted keys.
func sortedKeys[V any](now, before map[string]V, sorted []string) []string {
	var added []string
	for key := range now {
		if _, had := before[key]; !had {
			added = append(added, key)
		}
	}
	if len(now)-len(added) < len(before) {
		sorted = slices.DeleteFunc(sorted, func(key string) bool {
			_, has := now[key]
			return !has
		})
	}
	slices.Sort(added)
	all := make([]string, 0, len(now))
	for _, key := range added {
		i, _ := slices.BinarySearch(sorted, key)
		all, sorted = append(append(all, sorted[:i]...), key), sorted[i:]
	}
	return append(all, sorted...)
}

// putChunks returns the IDs of some chunks, once each is in a pack.
func (s *Saver) putChunks(chunks []chunk) ([]chunkID, error) {
	defer s.chunks.Done()
	ids, fresh := make([]chunkID, len(chunks)), map[chunkID]bool{}
	var changed []int
	for i := range chunks {
		if was, found := s.chunks.Find(chunks[i].name()); found && s.packOf[was.id] != "" && was.equal(&chunks[i]) {
			ids[i] = was.id
		} else {
			changed = append(changed, i)
		}
	}
	s.chunks.Drop()
	data, packID, err := encodeRecord(struct{}{}, func(yield func([]byte) bool) {
		m := &message{writing: true}
		for _, i := range changed {
			c := &chunks[i]
			m.data = m.data[:0]
			chunkFields(m, c)
			id := identify(m.data)
			ids[i] = id
			c.manifest = slices.Clone(c.manifest) // or it would keep the release's whole list
			s.chunks.Put(c.name(), savedChunk{*c, id})
			if s.packOf[id] == "" && !fresh[id] {
				if fresh[id] = true; !yield(m.data) {
					return
				}
			}
		}
	})
	if err != nil || len(fresh) == 0 {
		return ids, err
	}
	if err := writeFile(s.records.packPath(packID), data); err != nil {
		return nil, err
	}
	s.records.packs[packID] = true
	for id := range fresh {
		s.packOf[id] = packID
	}
	return ids, nil
}

// packsByChunk returns a sound pack for each chunk that has one.
func (s *Records) packsByChunk() map[chunkID]string {
	packOf := map[chunkID]string{}
	for _, version := range slices.Sorted(maps.Keys(s.Entries)) {
		entry := s.Entries[version]
		body, _ := entry.contents() // one that cannot be read offers no chunk
		for _, ref := range body.chunks {
			if pack := entry.Packs[ref.pack]; s.packs[pack] {
				packOf[ref.id] = pack
			}
		}
	}
	return packOf
}
