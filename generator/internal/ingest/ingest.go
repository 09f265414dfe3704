// Package ingest brings one provider's part of the store up to date with its source: it is the first half of a build.
//
// Releases are archived lowest first. Each is unpacked once and in memory, while the one before is being read, and is
// compared with its base while both are at hand. One bad release is reported and the rest go on.
package ingest

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/annals-archive/annals/generator/internal/ingest/source"
	"github.com/annals-archive/annals/generator/internal/ingest/upstream"
	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/store"
)

// Job is the sync of one provider.
type Job struct {
	Provider config.Provider
	Store    *store.Store
	Records  *store.Records
	// Source is nil where nothing may be fetched; the job then only completes what the store has the bytes for.
	Source source.Source
	// ReadNotes says that the provider has repositories, and that they may be asked.
	ReadNotes bool
	Now       time.Time
	// Warn, Note and Progress may be called from several goroutines. Progress follows each release that needed work.
	Warn, Note func(message string)
	Progress   func(version string, done, total int)

	listing     *listing         // nil unless the source was listed
	upstream    *upstream.Reader // see repositories
	pagesFailed bool             // the repository did not give a release's docs pages

	mu       sync.Mutex
	failures []error
	archived int
	withheld map[string][]version.Version // wanted releases that the source does not hand out, by the reason
}

// fail records a failure that leaves the rest of the job worth doing.
func (j *Job) fail(err error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.failures = append(j.failures, fmt.Errorf("%s: %w", j.Provider.Name, err))
}

// unreachable records a failure to reach the source, which for an optional provider is only a warning.
func (j *Job) unreachable(err error) {
	if j.Provider.Optional {
		j.warn("%v (the provider is optional, so the build goes on)", err)
	} else {
		j.fail(err)
	}
}

func (j *Job) warn(format string, args ...any) {
	j.Warn(j.Provider.Name + ": " + fmt.Sprintf(format, args...))
}

func (j *Job) note(format string, args ...any) {
	j.Note(j.Provider.Name + ": " + fmt.Sprintf(format, args...))
}

// Result is what a job came to.
type Result struct {
	Archived int     // new releases
	Failures []error // each names the provider
}

// Run does the job, after List and Check. It returns an error only if the build cannot go on: it was cancelled, or
// the store cannot be written.
func (j *Job) Run(ctx context.Context) (Result, error) {
	defer j.repositories().Close()
	j.warnOfDamage()
	lost := j.lost()
	replaceable := j.replaceable(lost)
	if err := j.recordListing(ctx); err != nil {
		return Result{}, err
	}
	if err := j.Records.PutRoll(); err != nil {
		return Result{}, err
	}
	if err := j.runSteps(ctx, j.plan(replaceable)); err != nil {
		return Result{}, err
	}
	j.reportWithheld()
	if j.ReadNotes {
		if err := j.readNotes(ctx); err != nil {
			return Result{}, err
		}
		if err := j.completePages(ctx); err != nil {
			return Result{}, err
		}
	}
	j.reportLosses(lost)
	if j.listing != nil && len(j.failures) == 0 && !j.hasRelease() {
		j.unreachable(errors.New("none of its releases could be archived"))
	}
	return Result{j.archived, j.failures}, j.Records.PutRoll()
}

// hasRelease reports whether the store has a release that the configuration selects.
func (j *Job) hasRelease() bool {
	for text := range j.Records.Entries {
		if j.selects(text) {
			return true
		}
	}
	return false
}

func (j *Job) selects(text string) bool {
	v, err := version.Parse(text)
	return err == nil && j.Provider.Versions.Contains(v)
}

// Check returns what List has shown to be wrong with the provider's configuration.
func (j *Job) Check() error {
	for _, text := range slices.Sorted(maps.Keys(j.Records.Entries)) {
		if err := j.checkPackage(j.Records.Entries[text]); err != nil {
			return err
		}
	}
	if j.listing == nil || len(j.listing.Problems)+len(j.Records.Damaged)+len(j.lost()) > 0 || j.hasRelease() ||
		slices.ContainsFunc(j.listing.versions, j.Provider.Versions.Contains) {
		return nil
	}
	return j.Provider.NoMatch(j.listing.versions)
}

// checkPackage keeps the releases of two packages from being told as one history. npm and PyPI may each have a
// package of one name.
func (j *Job) checkPackage(entry *store.Entry) error {
	own := j.Provider.Package
	// A folder's schema has no registry, and may go on as a package of its name.
	registry, _ := entry.Ecosystem.Registry()
	if own.Name == "" || entry.Package == own.Name && (entry.Ecosystem == own.Ecosystem || registry == nil) {
		return nil
	}
	return fmt.Errorf("%s: the store holds %s (%s) under this name, but the configuration now gives %s (%s); "+
		"give the new package a name of its own, or delete %s", j.Provider.Name, entry.Package, entry.Ecosystem, own.Name, own.Ecosystem, j.Records.Dir())
}
