package check

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/annals-archive/annals/generator/internal/input/lockfile"
	"github.com/annals-archive/annals/generator/internal/input/program"
	"github.com/annals-archive/annals/generator/internal/input/scaffold"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/releases"
	"github.com/annals-archive/annals/generator/internal/tell"
)

// Providers returns the providers that the programs under dir use, each with the lowest version that any of them has.
// It downloads that release, which alone shows whether a package is a provider.
func Providers(ctx context.Context, dir string, finder *releases.Finder, progress tell.Progress) ([]scaffold.Provider, error) {
	oldest, err := oldestDependencies(dir, progress)
	if err != nil {
		return nil, err
	}
	var providers []scaffold.Provider
	for _, d := range oldest {
		since, _ := d.Lowest()
		progress.Note("reading " + d.Name)
		found, err := apiOf(ctx, finder, d)
		provider := scaffold.Provider{Ecosystem: d.Ecosystem, Package: d.Name, Since: since.String()}
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err == nil && found.Coverage() != api.None:
			provider.Name = found.Name
			providers = append(providers, provider)
		case err != nil && namedProvider(d):
			progress.Warn(err.Error() + "; " + d.Name + " is listed all the same, so remove it if it is no provider")
			providers = append(providers, provider)
		}
	}
	if len(providers) == 0 {
		return nil, errNoPrograms(dir)
	}
	return providers, nil
}

// oldestDependencies returns, for each package that may be a provider, the dependency on its lowest version.
func oldestDependencies(dir string, progress tell.Progress) ([]*lockfile.Dependency, error) {
	sources, err := program.Scan(dir)
	if err != nil {
		return nil, tell.Usage(err)
	}
	versions, err := lockfile.Read(dir, sources.Paths)
	if err != nil {
		return nil, err
	}
	for _, file := range versions.Unread {
		progress.Warn(file.File + " adds no provider: " + file.Reason)
	}
	users := findUsers(sources, versions)
	oldest, lowest := map[ecosystem.Package]*lockfile.Dependency{}, map[ecosystem.Package]version.Version{}
	for _, d := range versions.Dependencies {
		id := d.Package()
		switch v, known := d.Lowest(); {
		case !users.mayBeProvider(d):
		case !known && namedProvider(d):
			progress.Warn(d.File + ": " + d.Name + " is passed over, as it has no version from a registry")
		case known && (oldest[id] == nil || v.Compare(lowest[id]) < 0):
			oldest[id], lowest[id] = d, v
		}
	}
	return slices.SortedFunc(maps.Values(oldest), func(a, b *lockfile.Dependency) int {
		return cmp.Or(cmp.Compare(a.Ecosystem, b.Ecosystem), cmp.Compare(a.Name, b.Name))
	}), nil
}

// apiOf returns the API of the release that a dependency has.
func apiOf(ctx context.Context, finder *releases.Finder, d *lockfile.Dependency) (*api.Package, error) {
	p, err := pinned(ctx, finder, d)
	if err != nil {
		return nil, err
	}
	o, err := finder.Open(ctx, p)
	if err != nil {
		return nil, err
	}
	return o.ReadAPI(), nil
}
