package releases

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/annals-archive/annals/generator/internal/ingest"
	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/ingest/extract"
	"github.com/annals-archive/annals/generator/internal/ingest/inspect"
	"github.com/annals-archive/annals/generator/internal/ingest/source"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/parallel"
)

// Opened is a release that has been unpacked, or found in the store or the cache. One that was unpacked has no API until it
// is compared.
type Opened struct {
	*record.Release
	Status record.Status

	tree     *archive.Tree
	unpack   func() (*archive.Tree, error) // gives the files, which may take a download; nil for a release from the store
	reorders bool                          // some file has a character that reorders text
	slot     slot
}

// ReadAPI returns the release's API.
func (o *Opened) ReadAPI() *api.Package {
	o.describe(extract.NewReader())
	return o.API
}

func (o *Opened) describe(reader *extract.Reader) {
	if o.API == nil {
		ingest.Describe(o.Release, o.tree, reader)
		o.keep()
	}
}

// unpackAll gives some releases their files, where they came from the cache without.
func unpackAll(ctx context.Context, all ...*Opened) error {
	return parallel.Each(ctx, slices.Compact(all), func(o *Opened) (err error) {
		if o.tree == nil {
			o.tree, err = o.unpack()
		}
		return err
	})
}

// open returns the release that a slot has, or else the one that unpack gives.
func open(ctx context.Context, at slot, offer source.Offer, unpack func() (*archive.Tree, error)) (o *Opened, err error) {
	o = &Opened{unpack: unpack, slot: at}
	if kept := at.recall(ctx); kept != nil {
		o.Release, o.Status = ingest.NewRelease(kept.Identity, offer)
		o.API, o.Reader, o.Facts, o.Manifest, o.reorders = &kept.API, kept.API.Reader, kept.Facts, kept.Manifest, kept.Reorders
		return o, nil
	}
	if o.tree, err = unpack(); err != nil {
		return nil, err
	}
	o.Release, o.Status = ingest.NewRelease(o.tree.Identity(), offer)
	o.reorders = inspect.Reorders(o.tree)
	return o, nil
}

// OfFiles returns the release that some files make, by their paths in its package.
func OfFiles(ctx context.Context, id ecosystem.Package, number string, files map[string]string) (*Opened, error) {
	tree := archive.NewTree(id.Ecosystem, files)
	tree.Name, tree.Version = id.Name, number
	return open(ctx, slot{}, source.Offer{}, func() (*archive.Tree, error) { return tree, nil })
}

func (f *Finder) openPath(ctx context.Context, path string) (*Opened, error) {
	var at slot
	var digest string
	// A folder's digest would cost as much as reading it. A file's name counts, since it may be all that gives a version.
	if info, err := os.Stat(path); err == nil && !info.IsDir() && f.Cache != "" {
		if digest, err = archive.Digest(path); err == nil {
			at = newSlot(f.Cache, digest, filepath.Base(path), f.Provider)
		}
	}
	o, err := open(ctx, at, source.Offer{}, func() (*archive.Tree, error) {
		tree, err := archive.Open(ctx, path, archive.Options{Provider: f.Provider})
		if err != nil || digest == "" {
			return tree, err
		}
		// Otherwise, what was read of the new bytes would be kept as that of the old.
		if now, _ := archive.Digest(path); now != digest {
			return nil, fmt.Errorf("%s: it changed while it was being read; run again", path)
		}
		return tree, nil
	})
	if err == nil {
		o.Version = cmp.Or(o.Version, filepath.Base(path))
	}
	return o, err
}

// fetch opens the release that source.Choose takes for wanted.
func (f *Finder) fetch(ctx context.Context, id ecosystem.Package, wanted string) (*Opened, error) {
	from, err := f.sourceOf(ctx, id)
	if err != nil {
		return nil, err
	}
	offer, err := f.choose(ctx, from, id, wanted)
	if err != nil {
		return nil, err
	}
	var at slot
	// Without a digest, the same version could be other bytes.
	if digest := cmp.Or(offer.Integrity, offer.Hashes); digest != "" {
		at = newSlot(f.Cache, digest, id, offer.Version, f.Provider)
	}
	o, err := open(ctx, at, offer, func() (*archive.Tree, error) {
		scratch, err := os.MkdirTemp("", "annals-")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(scratch)
		path, err := from.Fetch(ctx, offer, scratch)
		if err != nil {
			return nil, err
		}
		return archive.Open(ctx, path, archive.Options{Provider: f.Provider})
	})
	if err == nil {
		o.Version = cmp.Or(o.Version, offer.Version)
	}
	return o, err
}
