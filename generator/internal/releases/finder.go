// Package releases gets the releases that diff and check compare, and compares them.
//
// An operand, or a package and a version, goes in. The release comes from a file, from the user's archive, or from its
// registry. What was read of a file or a download is kept in the user's cache.
package releases

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/annals-archive/annals/generator/internal/ingest/source"
	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/store/cache"
	"github.com/annals-archive/annals/generator/internal/tell"
	"github.com/annals-archive/annals/generator/internal/workspace"
)

// Finder finds releases: in the archive where it has them, else at their source.
type Finder struct {
	// Provider chooses among those of a Terraform schema that has several.
	Provider string
	// RunProviders lets it run a Terraform provider that no operand names.
	RunProviders bool
	// Cache keeps what was read, for later runs. It may be empty.
	Cache cache.Folder

	registry string // as a provider's in the configuration; empty to go through npm and pip
	group    *source.Group
	progress tell.Progress
	archived []*Archived

	mu      sync.Mutex
	sources map[ecosystem.Package]source.Source
	target  map[string]*Opened // the newer release of the last pair; in a monorepo, the next often shares it
}

// NewFinder returns a Finder with no archive. registry is the value of --registry.
func NewFinder(registry string, progress tell.Progress) (f *Finder, err error) {
	f = &Finder{group: &source.Group{Note: progress.Note}, progress: progress, sources: map[ecosystem.Package]source.Source{}}
	if registry == "" {
		return f, nil
	}
	if f.registry, err = config.ParseRegistry(registry); err != nil {
		return nil, tell.Usagef("--registry: %w", err)
	}
	return f, nil
}

// Pin is one release of a package.
type Pin struct {
	ecosystem.Package
	Version version.Version
}

// String returns the pin as an operand.
func (p Pin) String() string { return string(p.Ecosystem) + ":" + p.Name + "@" + p.Version.String() }

// listedOnce is a source that keeps its listing, since npm and pip take seconds to give one.
type listedOnce struct {
	source.Source
	listing func() (source.Listing, error)
}

func (s listedOnce) List(context.Context) (source.Listing, error) { return s.listing() }

func (f *Finder) sourceOf(ctx context.Context, id ecosystem.Package) (source.Source, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if from := f.sources[id]; from != nil {
		return from, nil
	}
	spec := source.Spec{Package: id, Registry: f.registry, Group: f.group}
	if id.Ecosystem == ecosystem.Terraform && f.registry == config.AutoRegistry {
		spec.Registry = "" // which is npm's and pip's
	}
	if a := f.archiveOf(id); a != nil && (a.Dir != "" || a.Registry != "") {
		spec = source.Spec{Package: a.Package, Dir: a.Dir, Registry: a.Registry, TokenEnv: a.TokenEnv, Group: spec.Group}
	}
	from, err := source.New(spec)
	if err != nil {
		return nil, err
	}
	f.sources[id] = listedOnce{from, sync.OnceValues(func() (source.Listing, error) { return from.List(ctx) })}
	return f.sources[id], nil
}

// published returns a package's versions, lowest first. If its source fails, the archived ones stand in.
func (f *Finder) published(ctx context.Context, id ecosystem.Package) (versions []version.Version, err error) {
	if f.archiveOf(id) == nil && f.wouldRun(id) { // nor is a host asked that only a repository names
		return nil, fmt.Errorf("%s %w", id.Name, ErrWouldRun)
	}
	from, err := f.sourceOf(ctx, id)
	if err != nil {
		return nil, err
	}
	listing, err := from.List(ctx)
	for _, offer := range listing.Releases {
		if v, err := version.Parse(offer.Version); err == nil {
			versions = append(versions, v)
		}
	}
	if a := f.archiveOf(id); err != nil && a != nil && len(a.Outline().Releases) > 0 {
		f.progress.Warn(err.Error() + "; going by the archived releases")
		for _, release := range a.Outline().Releases {
			versions = append(versions, release.Number)
		}
		return versions, nil
	}
	return versions, err
}

// Lowest returns the lowest published release in a range.
func (f *Finder) Lowest(ctx context.Context, id ecosystem.Package, text string) (Pin, error) {
	versions, err := f.inRange(ctx, id, text)
	if err != nil {
		return Pin{}, err
	}
	return Pin{id, versions[0]}, nil
}

// Highest returns the release in a range that an install would pick: the highest, and one that is not yanked if there is any.
func (f *Finder) Highest(ctx context.Context, id ecosystem.Package, text string) (Pin, error) {
	versions, err := f.inRange(ctx, id, text)
	if err != nil {
		return Pin{}, err
	}
	from, _ := f.sourceOf(ctx, id) // inRange has had it
	if offer, err := source.ChooseAs(ctx, from, text, dialectOf(id)); err == nil {
		if v, err := version.Parse(offer.Version); err == nil {
			return Pin{id, v}, nil
		}
	}
	return Pin{id, versions[len(versions)-1]}, nil
}

