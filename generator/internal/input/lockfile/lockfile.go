// Package lockfile says which versions of their dependencies the programs in a tree have.
//
// A tree goes in, as it is or as it was at a git revision. What comes out is each project's dependencies, from its lock
// file or else from its manifest's ranges. Nothing is installed or run. These files may hold passwords in URLs, so no
// result quotes more of one than a package's name, its version and its range.
package lockfile

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"

	"github.com/annals-archive/annals/generator/internal/input/project"
	"github.com/annals-archive/annals/generator/internal/input/repo"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

// Unread is a file that should have told versions and did not.
type Unread struct {
	File, Reason string
	// Broken says that the file is at fault. Otherwise it is of a format that is newer than Annals.
	Broken bool
}

// Versions is what the projects in one tree depend on. Its paths start at the top of the tree.
type Versions struct {
	project.Layout
	Dependencies []*Dependency
	Unread       []Unread

	byImport map[importKey][]*Dependency // with no project, those of all
	read     map[string]bool
}

type importKey struct {
	project   string
	ecosystem ecosystem.ID
	name      string
}

var npm, python = ecosystem.TypeScript.Registry, ecosystem.Python.Registry

// Read returns the versions of the projects in the folder that is checked, and of those above it or above any of the sources.
func Read(layout project.Layout, sources []string) *Versions {
	v := &Versions{Layout: layout, byImport: map[importKey][]*Dependency{}, read: map[string]bool{}}
	nodeProjects, pythonProjects := newNodeReader(v), newPythonReader(v)
	for _, dir := range v.projectFolders(sources) {
		v.add(dir, nodeProjects.project(dir)...)
		v.add(dir, pythonProjects.project(dir)...)
		v.add(dir, v.inUnreadLanguages(dir)...)
	}
	v.addGenerated()
	return v
}

// projectFolders returns, sorted, the folders that may hold a project.
func (v *Versions) projectFolders(sources []string) []string {
	folders := repo.Upwards(v.Tree.Under)
	for _, name := range v.Tree.Checked {
		if dir := folderOfManifest(name); dir != "" {
			folders = append(folders, dir)
		}
	}
	for _, p := range v.Projects {
		sources = append(sources, path.Join(p.Main, "main"))
	}
	for _, name := range sources {
		if !repo.Holds(v.Tree.Under, name) {
			folders = append(folders, repo.Upwards(path.Dir(name))...)
		}
	}
	slices.Sort(folders)
	return slices.DeleteFunc(slices.Compact(folders), func(dir string) bool { return v.SDKOf(dir) != nil })
}

// folderOfManifest returns the project that a manifest or a lock file is of, or "" for any other file.
func folderOfManifest(name string) string {
	dir, base := path.Dir(name), path.Base(name)
	switch {
	case path.Base(dir) == requirementsFolder && path.Ext(base) == ".txt":
		return path.Dir(dir)
	case slices.Contains(nodeManifests, base) || isPythonFile(base) || unreadLanguageReader(base) != nil:
		return dir
	}
	return ""
}

// FolderOf returns the nearest folder above a file that has a manifest or a Pulumi project, or else the top.
func (v *Versions) FolderOf(file string) string {
	for _, dir := range repo.Upwards(path.Dir(file)) {
		if slices.ContainsFunc(v.Tree.In(dir), func(name string) bool { return folderOfManifest(name) == dir || project.IsFile(name) }) {
			return dir
		}
	}
	return "."
}

func (v *Versions) add(project string, dependencies ...Dependency) {
	slices.SortStableFunc(dependencies, func(a, b Dependency) int { return cmp.Compare(a.Import, b.Import) })
	for _, d := range dependencies {
		own := importKey{project, d.Ecosystem, d.Import}
		repeats := func(other *Dependency) bool {
			return other.File == d.File && other.Same(&d) && other.Former == d.Former
		}
		if ecosystem.IsSDK(d.Name) || slices.ContainsFunc(v.byImport[own], repeats) {
			continue
		}
		d.Project = project
		v.Dependencies = append(v.Dependencies, &d)
		for _, key := range []importKey{own, {"", d.Ecosystem, d.Import}} {
			v.byImport[key] = append(v.byImport[key], &d)
		}
	}
}

// text returns the content of a file that is about to be read, and whether there is any. One that exists and cannot be read
// is noted.
func (v *Versions) text(name string) (string, bool) {
	text, err := v.Tree.Text(name)
	if err == nil {
		target, _ := v.Tree.Real(name)
		v.read[name], v.read[target] = true, true
	} else if !errors.Is(err, fs.ErrNotExist) {
		v.fail(name, err)
	}
	return text, err == nil
}

func (v *Versions) fail(name string, err error) {
	_, isNewer := errors.AsType[newerFormat](err)
	if unread := (Unread{File: name, Reason: err.Error(), Broken: !isNewer}); !slices.Contains(v.Unread, unread) {
		v.Unread = append(v.Unread, unread)
	}
}

// isBroken reports whether a file is at fault. In place of one that is only too new, a manifest's ranges stand.
func (v *Versions) isBroken(name string) bool {
	return slices.ContainsFunc(v.Unread, func(u Unread) bool { return u.File == name && u.Broken })
}

// WasRead reports whether a file was read as a manifest or a lock file, and understood.
func (v *Versions) WasRead(name string) bool {
	return v.read[name] && !slices.ContainsFunc(v.Unread, func(u Unread) bool { return u.File == name })
}

// concernsPulumi reports whether a folder has a Pulumi project file, or any of some files mentions Pulumi. Other
// projects of a monorepo are passed over unparsed.
func (v *Versions) concernsPulumi(dir string, files []string) bool {
	return project.FileIn(v.Tree, dir) != "" || slices.ContainsFunc(files, func(name string) bool {
		text, err := v.Tree.Text(name)
		return ecosystem.NamesPulumi(text) || err != nil && !errors.Is(err, fs.ErrNotExist)
	})
}

func inFolder(dir string, names ...string) []string {
	files := make([]string, len(names))
	for i, name := range names {
		files[i] = path.Join(dir, name)
	}
	return files
}

// For returns what an import means in a source file: the dependencies of that name in the nearest project that has any.
// There are several where a project has several lock files, or a lock has several versions.
func (v *Versions) For(file string, id ecosystem.ID, name string) []*Dependency {
	return v.nearest(path.Dir(file), id, name)
}

// Anywhere returns every project's dependencies that are imported by a name.
func (v *Versions) Anywhere(id ecosystem.ID, name string) []*Dependency {
	return v.byImport[importKey{ecosystem: id, name: name}]
}

func (v *Versions) nearest(dir string, id ecosystem.ID, name string) []*Dependency {
	for _, project := range repo.Upwards(dir) {
		if found := v.byImport[importKey{project, id, name}]; len(found) > 0 {
			return found
		}
	}
	return nil
}

// IsManifest reports whether a file has the name of a manifest or a lock file that Annals reads.
func IsManifest(name string) bool { return folderOfManifest(name) != "" || IsLock(name) }

// IsLock reports whether a file has the name of a lock file that Annals reads.
func IsLock(name string) bool {
	for _, kind := range nodeLocks {
		if kind.name == path.Base(name) {
			return true
		}
	}
	return path.Base(name) == "go.sum" || pythonLockName.MatchString(path.Base(name))
}
