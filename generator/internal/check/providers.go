package check

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/lockfile"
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
	c, err := survey(ctx, Options{Dir: dir, Progress: progress}, finder)
	if err != nil {
		return nil, err
	}
	defer c.checkout.Close()
	var providers []scaffold.Provider
	var leftOut []string
	for _, d := range c.oldestDependencies() {
		progress.Note("reading " + d.Name)
		release, err := lowestRelease(ctx, finder, d)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err == nil && release.ReadAPI().Coverage() != api.None:
			providers = append(providers, scaffold.Provider{
				Name: release.API.Name, Ecosystem: d.Ecosystem, Package: d.Name, Since: release.Version, Repository: release.Facts.Repository,
			})
		case err != nil && namedProvider(d):
			progress.Warn(d.Name + " is left out, since it could not be fetched: " + err.Error())
			leftOut = append(leftOut, d.Name)
		}
	}
	providers = append(providers, c.terraformProviders()...)
	switch {
	case len(providers) > 0:
		return providers, nil
	case len(leftOut) > 0:
		return nil, fmt.Errorf("no provider could be fetched (%s); put that right, or run annals init without --for", strings.Join(leftOut, ", "))
	}
	return nil, errNoPrograms(dir)
}

// oldestDependencies returns, for each package that may be a provider, the dependency on its lowest version.
func (c *checker) oldestDependencies() []*lockfile.Dependency {
	progress := c.opts.Progress
	for _, file := range c.now.Unread {
		progress.Warn(c.shown(file.File) + " adds no provider: " + file.Reason)
	}
	for _, p := range c.sources.Projects {
		if p.Language == nil && p.Runtime != yamlRuntime && unreadLanguageOf(p) == nil {
			progress.Warn(c.shown(p.File) + " adds no provider: " + whyNotRead(p))
		}
	}
	oldest, lowest := map[ecosystem.Package]*lockfile.Dependency{}, map[ecosystem.Package]version.Version{}
	dependencies := slices.Clone(c.now.Dependencies)
	for _, d := range c.declaredByPrograms() {
		dependencies = append(dependencies, &lockfile.Dependency{
			Ecosystem: d.id.Ecosystem, Name: d.id.Name, File: d.file, Version: d.now.version, Declared: true,
		})
	}
	for _, d := range dependencies {
		id := d.Package()
		switch v, known := d.Lowest(); {
		case !c.users.mayBeProvider(d):
		case isOfUnreadLanguage(d) || d.SDK != nil || !known && namedProvider(d):
			progress.Warn(c.shown(d.File) + ": " + d.Name + " is passed over, as it has no version from npm or PyPI")
		case known && (oldest[id] == nil || v.Compare(lowest[id]) < 0):
			oldest[id], lowest[id] = d, v
		}
	}
	return slices.SortedFunc(maps.Values(oldest), func(a, b *lockfile.Dependency) int {
		return cmp.Or(cmp.Compare(a.Ecosystem, b.Ecosystem), cmp.Compare(a.Name, b.Name))
	})
}

// lowestRelease returns the lowest release that a dependency allows.
func lowestRelease(ctx context.Context, finder *releases.Finder, d *lockfile.Dependency) (*releases.Opened, error) {
	p, err := finder.Lowest(ctx, d.Package(), cmp.Or(d.Version, d.Range))
	if err != nil {
		return nil, err
	}
	return finder.Open(ctx, p)
}

// terraformProviders returns those of the root modules. They are not run to see whether they can be.
func (c *checker) terraformProviders() (providers []scaffold.Provider) {
	lowest, unbounded := map[string]version.Version{}, map[string]string{}
	for _, d := range c.declaredByModules() {
		allowed, _ := version.ParseConstraints(cmp.Or(d.now.version, d.now.constraints, "*")) // statementOf has read them
		v, bounded := allowed.LowerBound()
		if known, has := lowest[d.id.Name]; bounded && (!has || v.Compare(known) < 0) {
			lowest[d.id.Name] = v
		} else if !bounded {
			unbounded[d.id.Name] = d.file
		}
	}
	for _, address := range slices.Sorted(maps.Keys(unbounded)) {
		if _, has := lowest[address]; !has {
			c.opts.Progress.Warn(c.shown(unbounded[address]) + ": " + address + " is left out, as nothing gives its lowest version")
		}
	}
	for _, address := range slices.Sorted(maps.Keys(lowest)) {
		providers = append(providers, scaffold.Provider{Name: path.Base(address), Ecosystem: ecosystem.Terraform, Package: address, Since: lowest[address].String()})
	}
	if len(providers) > 0 {
		c.opts.Progress.Note("a build will install and run the Terraform providers, to have their schemas; look over their addresses first")
	}
	return providers
}
