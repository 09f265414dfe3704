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

// History is the compared releases of one provider, and the timelines of their entities.
type History struct {
	key cache.Key // that of its Outline

	Releases []*Release // lowest first
	Latest   *Release   // nil if there are none

	folder    cache.Folder
	timelines map[string]*Timeline
	sorted    []*Timeline // by token
}

// Load returns the history. It compares only the releases that the cache lacks, and reads no other's API.
func (o *Outline) Load(ctx context.Context) (*History, error) {
	marked, err := o.hasReplacements()
	if err != nil {
		return nil, err
	}
	h, jobs := &History{key: o.key, folder: o.records.Cache()}, make([]*loadJob, len(o.Releases))
	for i, r := range o.Releases {
		jobs[i] = &loadJob{sources: sources{release: r, marked: marked}}
		if i > 0 {
			jobs[i].previous = o.Releases[i-1].Stored
		}
	}
	err = parallel.Each(ctx, jobs, func(job *loadJob) (err error) {
		if job.key, err = cache.KeyOf(job.sources); err == nil {
			job.open(h.folder)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	missing := slices.DeleteFunc(slices.Clone(jobs), func(job *loadJob) bool { return job.head != nil })
	if err := deriveAll(ctx, h.folder, o.newLoader(marked), missing); err != nil {
		return nil, err
	}
	headings, placed := &api.Package{}, map[*Stored]*Release{}
	for i, job := range jobs {
		step := job.release
		headings = withHeadingsOf(headings, job.head.Package)
		point := &Point{cache.Hash(step.Stored, step.From, step.Skipped, marked), step.Stored, step.From, step.Skipped, headings, job.file, job.head.Parts}
		r := &Release{&Comparison{job.key, step, job.head.Summary, headings, nil, point, job.head.Details}, i, placed[step.From]}
		if r.Base != nil {
			r.BaseHeadings = r.Base.Headings
		}
		if step == o.Latest {
			h.Latest = r
		}
		h.Releases, placed[step.Stored] = append(h.Releases, r), r
	}
	h.buildTimelines(jobs)
	return h, nil
}

// SweepCache deletes from the cache what the history has no use for.
func (h *History) SweepCache() {
	inUse := map[cache.Key]bool{}
	for _, r := range h.Releases {
		inUse[r.key] = true
	}
	h.folder.Sweep(func(key cache.Key) bool { return inUse[key] })
}

// loadJob is the work on one release's file.
type loadJob struct {
	sources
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
func deriveAll(ctx context.Context, folder cache.Folder, loader *wholeLoader, jobs []*loadJob) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, job := range jobs {
		wholes, err := loader.load(running, job.release.Stored, job.release.From, job.previous)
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
	marked bool // it marks the inputs that replace their resource
	last   map[*store.Entry]whole
}

func (o *Outline) newLoader(marked bool) *wholeLoader {
	return &wholeLoader{loader: o.records.NewLoader(), marked: marked}
}

// load returns the given releases whole; for nil, one with an empty API.
func (l *wholeLoader) load(ctx context.Context, releases ...*Stored) ([]whole, error) {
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
			if now[r.Entry], err = l.complete(*stored[slices.Index(entries, r.Entry)], r.Tag); err != nil {
				return nil, err
			}
		}
		wholes[i] = now[r.Entry]
	}
	l.last = now
	return wholes, nil
}

// complete adds to a stored release what its tag says.
func (l *wholeLoader) complete(stored record.Release, tag *store.TagEntry) (w whole, err error) {
	w.Release = &stored
	var replaces map[string][]string
	if tag != nil {
		if w.tag, err = tag.Load(); err != nil {
			return whole{}, err
		}
		replaces = w.tag.Replaces
	}
	if l.marked {
		stored.API = markReplacements(stored.API, replaces)
	}
	return w, nil
}
