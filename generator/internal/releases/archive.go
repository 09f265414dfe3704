package releases

import (
	"context"
	"slices"
	"sync"

	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/workspace"
)

// Archived is a provider of the user's archive.
type Archived struct {
	config.Provider
	SiteURL string // the configuration's base_url
	// Outline opens the provider's records when it is first called.
	Outline func() *history.Outline
}

// UseArchive has releases come from a workspace's store, where that has them.
func (f *Finder) UseArchive(w *workspace.Workspace) {
	for _, p := range w.Config.Providers {
		f.archived = append(f.archived, &Archived{p, w.Config.BaseURL, sync.OnceValue(func() *history.Outline { return w.TryOutline(p) })})
	}
}

// is reports whether the provider is this package. A folder says so only through its releases.
func (a *Archived) is(id ecosystem.Package) bool {
	if a.Dir == "" {
		return isSame(a.Package, id)
	}
	latest := a.Outline().Latest
	return latest != nil && isSame(latest.Identity(), id)
}

func isSame(a, b ecosystem.Package) bool {
	return a.Ecosystem == b.Ecosystem && ecosystem.ShortAddress(a.Name) == ecosystem.ShortAddress(b.Name)
}

// PackageOf returns a package of the Pulumi provider with a name: one that the archive has, or else Pulumi's own on npm.
func (f *Finder) PackageOf(name string) ecosystem.Package {
	if a := f.pulumiProvider(name); a != nil {
		return a.Outline().Latest.Identity()
	}
	return ecosystem.Package{Ecosystem: ecosystem.NPM, Name: ecosystem.TypeScript.Registry.ProviderPrefix + name}
}

func (f *Finder) pulumiProvider(name string) *Archived {
	for _, a := range f.archived {
		if latest := a.Outline().Latest; latest != nil && latest.Name == name && latest.Ecosystem != ecosystem.Terraform {
			return a
		}
	}
	return nil
}

// archiveOf returns the first archived provider that is this package, or nil.
func (f *Finder) archiveOf(id ecosystem.Package) *Archived {
	if i := slices.IndexFunc(f.archived, func(a *Archived) bool { return a.is(id) }); i >= 0 {
		return f.archived[i]
	}
	return nil
}

// ArchiveOf returns the archived provider that is a release's package, or else the same provider's package for another
// language; or nil.
func (f *Finder) ArchiveOf(release *record.Release) *Archived {
	if a := f.archiveOf(release.Identity()); a != nil || release.Ecosystem == ecosystem.Terraform {
		return a
	}
	return f.pulumiProvider(release.API.Name)
}

// openArchived returns a release from the store, or nil if the store lacks it.
func (f *Finder) openArchived(ctx context.Context, p Pin) (*Opened, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, a := range f.archived {
		if !a.is(p.Package) {
			continue
		}
		h := a.Outline()
		i := slices.IndexFunc(h.Releases, func(release *history.Step) bool { return release.Number.Compare(p.Version) == 0 })
		if i < 0 || h.Releases[i].Hollow {
			continue
		}
		whole, err := h.LoadRelease(ctx, h.Releases[i])
		if err != nil {
			return nil, err
		}
		return &Opened{Release: whole, Status: h.Releases[i].Status}, nil
	}
	return nil, nil
}
