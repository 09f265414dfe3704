package store

import (
	"context"
	"maps"
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/parallel"
)

// Load returns the whole releases of the given entries. What they have in common is decoded once and shared.
func (s *Records) Load(ctx context.Context, entries []*Entry) ([]*record.Release, error) {
	return s.NewLoader().Load(ctx, entries)
}

// Loader goes through a history a few releases at a time. It keeps the chunks of the last few, and no others, so it
// reads little more than each release's own pack and holds little more than one API.
type Loader struct {
	records  *Records
	releases map[*Entry]loaded
}

type loaded struct {
	release *record.Release
	chunks  map[chunkID]*chunk
}

// NewLoader returns a Loader that holds nothing yet.
func (s *Records) NewLoader() *Loader { return &Loader{records: s} }

// Load is Records.Load.
func (l *Loader) Load(ctx context.Context, entries []*Entry) ([]*record.Release, error) {
	bodies := map[*Entry]contents{}
	wanted := map[string]map[chunkID]*chunk{} // by pack
	for _, entry := range entries {
		if l.releases[entry].release != nil {
			continue
		}
		body, err := entry.contents()
		if err != nil {
			return nil, err
		}
		bodies[entry] = body
		for _, ref := range body.chunks {
			if pack := entry.Packs[ref.pack]; l.held(ref.id) == nil {
				if wanted[pack] == nil {
					wanted[pack] = map[chunkID]*chunk{}
				}
				wanted[pack][ref.id] = nil
			}
		}
	}
	err := parallel.Each(ctx, slices.Sorted(maps.Keys(wanted)), func(id string) error { return l.records.readChunks(id, wanted[id]) })
	if err != nil {
		return nil, err
	}
	now := map[*Entry]loaded{}
	releases := make([]*record.Release, len(entries))
	for i, entry := range entries {
		if now[entry].release == nil {
			now[entry] = l.join(entry, bodies[entry], wanted)
		}
		releases[i] = now[entry].release
	}
	l.releases = now
	return releases, nil
}

// held returns a chunk of the last Load, or nil.
func (l *Loader) held(id chunkID) *chunk {
	for _, release := range l.releases {
		if c := release.chunks[id]; c != nil {
			return c
		}
	}
	return nil
}

// join makes a release from the chunks that are held and those that were just read.
func (l *Loader) join(entry *Entry, body contents, read map[string]map[chunkID]*chunk) loaded {
	if held, ok := l.releases[entry]; ok {
		return held
	}
	release, byID := entry.Release, make(map[chunkID]*chunk, len(body.chunks))
	chunks := make([]*chunk, len(body.chunks))
	for i, ref := range body.chunks {
		if chunks[i] = l.held(ref.id); chunks[i] == nil {
			chunks[i] = read[entry.Packs[ref.pack]][ref.id]
		}
		byID[ref.id] = chunks[i]
	}
	release.API = &body.api
	assemble(&release, chunks)
	return loaded{&release, byID}
}

// readChunks fills in the chunks of a pack that wanted has the IDs of.
func (s *Records) readChunks(pack string, wanted map[chunkID]*chunk) error {
	file, err := readRecord(s.packPath(pack))
	if err != nil {
		return err
	}
	lacking := len(wanted)
	err = file.read(func(item []byte) (ok bool) {
		id := identify(item)
		if c, isWanted := wanted[id]; !isWanted || c != nil {
			return true
		}
		lacking--
		wanted[id], ok = decodeItem(file, item, chunkFields, chunkV1)
		return ok
	})
	if err == nil && lacking > 0 {
		return &Damage{file.path, "it lacks a part of a release"}
	}
	return err
}

// assemble fills in a release's API and manifest from its chunks.
func assemble(release *record.Release, chunks []*chunk) {
	var entities, objects, files int
	for _, c := range chunks {
		entities, objects, files = entities+len(c.entities), objects+len(c.types), files+len(c.manifest)
	}
	release.API.Entities = make(map[string]*api.Entity, entities)
	release.API.Objects = make(map[string]*api.Object, objects)
	release.Manifest = make([]record.ManifestEntry, 0, files)
	for _, c := range chunks {
		for _, e := range c.entities {
			release.API.Entities[e.Token] = e
		}
		for _, t := range c.types {
			release.API.Objects[t.id] = t.object
		}
		release.Manifest = append(release.Manifest, c.manifest...)
	}
}
