package check

import (
	"slices"

	"github.com/annals-archive/annals/generator/internal/input/lockfile"
	"github.com/annals-archive/annals/generator/internal/input/program"
	"github.com/annals-archive/annals/generator/internal/input/project"
	"github.com/annals-archive/annals/generator/internal/input/repo"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// users joins source files to the dependencies that they import.
type users struct {
	sources  *program.Sources
	versions *lockfile.Versions
	files    map[*lockfile.Dependency][]*usage.File
	// unversioned are the imports of what looks like a provider, where no project gives its version; one for each project.
	unversioned []fileImport
	passedOn    map[importName]map[string][]*lockfile.Dependency
}

// importName is what the programs of a language call a package.
type importName struct {
	language *ecosystem.Language
	name     string
}

// pkg returns the package that the name means unless a manifest says otherwise.
func (i importName) pkg() ecosystem.Package {
	return ecosystem.Package{Ecosystem: i.language.Registry.ID, Name: i.name}.Normalised()
}

type fileImport struct {
	importName
	file *usage.File
	// borrows says that other projects have the package, so that the file is judged for their upgrades.
	borrows bool
}

func findUsers(sources *program.Sources, versions *lockfile.Versions) *users {
	u := &users{
		sources: sources, versions: versions,
		files: map[*lockfile.Dependency][]*usage.File{}, passedOn: map[importName]map[string][]*lockfile.Dependency{},
	}
	listed := map[[2]string]bool{}
	for _, file := range sources.Files {
		for _, name := range file.Imports {
			i := importName{file.Language, name}
			dependencies := u.meant(file.Path, i)
			for _, d := range dependencies {
				u.files[d] = append(u.files[d], file)
			}
			looksLikeProvider := ecosystem.NamesPulumi(name) && !ecosystem.IsSDK(name) && !slices.Contains(file.Local, name)
			if !looksLikeProvider || len(u.known(file.Path, i)) > 0 {
				continue
			}
			if key := [2]string{versions.FolderOf(file.Path), name}; !listed[key] {
				listed[key], u.unversioned = true, append(u.unversioned, fileImport{i, file, len(dependencies) > 0})
			}
		}
	}
	return u
}

func (u *users) nearest(file string, i importName) []*lockfile.Dependency {
	return u.versions.For(file, i.language.Registry.ID, i.name)
}

// hasOwnCopy reports whether a file gets its own project's version, whoever imports the file.
func (u *users) hasOwnCopy(file string, i importName) bool {
	return slices.ContainsFunc(u.nearest(file, i), func(d *lockfile.Dependency) bool { return d.Private })
}

// known returns the dependencies with which a file is known to run: its own project's, and those of the projects that import it.
func (u *users) known(file string, i importName) []*lockfile.Dependency {
	if u.hasOwnCopy(file, i) {
		return u.nearest(file, i)
	}
	if u.passedOn[i] == nil {
		u.passedOn[i] = u.passOn(i)
	}
	if passed := u.passedOn[i][file]; len(passed) > 0 {
		return passed
	}
	return u.nearest(file, i)
}

// passOn returns, for each file, the dependencies of its own project and of all that import it.
func (u *users) passOn(i importName) map[string][]*lockfile.Dependency {
	own, passed := map[*lockfile.Dependency][]string{}, map[string][]*lockfile.Dependency{}
	all := u.versions.Anywhere(i.language.Registry.ID, i.name)
	if len(all) == 0 {
		return passed
	}
	for _, file := range u.sources.Files {
		if file.Language == i.language {
			for _, d := range u.nearest(file.Path, i) {
				own[d] = append(own[d], file.Path)
			}
		}
	}
	for _, d := range all {
		for file := range u.sources.Graph.ImportedBy(own[d]...) {
			passed[file] = append(passed[file], d)
		}
	}
	return passed
}

// meant returns the dependencies that an import in a file may mean. Code that lies outside every project may be reached in ways
// that no import shows, and so counts for all; as does a library that leaves the version to the programs that use it.
func (u *users) meant(file string, i importName) []*lockfile.Dependency {
	if !slices.ContainsFunc(u.nearest(file, i), u.decides) {
		return u.versions.Anywhere(i.language.Registry.ID, i.name)
	}
	meant := slices.Clip(u.known(file, i))
	if !slices.ContainsFunc(meant, func(d *lockfile.Dependency) bool { return d.Private || d.Range == "" }) {
		// A project above may pin it, in an environment that the two share.
		for _, d := range u.versions.Anywhere(i.language.Registry.ID, i.name) {
			if d.Range == "" && repo.Holds(d.Project, file) {
				meant = append(meant, d)
			}
		}
	}
	return meant
}

// decides reports whether a dependency gives the version that runs. A library's range leaves that to the programs that use it.
func (u *users) decides(d *lockfile.Dependency) bool {
	return d.Private || d.Range == "" ||
		slices.ContainsFunc(u.sources.Projects, func(p *project.Project) bool { return repo.Holds(d.Project, p.Main) })
}

// namedProvider reports whether a dependency's name, or its own dependencies, mark it as built on Pulumi.
func namedProvider(d *lockfile.Dependency) bool {
	return d.NeedsPulumi == api.Yes || ecosystem.NamesPulumi(d.Name)
}

// mayBeProvider reports whether a dependency is worth downloading, which alone can tell. Where neither its name nor a lock
// file gives a sign, it is if a program imports it; that leaves out what only an application beside the program needs.
func (u *users) mayBeProvider(d *lockfile.Dependency) bool {
	isOwn := func(file *usage.File) bool { return slices.Contains(file.Local, d.Import) }
	if d.SDK == nil && d.Private && d.Range != "" && slices.ContainsFunc(u.files[d], isOwn) {
		return false // a package of the workspace, whose source is read
	}
	if namedProvider(d) {
		return d.Declared || len(u.files[d]) > 0
	}
	return d.NeedsPulumi == api.Unknown && slices.ContainsFunc(u.files[d], func(file *usage.File) bool { return file.InProgram && !isOwn(file) })
}

// imported is a name under which programs import a package, and where they mean it.
type imported struct {
	importName
	within func(file string) bool // nil for every file
}

func (i imported) covers(file string) bool { return i.within == nil || i.within(file) }

// imports returns the names under which programs import the dependencies.
func (u *users) imports(dependencies []*lockfile.Dependency) []imported {
	var imports []imported
	for _, d := range dependencies {
		if slices.ContainsFunc(imports, func(other imported) bool { return other.name == d.Import }) {
			continue
		}
		i := importName{ecosystem.LanguageOfPackages(d.Ecosystem), d.Import}
		imports = append(imports, imported{i, func(file string) bool {
			return slices.ContainsFunc(u.meant(file, i), func(meant *lockfile.Dependency) bool { return slices.Contains(dependencies, meant) })
		}})
	}
	return imports
}
