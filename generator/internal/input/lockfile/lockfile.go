// Package lockfile says which versions of their dependencies the programs under a folder have.
//
// A folder goes in, as it is or as it was at a git revision. What comes out is each project's dependencies, from its lock
// file or else from its manifest's ranges. Nothing is installed or run. These files may hold passwords in URLs, so no
// result quotes more of one than a package's name, its version and its range.
package lockfile

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/version"
)

// Dependency is a package that a project can import. Exactly one of Version, Range and Problem is set.
type Dependency struct {
	Ecosystem ecosystem.ID
	Name      string // in its registry
	Import    string // what a program calls it: an npm name or alias, or a Python module
	File      string // where its version was read, relative to the folder

	Version string
	Range   string // one that has a lower bound
	Problem string // why neither is known, with the remedy

	// Declared is false for what the project has only through another package.
	Declared bool
	// NeedsPulumi says whether it depends on the Pulumi SDK, as every provider does. Only a lock file tells.
	NeedsPulumi api.Tristate

	project string // the project's folder, from the top of the tree
	source  string // with a Problem, what the file says in place of a version; it is compared and never shown
}

// Unread is a file that should have told versions and did not.
type Unread struct {
	File, Reason string

	content string // set for an Unsupported one, so that two are equal only if the file has not changed
}

// Unsupported reports whether Annals has no reader for the file. Otherwise the file is at fault.
func (u Unread) Unsupported() bool { return u.content != "" }

// Versions is what the projects in one tree depend on.
type Versions struct {
	Dependencies []*Dependency
	Unread       []Unread

	tree     *tree
	byImport map[importKey][]*Dependency // with no project, those of all
	folders  map[string]bool             // the npm dependencies that are folders
}

type importKey struct {
	project   string
	ecosystem ecosystem.ID
	name      string
}

var npm, python = ecosystem.TypeScript.Registry, ecosystem.Python.Registry

// NamesPulumi reports whether a package's name, or any other text, has "pulumi" in it. Most providers' names do.
func NamesPulumi(text string) bool { return strings.Contains(strings.ToLower(text), "pulumi") }

func read(t *tree) *Versions {
	v := &Versions{tree: t, byImport: map[importKey][]*Dependency{}, folders: map[string]bool{}}
	nodeProjects, pythonProjects := newNodeReader(v), newPythonReader(v)
	for _, dir := range t.projectFolders() {
		v.add(dir, nodeProjects.project(dir))
		v.add(dir, pythonProjects.project(dir))
	}
	v.noteUnsupported()
	return v
}

func (v *Versions) add(project string, dependencies []Dependency) {
	slices.SortStableFunc(dependencies, func(a, b Dependency) int { return cmp.Compare(a.Import, b.Import) })
	for _, d := range dependencies {
		if ecosystem.IsSDK(d.Name) {
			continue
		}
		d.project, d.File = project, v.tree.relative(d.File)
		v.Dependencies = append(v.Dependencies, &d)
		for _, key := range []importKey{{project, d.Ecosystem, d.Import}, {"", d.Ecosystem, d.Import}} {
			v.byImport[key] = append(v.byImport[key], &d)
		}
	}
}

// text returns a file's content, and whether there is any. A file that exists and cannot be read is noted.
func (v *Versions) text(name string) (string, bool) {
	text, err := v.tree.text(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		v.fail(name, err)
	}
	return text, err == nil
}

func (v *Versions) fail(name string, err error) {
	unread := Unread{File: v.tree.relative(name), Reason: err.Error()}
	if !slices.Contains(v.Unread, unread) {
		v.Unread = append(v.Unread, unread)
	}
}

// concernsPulumi reports whether a folder has a Pulumi project file, or any of the named files mentions Pulumi. Other
// projects of a monorepo are passed over unparsed.
func (v *Versions) concernsPulumi(dir string, names ...string) bool {
	return v.tree.projectFile(dir) != "" || slices.ContainsFunc(names, func(name string) bool {
		text, err := v.tree.text(path.Join(dir, name))
		return NamesPulumi(text) || err != nil && !errors.Is(err, fs.ErrNotExist)
	})
}

