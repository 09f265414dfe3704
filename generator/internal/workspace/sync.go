package workspace

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/annals-archive/annals/generator/internal/ingest"
	"github.com/annals-archive/annals/generator/internal/ingest/source"
	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/tell"
)

// ListingsAtOnce is modest, because each may be an npm or pip process.
const ListingsAtOnce = 4

// Fetching limits what a sync fetches.
type Fetching struct {
	Offline   bool     // only local folders are read
	Providers []string // by name; all if empty
	Restore   string   // the address of a site whose records are fetched first, if any
}

func (f Fetching) takes(p config.Provider) bool {
	return len(f.Providers) == 0 || slices.Contains(f.Providers, p.Name)
}

// Among returns those of some providers that are to be fetched.
func (f Fetching) Among(providers []config.Provider) []config.Provider {
	return slices.DeleteFunc(slices.Clone(providers), func(p config.Provider) bool { return !f.takes(p) })
}

// Sync opens some providers and brings their records up to date. It returns an error only if the work cannot go on.
func (w *Workspace) Sync(ctx context.Context, providers []config.Provider, fetching Fetching) error {
	if err := w.prepare(ctx, providers, fetching.Restore); err != nil {
		return err
	}
	jobs := make([]*ingest.Job, len(providers))
	sources := &source.Group{Note: w.Progress.Note}
	for i, p := range providers {
		job, err := w.job(p, fetching, sources)
		if err != nil {
			return err
		}
		jobs[i] = job
	}
	var listings errgroup.Group
	listings.SetLimit(ListingsAtOnce)
	for _, job := range jobs {
		listings.Go(func() error {
			job.List(ctx)
			return ctx.Err()
		})
	}
	if err := listings.Wait(); err != nil {
		return err
	}
	// All that is wrong with the configuration is told at once, and before anything is fetched.
	var mistakes []error
	for _, job := range jobs {
		mistakes = append(mistakes, job.Check())
	}
	if err := errors.Join(mistakes...); err != nil {
		return tell.Usage(err)
	}
	for _, job := range jobs {
		job.Forewarn()
	}
	first := !slices.ContainsFunc(jobs, func(job *ingest.Job) bool { return len(job.Records.Entries) > 0 })
	// One provider at a time keeps memory to that of the largest; each has work for every core.
	for _, job := range jobs {
		result, err := job.Run(ctx)
		if err != nil {
			return err
		}
		w.Archived += result.Archived
		w.Failures = append(w.Failures, result.Failures...)
		if fetching.Offline && len(job.Records.Entries) == 0 && job.Source == nil {
			w.Progress.Warn(job.Provider.Name + ": the store has no release of it yet; run once without --offline")
		}
	}
	if len(providers) == len(w.Config.Providers) {
		w.warnOfUnnamedProviders()
	}
	if first && slices.ContainsFunc(jobs, couldHaveNotes) {
		w.Progress.Note("fixes and upgrade guides are not in the packages; to have them quoted, set or uncomment `repo:` in " + filepath.Base(w.Config.Path))
	}
	return nil
}

// prepare makes some providers' records ready to be added to.
func (w *Workspace) prepare(ctx context.Context, providers []config.Provider, restoreFrom string) error {
	// Records of a newer Annals are refused before anything is written.
	if err := w.open(providers...); err != nil {
		return err
	}
	if err := w.Store.StartWriting(); err != nil || restoreFrom == "" {
		return err
	}
	if err := w.restore(ctx, restoreFrom, providers); err != nil {
		return err
	}
	return w.open(providers...)
}

// couldHaveNotes reports whether a provider has no repository configured, though its package names one.
func couldHaveNotes(job *ingest.Job) bool {
	for _, entry := range job.Records.Entries {
		if entry.Facts.Repository != "" {
			return job.Provider.Repo == config.Repository{}
		}
	}
	return false
}

func (w *Workspace) job(p config.Provider, fetching Fetching, sources *source.Group) (job *ingest.Job, err error) {
	job = &ingest.Job{
		Provider: p, Store: w.Store, Records: w.records[p.Name], Now: time.Now(), Warn: w.Progress.Warn, Note: w.Progress.Note,
		Progress: func(version string, done, total int) {
			w.Progress(tell.Event{Provider: p.Name, Version: version, Done: done, Total: total})
		},
	}
	chosen := fetching.takes(p)
	remote := p.Repo.URL != "" || p.Upstream.URL != ""
	job.ReadNotes = chosen && p.Repo != (config.Repository{}) && (!remote || !fetching.Offline)
	if !chosen || fetching.Offline && p.Dir == "" {
		return job, nil
	}
	if job.Source, err = w.source(p, sources); err != nil {
		return nil, tell.Usagef("%s: %w", p.Name, err)
	}
	return job, nil
}

func (w *Workspace) source(p config.Provider, group *source.Group) (source.Source, error) {
	return source.New(source.Spec{
		Package: p.Package, Dir: p.Dir, Registry: p.Registry, TokenEnv: p.TokenEnv,
		CacheDir: w.Store.CachePath(filepath.Join("sources", p.Name+".d")), UserAgent: "annals", Group: group,
	})
}