// inRange returns the published versions in a range, lowest first. It has prereleases only if it has nothing else.
func (f *Finder) inRange(ctx context.Context, id ecosystem.Package, text string) ([]version.Version, error) {
	wanted, err := dialectOf(id)(text)
	if err != nil {
		return nil, err
	}
	versions, err := f.published(ctx, id)
	if err != nil {
		return nil, err
	}
	for _, prereleases := range []bool{false, true} {
		selection := version.Selection{Ranges: []version.Range{wanted}, Prereleases: prereleases}
		if within := slices.DeleteFunc(slices.Clone(versions), func(v version.Version) bool { return !selection.Contains(v) }); len(within) > 0 {
			return within, nil
		}
	}
	return nil, fmt.Errorf("%s has no release in the range %s; correct the range", id.Name, text)
}

// Latest returns a package's latest release: the archive's if it has any, else the source's.
func (f *Finder) Latest(ctx context.Context, id ecosystem.Package) (Pin, error) {
	if a := f.archiveOf(id); a != nil && a.Outline().Latest != nil {
		return Pin{id, a.Outline().Latest.Number}, nil
	}
	if f.wouldRun(id) {
		return Pin{}, fmt.Errorf("%s %w", id.Name, ErrWouldRun)
	}
	from, err := f.sourceOf(ctx, id)
	if err != nil {
		return Pin{}, err
	}
	offer, err := source.Choose(ctx, from, "latest")
	if err != nil {
		return Pin{}, fmt.Errorf("%s: %w", id.Name, err)
	}
	v, err := version.Parse(offer.Version)
	return Pin{id, v}, err
}

// ListAhead lists several packages at once, so that asking for their latest releases in turn takes no time.
func (f *Finder) ListAhead(ctx context.Context, packages []ecosystem.Package) {
	var listings errgroup.Group
	listings.SetLimit(workspace.ListingsAtOnce)
	asked := map[ecosystem.Package]bool{}
	for _, id := range packages {
		if !asked[id] {
			asked[id] = true
			listings.Go(func() error {
				_, err := f.Latest(ctx, id)
				return err
			})
		}
	}
	_ = listings.Wait() // asking again gives each error
}

// OpenPair opens two releases at once.
func (f *Finder) OpenPair(ctx context.Context, from, to Pin) (old, cur *Opened, err error) {
	cur, f.target = f.target[to.String()], nil
	var opening sync.WaitGroup
	var oldErr, curErr error
	opening.Go(func() { old, oldErr = f.Open(ctx, from) })
	if cur == nil {
		cur, curErr = f.Open(ctx, to)
	}
	opening.Wait()
	if err := errors.Join(oldErr, curErr); err != nil {
		return nil, nil, err
	}
	f.target = map[string]*Opened{to.String(): cur}
	return old, cur, nil
}

// Open takes a release from the store, unless an older Annals read that and the source still has it.
func (f *Finder) Open(ctx context.Context, p Pin) (*Opened, error) {
	stored, err := f.openArchived(ctx, p)
	if err != nil || stored != nil && stored.Reader >= api.ReaderVersion {
		return stored, err
	}
	if f.wouldRun(p.Package) && stored != nil {
		return stored, nil
	} else if f.wouldRun(p.Package) {
		return nil, fmt.Errorf("%s %s %w", p.Name, p.Version, ErrWouldRun)
	}
	fetched, err := f.fetch(ctx, p.Package, "=="+p.Version.String())
	if err != nil && stored != nil {
		return stored, nil
	}
	return fetched, err
}

func (f *Finder) choose(ctx context.Context, from source.Source, id ecosystem.Package, wanted string) (source.Offer, error) {
	// A Terraform registry's listing tells nothing more of a release, and the user's tool may install from elsewhere.
	exact, err := version.Parse(strings.TrimPrefix(wanted, "=="))
	if a := f.archiveOf(id); id.Ecosystem == ecosystem.Terraform && err == nil && strings.Count(wanted, ".") >= 2 && (a == nil || a.Dir == "") {
		return source.Pin(exact.String()), nil
	}
	return source.ChooseAs(ctx, from, wanted, dialectOf(id))
}

func dialectOf(id ecosystem.Package) func(string) (version.Range, error) {
	if registry, err := id.Ecosystem.Registry(); err == nil {
		return registry.ParseRange
	}
	return version.ParseRange
}

// ErrWouldRun completes the error for a Terraform provider that the Finder may not run.
var ErrWouldRun = errors.New("is not archived, and only running it gives its schema; archive it and give --config, or give --run-providers")

func (f *Finder) wouldRun(id ecosystem.Package) bool {
	a := f.archiveOf(id)
	return id.Ecosystem == ecosystem.Terraform && !f.RunProviders && (a == nil || a.Dir == "")
}
