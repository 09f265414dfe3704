package history

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/parallel"
	"github.com/annals-archive/annals/generator/internal/store"
	"github.com/annals-archive/annals/generator/internal/store/cache"
)

// Load gives each release its Summary and Headings, and builds the timelines. It compares only the releases that the
// cache lacks, and reads no other's API.
func (h *History) Load(ctx context.Context) error {
	if err := h.findReplacementMarks(); err != nil {
		return err
	}
	folder := h.records.Cache()
	jobs, err := parallel.Map(ctx, h.Releases, func(r *Release) (job *loadJob, err error) {
		job = &loadJob{comparison: comparison{release: r.Detach()}}
		if r.Index > 0 {
			job.previous = h.Releases[r.Index-1].stored()
		}
		if job.key, err = cache.KeyOf(job.comparison); err == nil {
			job.open(folder)
		}
		return job, err
	})
	if err != nil {
		return err
	}
	if err := h.deriveAll(ctx, slices.DeleteFunc(slices.Clone(jobs), func(job *loadJob) bool { return job.head != nil })); err != nil {
		return err
	}
	headings := &api.Package{}
	heads := make([]*derived, len(jobs))
	for i, r := range h.Releases {
		heads[i] = jobs[i].head
		headings = withHeadingsOf(headings, heads[i].Package)
		r.Summary, r.Headings, r.file, r.details = heads[i].Summary, headings, jobs[i].file, heads[i].Details
		r.keepCopies()
	}
	h.buildTimelines(heads)
	return nil
}

// SweepCache deletes from the cache what a loaded history has no use for.
func (h *History) SweepCache() {
	inUse := map[cache.Key]bool{}
	for _, r := range h.Releases {
		inUse[r.file.Key] = true
	}
	h.records.Cache().Sweep(func(key cache.Key) bool { return inUse[key] })
}

// loadJob is the work on one release's file.
type loadJob struct {
	comparison
	key  cache.Key
	file cache.File
	head *derived // nil until the file has been found
}

func (job *loadJob) open(folder cache.Folder) {
	head := &derived{}
	if file, found := folder.Open(job.key, head); found {
		job.file, job.head = file, head
	}
}

// deriveAll derives the files of some releases, lowest first. One goroutine loads while the others compare.
func (h *History) deriveAll(ctx context.Context, jobs []*loadJob) error {
	folder, loader := h.records.Cache(), h.newLoader()
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, job := range jobs {
		wholes, err := loader.load(running, job.release, job.release.Base, job.previous)
		if err != nil {
			if first := group.Wait(); first != nil {
				return first // it is why the loading was cancelled
			}
			return err
		}
		group.Go(func() error {
			file := folder.Create(job.key)
			defer file.Close()
			if err := job.derive(file, wholes[0], wholes[1], wholes[2]); err != nil {
				return err
			}
			// What is read back is what later builds will see.
			if job.open(folder); job.head == nil {
				return fmt.Errorf("cannot read what was just written to %s; check the disk", folder)
			}
			return nil
		})
	}
	return errors.Join(group.Wait(), ctx.Err())
}

// whole is a release with its API and manifest.
type whole struct {
	*record.Release
	tag *record.Tag // nil where its repository was not read
}

// wholeLoader loads releases, and keeps those of its last call for the next.
type wholeLoader struct {
	loader *store.Loader
	last   map[*store.Entry]whole
}

func (h *History) newLoader() *wholeLoader { return &wholeLoader{loader: h.records.NewLoader()} }

// load returns the given releases whole; for nil, one with an empty API.
func (l *wholeLoader) load(ctx context.Context, releases ...*Release) ([]whole, error) {
	var entries []*store.Entry
	for _, r := range releases {
		if r != nil {
			entries = append(entries, r.Entry)
		}
	}
	stored, err := l.loader.Load(ctx, entries)
	if err != nil {
		return nil, err
	}
	now := map[*store.Entry]whole{}
	wholes := make([]whole, len(releases))
	for i, r := range releases {
		if r == nil {
			wholes[i] = whole{Release: &record.Release{API: &api.Package{}}}
			continue
		}
		if kept, ok := l.last[r.Entry]; ok {
			now[r.Entry] = kept
		} else if _, ok := now[r.Entry]; !ok {
			if now[r.Entry], err = r.complete(*stored[slices.Index(entries, r.Entry)]); err != nil {
				return nil, err
			}
		}
		wholes[i] = now[r.Entry]
	}
	l.last = now
	return wholes, nil
}

// complete adds to a stored release what its tag says.
func (r *Release) complete(stored record.Release) (w whole, err error) {
	w.Release = &stored
	var replaces map[string][]string
	if r.Tag != nil {
		if w.tag, err = r.Tag.Load(); err != nil {
			return whole{}, err
		}
		replaces = w.tag.Replaces
	}
	if r.replacementsMarked {
		stored.API = markReplacements(stored.API, replaces)
	}
	return w, nil
}
