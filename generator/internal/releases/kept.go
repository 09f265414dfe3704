package releases

import (
	"cmp"
	"context"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/parallel"
	"github.com/annals-archive/annals/generator/internal/store/cache"
)

// The user's cache keeps what was read of a release, and how two differ, for the next diff or check. It only ever saves
// time, so a file that cannot be written or read is no error.

// cacheBytes bounds the cache. A release of aws takes 5 MB.
const cacheBytes = 500 << 20

// slot is the place of one result in the cache. The zero slot keeps nothing.
type slot struct {
	folder cache.Folder
	key    cache.Key
}

// newSlot returns the place of what is made from some inputs.
func newSlot(folder cache.Folder, inputs ...any) slot {
	key, err := cache.KeyOf(inputs...)
	if err != nil {
		return slot{}
	}
	return slot{folder, key}
}

func (s slot) open(head any) (file cache.File, found bool) {
	if s.folder == "" {
		return file, false
	}
	if file, found = s.folder.Open(s.key, head); found {
		file.Touch(time.Now())
	}
	return file, found
}

// write keeps the head that fill returns, with the pieces that it adds.
func (s slot) write(fill func(*cache.Writer) (head any)) {
	if s.folder == "" {
		return
	}
	_ = os.MkdirAll(string(s.folder), 0o700) // a package may be private
	file := s.folder.Create(s.key)
	defer file.Close()
	_ = file.Finish(fill(file))
	s.folder.Trim(cacheBytes)
}

// keptRelease is the head of a release's file.
type keptRelease struct {
	Identity archive.Identity
	Facts    record.Facts
	Manifest []record.ManifestEntry
	Reorders bool        // see Opened
	API      api.Package // without its entities and objects
	// Entities and Objects are in batches, which are decoded on all cores.
	Entities, Objects []cache.Piece
}

func (o *Opened) keep() {
	o.slot.write(func(file *cache.Writer) any {
		head := keptRelease{o.tree.Identity(), o.Facts, o.Manifest, o.reorders, *o.API, addBatches(file, o.API.Entities), addBatches(file, o.API.Objects)}
		head.API.Entities, head.API.Objects = nil, nil
		return head
	})
}

// recall returns the release in a slot, or nil.
func (s slot) recall(ctx context.Context) *keptRelease {
	kept := &keptRelease{}
	file, found := s.open(kept)
	if !found {
		return nil
	}
	var entitiesErr, objectsErr error
	kept.API.Entities, entitiesErr = readBatches[*api.Entity](ctx, file, kept.Entities)
	kept.API.Objects, objectsErr = readBatches[*api.Object](ctx, file, kept.Objects)
	if cmp.Or(entitiesErr, objectsErr) != nil {
		return nil
	}
	return kept
}

// batch is some entries of a map. They are sorted, so that two processes which fill one slot at once write the same bytes.
type batch[T any] struct {
	Names  []string
	Values []T
}

const batchLength = 256

func addBatches[T any](file *cache.Writer, all map[string]T) (pieces []cache.Piece) {
	for names := range slices.Chunk(slices.Sorted(maps.Keys(all)), batchLength) {
		b := batch[T]{Names: names}
		for _, name := range names {
			b.Values = append(b.Values, all[name])
		}
		pieces = append(pieces, file.Add(b))
	}
	return pieces
}

func readBatches[T any](ctx context.Context, file cache.File, pieces []cache.Piece) (map[string]T, error) {
	batches, err := parallel.Map(ctx, pieces, func(piece cache.Piece) (b batch[T], err error) {
		err = file.Read(piece, &b)
		return b, err
	})
	all := make(map[string]T, len(pieces)*batchLength)
	for _, b := range batches {
		for i, value := range b.Values {
			all[b.Names[i]] = value
		}
	}
	return all, err
}
