package generator

import (
	"context"
	"errors"

	"github.com/annals-archive/annals/generator/internal/build"
	"github.com/annals-archive/annals/generator/internal/workspace"
)

// Summary is what a Sync or a Build came to.
type Summary = build.Summary

// Sync fetches what the store lacks. If some providers or releases fail, it finishes the rest and returns both a
// summary and an error.
func Sync(ctx context.Context, opts Options) (*Summary, error) {
	cfg, err := opts.load()
	if err != nil {
		return nil, err
	}
	w, err := opts.open(ctx, cfg)
	if err != nil {
		return nil, err
	}
	defer w.Store.Close()
	fetching := opts.fetching()
	if err := w.Sync(ctx, fetching.Among(cfg.Providers), fetching); err != nil {
		return nil, err
	}
	return build.Summarise(w), errors.Join(w.Failures...)
}

// Build is Sync, and then writes the site. If some providers or releases fail, the site keeps their stored pages and
// Build returns both a summary and an error.
func Build(ctx context.Context, opts Options) (*Summary, error) {
	cfg, err := opts.load()
	if err != nil {
		return nil, err
	}
	target := build.Target{Folder: opts.Output, Zip: opts.Zip}
	own, err := build.Prepare(cfg, target, opts.Store)
	if err != nil {
		return nil, err
	}
	w, err := opts.open(ctx, cfg)
	if err != nil {
		return nil, err
	}
	defer w.Store.Close()
	if err := w.Sync(ctx, cfg.Providers, opts.fetching()); err != nil {
		return nil, err
	}
	summary, err := build.Site(ctx, w, own, target)
	return summary, errors.Join(append(w.Failures, err)...)
}

func (o *Options) fetching() workspace.Fetching {
	return workspace.Fetching{Offline: o.Offline, Providers: o.Providers, Restore: o.Restore}
}
