package lockfile

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/annals-archive/annals/generator/internal/input/project"
	"github.com/annals-archive/annals/generator/internal/input/repo"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

// addGenerated adds the SDKs that the repository keeps, and the packages from which a project would generate one.
func (v *Versions) addGenerated() {
	entries := map[*project.SDK]string{}
	for _, p := range v.Projects {
		if p.Runtime == "yaml" {
			continue // it needs no SDK
		}
		for _, key := range slices.Sorted(maps.Keys(p.Packages)) {
			if sdk := v.sdkFor(p, key); sdk != nil {
				entries[sdk] += p.Packages[key]
				continue
			}
			d := Dependency{
				Ecosystem: ecosystem.Other, Name: key, Import: key, File: p.File, Provider: key, Declared: true, NeedsPulumi: api.Yes,
				Problem: "is under packages, and has no committed SDK that can be read; commit the SDK, or give two with --from and --to",
				source:  p.Packages[key],
			}
			if p.Language != nil {
				registry := p.Language.Registry
				d.Ecosystem, d.Name = registry.ID, registry.Normalise(registry.ProviderPrefix+key)
				d.Import = registry.ImportName(d.Name)
			}
			v.add(p.Main, d)
		}
	}
	for i := range v.SDKs {
		sdk := &v.SDKs[i]
		v.add(v.FolderOf(sdk.Folder), Dependency{
			Ecosystem: sdk.Ecosystem, Name: sdk.Name, Import: sdk.Import, File: sdk.Folder, Version: cmp.Or(sdk.Version, "0.0.0"),
			SDK: sdk, Provider: sdk.Provider, Declared: entries[sdk] != "", NeedsPulumi: api.Yes, source: entries[sdk],
		})
	}
}

// sdkFor returns the SDK that was generated for one of a project's packages, or nil.
func (v *Versions) sdkFor(p *project.Project, key string) *project.SDK {
	for i, sdk := range v.SDKs {
		inProject := repo.Holds(path.Dir(p.File), sdk.Folder) || repo.Holds(p.Main, sdk.Folder)
		if inProject && (sdk.Provider == key || path.Base(sdk.Folder) == key) {
			return &v.SDKs[i]
		}
	}
	return nil
}