// For returns what an import means in a source file, given relative to the folder: the dependencies of that name in the
// nearest project that has any. There are several where a project has several lock files, or a lock has several versions.
func (v *Versions) For(file string, id ecosystem.ID, name string) []*Dependency {
	return v.nearest(path.Dir(path.Join(v.tree.under, file)), id, name)
}

// Anywhere returns every project's dependencies that are imported by a name.
func (v *Versions) Anywhere(id ecosystem.ID, name string) []*Dependency {
	return v.byImport[importKey{ecosystem: id, name: name}]
}

// IsLocal reports whether an import may be the user's own code: a project takes it from a folder, or a Python module
// has its name.
func (v *Versions) IsLocal(name string) bool {
	return v.folders[name] || slices.ContainsFunc(v.tree.paths, func(file string) bool {
		return path.Base(file) == name+".py" || strings.Contains("/"+file, "/"+name+"/")
	})
}

func (v *Versions) nearest(dir string, id ecosystem.ID, name string) []*Dependency {
	for _, project := range upwards(dir) {
		if found := v.byImport[importKey{project, id, name}]; len(found) > 0 {
			return found
		}
	}
	return nil
}

// Former returns what v has in place of a dependency of a later tree, or nil. It prefers the same version from the same
// file, then any from that file, then any that the project could import. A project that is new may have been moved, so it
// takes over from one that no longer has the package.
func (v *Versions) Former(d *Dependency, later *Versions) *Dependency {
	candidates := v.nearest(d.project, d.Ecosystem, d.Import)
	if len(candidates) == 0 {
		candidates = slices.DeleteFunc(slices.Clone(v.Anywhere(d.Ecosystem, d.Import)), func(old *Dependency) bool {
			return len(later.byImport[importKey{old.project, old.Ecosystem, old.Import}]) > 0
		})
	}
	for _, fits := range []func(*Dependency) bool{
		func(old *Dependency) bool { return old.File == d.File && old.Same(d) },
		func(old *Dependency) bool { return old.File == d.File },
		d.Same,
		func(*Dependency) bool { return true },
	} {
		if i := slices.IndexFunc(candidates, fits); i >= 0 {
			return candidates[i]
		}
	}
	return nil
}

// Lowest returns a dependency's version, or its range's lower bound. It reports false for one with a Problem.
func (d *Dependency) Lowest() (version.Version, bool) {
	r, _ := version.ParseRange(cmp.Or(d.Version, d.Range)) // both were checked when they were set
	return r.LowerBound()
}

// Package returns what the dependency is in its registry.
func (d *Dependency) Package() ecosystem.Package {
	return ecosystem.Package{Ecosystem: d.Ecosystem, Name: d.Name}
}

// Same reports whether two dependencies ask for the same release.
func (d *Dependency) Same(other *Dependency) bool {
	return d.Name == other.Name && d.Version == other.Version && d.Range == other.Range && d.source == other.source
}

// setRange takes a dependency's version from a range, as a manifest states it.
func (d *Dependency) setRange(text string) {
	d.Version, d.Range, d.Problem, d.source = "", "", "", ""
	r, err := version.ParseRange(text)
	_, bounded := r.LowerBound()
	switch exact := (version.Selection{Ranges: []version.Range{r}}).Exact(); {
	case err != nil || !bounded:
		d.Problem, d.source = "has neither a version nor a lower bound; pin it, or commit a lock file", text
	case len(exact) == 1 && !strings.Contains(text, "||"):
		d.Version = exact[0].String()
	default:
		d.Range = r.String()
	}
}

// setLocked takes a dependency's version from a lock file.
func (d *Dependency) setLocked(text string) {
	if v, err := version.Parse(text); err == nil {
		d.Version = v.String()
	} else {
		d.setElsewhere(text)
	}
}

// setElsewhere records that a dependency comes from git, a URL or an archive.
func (d *Dependency) setElsewhere(source string) {
	d.Version, d.Range, d.source = "", "", source
	d.Problem = "does not come from a registry; give its two releases with --from and --to"
}

// outgrew reports whether a manifest's range no longer takes the locked version, so that installing would replace it.
func outgrew(declared, locked string) bool {
	r, rangeErr := version.ParseRange(declared)
	v, versionErr := version.Parse(locked)
	return rangeErr == nil && versionErr == nil && !(version.Selection{Ranges: []version.Range{r}, Prereleases: true}).Contains(v)
}
