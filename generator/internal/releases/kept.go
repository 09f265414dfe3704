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

	Entities, Objects []cache.Piece
}

func (o *Opened) keep() {
	o.slot.write(func(file *cache.Writer) any {
		head := keptRelease{o.tree.Identity(), o.Facts, o.Manifest, o.reorders, *o.API, addMap(file, o.API.Entities), addMap(file, o.API.Objects)}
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
	kept.API.Entities, entitiesErr = readMap[*api.Entity](ctx, file, kept.Entities)
	kept.API.Objects, objectsErr = readMap[*api.Object](ctx, file, kept.Objects)
	if cmp.Or(entitiesErr, objectsErr) != nil {
		return nil
	}
	return kept
}

// keptDifference is the head of a difference's file.
type keptDifference struct {
	Changes      []cache.Piece
	Files        []record.FileDiff
	LineFindings []record.Finding
}

func (s slot) keepDifference(d difference) {
	s.write(func(file *cache.Writer) any { return keptDifference{addList(file, d.Changes), d.Files, d.LineFindings} })
}

func (s slot) recallDifference(ctx context.Context) (_ difference, found bool) {
	var kept keptDifference
	file, found := s.open(&kept)
	changes, err := readList[record.Change](ctx, file, kept.Changes)
	return difference{changes, kept.Files, kept.LineFindings}, found && err == nil
}

// named is an entry of a map. Those are kept sorted, so that two processes which fill one slot at once write the same bytes.
type named[T any] struct {
	Name  string
	Value T
}

func addMap[T any](file *cache.Writer, all map[string]T) []cache.Piece {
	var entries []named[T]
	for _, name := range slices.Sorted(maps.Keys(all)) {
		entries = append(entries, named[T]{name, all[name]})
	}
	return addList(file, entries)
}

func readMap[T any](ctx context.Context, file cache.File, pieces []cache.Piece) (map[string]T, error) {
	entries, err := readList[named[T]](ctx, file, pieces)
	all := make(map[string]T, len(entries))
	for _, entry := range entries {
		all[entry.Name] = entry.Value
	}
	return all, err
}

// addList adds a long list in pieces, which readList decodes on all cores.
func addList[T any](file *cache.Writer, list []T) (pieces []cache.Piece) {
	for batch := range slices.Chunk(list, 256) {
		pieces = append(pieces, file.Add(batch))
	}
	return pieces
}

func readList[T any](ctx context.Context, file cache.File, pieces []cache.Piece) ([]T, error) {
	batches, err := parallel.Map(ctx, pieces, func(piece cache.Piece) (batch []T, err error) {
		err = file.Read(piece, &batch)
		return batch, err
	})
	return slices.Concat(batches...), err
}
