package check

import (
	"path"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/lockfile"
	"github.com/annals-archive/annals/generator/internal/input/program"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// users joins source files to the dependencies that they import.
type users struct {
	versions *lockfile.Versions
	files    map[*lockfile.Dependency][]*usage.File
	// withoutVersion are the imports of what looks like a provider, where no project has it.
	withoutVersion []fileImport
}

type fileImport struct {
	file *usage.File
	name string
}

func findUsers(sources *program.Sources, versions *lockfile.Versions) *users {
	u := &users{versions: versions, files: map[*lockfile.Dependency][]*usage.File{}}
	for _, file := range sources.Files {
		for _, name := range file.Imports {
			dependencies := u.meant(file.Path, file.Language, name)
			for _, d := range dependencies {
				u.files[d] = append(u.files[d], file)
			}
			if len(dependencies) == 0 && isOfficial(file.Language.Registry, name) && !versions.IsLocal(name) {
				u.withoutVersion = append(u.withoutVersion, fileImport{file, name})
			}
		}
	}
	return u
}

// meant returns the dependencies that an import in a file may mean. Code that projects share often lies outside them all,
// and then runs with the version of each.
func (u *users) meant(file string, language *ecosystem.Language, name string) []*lockfile.Dependency {
	if nearest := u.versions.For(file, language.Registry.ID, name); len(nearest) > 0 {
		return nearest
	}
	return u.versions.Anywhere(language.Registry.ID, name)
}

// isOfficial reports whether an import is named as Pulumi names its providers.
func isOfficial(registry *ecosystem.Registry, name string) bool {
	return strings.HasPrefix(name, registry.ImportName(registry.ProviderPrefix)) && name != registry.SDK
}

// namedProvider reports whether a dependency's name, or its own dependencies, mark it as built on Pulumi.
func namedProvider(d *lockfile.Dependency) bool {
	return d.NeedsPulumi == api.Yes || lockfile.NamesPulumi(d.Name)
}

// mayBeProvider reports whether a dependency is worth downloading, which alone can tell. Where neither its name nor a lock
// file gives a sign, it is if Pulumi code imports it; that leaves out what only an application beside the program needs.
func (u *users) mayBeProvider(d *lockfile.Dependency) bool {
	if namedProvider(d) {
		return d.Declared || len(u.files[d]) > 0
	}
	return d.NeedsPulumi == api.Unknown && slices.ContainsFunc(u.files[d], func(file *usage.File) bool {
		isMain := path.Dir(file.Path) == path.Dir(d.File) && slices.Contains(file.Language.MainFiles, path.Base(file.Path))
		return isMain || slices.ContainsFunc(file.Imports, lockfile.NamesPulumi)
	})
}

// imports returns the names under which programs import the dependencies, each with the files in which it means them.
func (u *users) imports(dependencies []*lockfile.Dependency) []imported {
	var imports []imported
	for _, d := range dependencies {
		if slices.ContainsFunc(imports, func(other imported) bool { return other.name == d.Import }) {
			continue
		}
		language := ecosystem.LanguageOfPackages(d.Ecosystem)
		imports = append(imports, imported{language: language, name: d.Import, within: func(file string) bool {
			return slices.ContainsFunc(u.meant(file, language, d.Import), func(meant *lockfile.Dependency) bool {
				return slices.Contains(dependencies, meant)
			})
		}})
	}
	return imports
}
