package store

import (
	"crypto/sha256"
	"hash/crc32"
	"iter"
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// A release's entities, nested types and manifest are sorted by name and cut into chunks. Where a cut falls depends
// on the name before it alone, so most chunks of a release are those of the one before, and are stored once.

// chunkID is the hash of a chunk's bytes. Two formats never share one: a chunk starts with a byte below 3 in format 1,
// and in format 2 with a tag, which is at least 8.
type chunkID [16]byte

func identify(chunk []byte) chunkID {
	sum := sha256.Sum256(chunk)
	return chunkID(sum[:16])
}

// chunk is a run of items of one sort. Releases that share a chunk share its values.
type chunk struct {
	entities []*api.Entity
	types    []nestedType
	manifest []record.ManifestEntry
}

type nestedType struct {
	id     string
	object *api.Object
}

// The mean lengths of chunks. Entities carry pages of examples, so theirs are short.
const (
	meanEntities = 2
	meanOthers   = 16
)

// cut returns the chunks of a release, given its sorted tokens and the sorted IDs of its objects.
func cut(release *record.Release, tokens, ids []string) []chunk {
	var chunks []chunk
	for start, end := range stretches(len(tokens), meanEntities, func(i int) string { return tokens[i] }) {
		entities := make([]*api.Entity, 0, end-start)
		for _, token := range tokens[start:end] {
			entities = append(entities, release.API.Entities[token])
		}
		chunks = append(chunks, chunk{entities: entities})
	}
	for start, end := range stretches(len(ids), meanOthers, func(i int) string { return ids[i] }) {
		types := make([]nestedType, 0, end-start)
		for _, id := range ids[start:end] {
			types = append(types, nestedType{id, release.API.Objects[id]})
		}
		chunks = append(chunks, chunk{types: types})
	}
	for start, end := range stretches(len(release.Manifest), meanOthers, func(i int) string { return release.Manifest[i].Path }) {
		chunks = append(chunks, chunk{manifest: release.Manifest[start:end]})
	}
	return chunks
}

// stretches returns the start and end of each chunk of so many items.
func stretches(count int, mean uint32, name func(int) string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		var text []byte
		start := 0
		for i := range count {
			if text = append(text[:0], name(i)...); i < count-1 && crc32.ChecksumIEEE(text)%mean != 0 {
				continue
			}
			if !yield(start, i+1) {
				return
			}
			start = i + 1
		}
	}
}

// name tells a chunk from the others of its release.
func (c *chunk) name() [3]string {
	switch {
	case len(c.entities) > 0:
		return [3]string{0: c.entities[0].Token}
	case len(c.types) > 0:
		return [3]string{1: c.types[0].id}
	}
	return [3]string{2: c.manifest[0].Path}
}

// equal is quick for the values that a reader took over from the last release.
func (c *chunk) equal(d *chunk) bool {
	return slices.EqualFunc(c.entities, d.entities, (*api.Entity).Equal) && slices.Equal(c.manifest, d.manifest) &&
		slices.EqualFunc(c.types, d.types, func(a, b nestedType) bool { return a.id == b.id && a.object.Equal(b.object) })
}
