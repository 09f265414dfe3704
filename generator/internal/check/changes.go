package check

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/lockfile"
	"github.com/annals-archive/annals/generator/internal/input/project"
	"github.com/annals-archive/annals/generator/internal/input/repo"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// A version can be decided by a file of which Annals has never heard. So before a provider counts as unchanged, every changed file
// is searched for its name.

// changedFile is one that differs from the base's, and mentions Pulumi in either.
type changedFile struct {
	name          string
	before, after string
	read          bool   // it was understood as a manifest or a lock file
	project       string // the folder of the nearest
}

// doubt is a changed file that may decide a version, and what to say of it. The zero doubt is none.
type doubt struct{ file, reason string }

func (f changedFile) doubt(what string) doubt {
	return doubt{f.name, "it changed and names " + what + " where Annals reads no version; if that is an upgrade, check it with --from and --to"}
}

var (
	documentation = regexp.MustCompile(`(?i)\.(md|mdx|markdown|rst|adoc)$|(^|/)(readme|changelog|changes|license|notice)(\.txt)?$`)
	botSettings   = regexp.MustCompile(`(^|/)(\.?renovate(rc)?(\.json[5c]?)?|dependabot\.ya?ml)$`)
	sstConfig     = regexp.MustCompile(`(^|/)sst\.config\.[jt]s$`)
	npmProvider   = regexp.MustCompile(`@pulumi(verse)?/[\w-]+`)
)

func (c *checker) texts(name string) (before, after string) {
	old, _ := c.checkout.Base.Data(name)
	cur, _ := c.checkout.Now.Data(name)
	return plaintext.Salvage(string(old)), plaintext.Salvage(string(cur)) // a lock file may be binary
}

func (c *checker) readChanges() (changes []changedFile) {
	for _, name := range c.checkout.Changed {
		if documentation.MatchString(name) || botSettings.MatchString(name) || c.now.SDKOf(name) != nil || c.before.SDKOf(name) != nil {
			continue
		}
		before, after := c.texts(name)
		if before == after || !ecosystem.NamesPulumi(before) && !ecosystem.NamesPulumi(after) {
			continue
		}
		read := (before == "" || c.before.WasRead(name)) && (after == "" || c.now.WasRead(name))
		changes = append(changes, changedFile{name, before, after, read, c.now.FolderOf(name)})
	}
	return changes
}

// movedFrom returns the changed source files that may have the code of those which are gone from a folder.
func (c *checker) movedFrom(dir string, gone []string) (files []string) {
	if !slices.ContainsFunc(gone, func(name string) bool { return repo.Holds(dir, name) && ecosystem.LanguageOfFile(name) != nil }) {
		return nil
	}
	for _, file := range c.sources.Files {
		if file.InProgram && c.checkout.HasChanged(file.Path) {
			files = append(files, file.Path)
		}
	}
	return files
}

// enterUnexplained enters each changed file that gives a provider a new version, which no dependency around it has moved to.
// That is all that shows of a program whose versions stand in its own source, or in the manifest of an unknown tool.
func (c *checker) enterUnexplained() {
	for _, f := range c.changes {
		entered := slices.ContainsFunc(c.ledger.entries, func(e *entry) bool { return !e.settled && e.file == f.name })
		elsewhere := f.isOfAnother(c.checkout.Now.Under) && lockfile.IsManifest(f.name)
		if f.read || entered || elsewhere {
			continue
		}
		for _, id := range c.providersNamedIn(f) {
			unexplained := slices.ContainsFunc(f.newVersions(exactly(id.Name)), func(v version.Version) bool { return !c.movesTo(id, v, f) })
			if unexplained && c.choice.takes(id, "", "") {
				c.ledger.enter(f.name, f.doubt(id.Name).reason)
			}
		}
	}
	for _, name := range c.checkout.Changed {
		if before, after := c.texts(name); sstConfig.MatchString(name) && before != "" && after != "" && versionsDiffer(before, after) {
			c.ledger.enter(name, "a version in it changed, and SST's providers are globals, which are not followed; give its stack to annals diff --stack")
		}
	}
}

// providersNamedIn returns the packages of providers that a file names. On PyPI, too much else has a name such as pulumi-version,
// so only those count that a program imports.
func (c *checker) providersNamedIn(f changedFile) (packages []ecosystem.Package) {
	for _, name := range npmProvider.FindAllString(f.after, -1) {
		packages = append(packages, importName{ecosystem.TypeScript, name}.pkg())
	}
	for _, file := range c.sources.Files {
		for _, name := range file.Imports {
			if ecosystem.NamesPulumi(name) && !slices.Contains(file.Local, name) {
				packages = append(packages, importName{file.Language, name}.pkg())
			}
		}
	}
	slices.SortFunc(packages, func(a, b ecosystem.Package) int { return strings.Compare(a.Name, b.Name) })
	return slices.Compact(packages)
}

// isOfAnother reports whether the file belongs to a project that is neither around a folder nor within it.
func (f changedFile) isOfAnother(dir string) bool {
	return !repo.Holds(f.project, dir) && !repo.Holds(dir, f.project)
}

// doubtOfDependency looks for a file that overrules a version which the manifests give. have is that version, or the least of a range.
func (c *checker) doubtOfDependency(d *lockfile.Dependency, have version.Version) doubt {
	name := exactly(d.Name)
	for _, f := range c.changes {
		if f.isOfAnother(d.Project) && c.users.decides(d) || f.read && (lockfile.IsLock(f.name) || !repo.Holds(f.project, d.Project)) {
			continue
		}
		if d.Version == "" && !hasMoved(d) && f.mayDecide(name, d.Range != "") && !c.movesIn(f, d.Package()) {
			return f.doubt(d.Name)
		}
		for _, v := range f.newVersions(name) {
			if v.Compare(have) > 0 && !c.movesTo(d.Package(), v, f) {
				return f.doubt(d.Name + " " + v.String())
			}
		}
	}
	return c.doubtOfVariable(d.Variable(), d.Name)
}

// doubtOfVariable looks for a changed file that may set a variable which a package has for its version. The variable may be "".
func (c *checker) doubtOfVariable(variable, pkg string) doubt {
	if variable == "" {
		return doubt{}
	}
	word := regexp.MustCompile(`\b` + regexp.QuoteMeta(variable) + `\b`)
	for _, name := range c.checkout.Changed {
		if before, after := c.texts(name); !documentation.MatchString(name) && word.MatchString(before+"\n"+after) {
			return doubt{name, "it changed and names " + variable + ", the version of " + pkg + "; if that is an upgrade, check it with --from and --to"}
		}
	}
	return doubt{}
}

// movesIn reports whether a package's version is read from a file, and has changed there.
func (c *checker) movesIn(f changedFile, id ecosystem.Package) bool {
	return slices.ContainsFunc(c.now.Dependencies, func(d *lockfile.Dependency) bool { return d.Package() == id && d.File == f.name && hasMoved(d) })
}

// movesTo reports whether the dependency of a project around a file changes to a version at least as high, and so explains it.
func (c *checker) movesTo(id ecosystem.Package, v version.Version, f changedFile) bool {
	return slices.ContainsFunc(c.now.Dependencies, func(d *lockfile.Dependency) bool {
		least, known := d.Lowest()
		return d.Package() == id && !f.isOfAnother(d.Project) && hasMoved(d) && known && least.Compare(v) >= 0
	})
}

func hasMoved(d *lockfile.Dependency) bool { return d.Former == nil || !d.Former.Same(d) }

// doubtWithoutVersion looks for anything that could decide the version of an import which no manifest gives.
func (c *checker) doubtWithoutVersion(i fileImport) doubt {
	id, dir := i.pkg(), path.Dir(i.file.Path)
	name := exactly(id.Name)
	isAround := func(f changedFile) bool {
		for importer := range c.sources.Graph.Importing(i.file.Path) {
			if repo.Holds(f.project, importer) {
				return true
			}
		}
		return false
	}
	for _, f := range c.changes {
		if !c.movesIn(f, id) && f.mentions(name) && (!f.read || isAround(f)) {
			return f.doubt(id.Name)
		}
	}
	above := c.mentionsAbove(dir, name)
	for _, m := range above {
		if d := c.doubtOfVariable(m.variable, id.Name); d != (doubt{}) {
			return d
		}
	}
	if slices.ContainsFunc(above, func(m mention) bool { return len(m.versions) > 0 }) {
		return doubt{} // so it does not come through another package
	}
	if d := c.movedAround(i.file.Path, i.language); d != nil {
		return doubt{d.File, d.Name + " changed, and may bring another version of " + id.Name + "; declare that too, or commit a lock file"}
	}
	return doubt{}
}

// movedAround returns a changed dependency that may be a provider or bring one, of a project that runs a file; or nil.
func (c *checker) movedAround(file string, language *ecosystem.Language) *lockfile.Dependency {
	importers := slices.Collect(maps.Keys(c.sources.Graph.Importing(file)))
	for _, d := range c.now.Dependencies {
		mayBring := d.Ecosystem == language.Registry.ID && (d.NeedsPulumi != api.No || namedProvider(d)) && hasMoved(d)
		if mayBring && slices.ContainsFunc(importers, func(importer string) bool { return repo.Holds(d.Project, importer) }) {
			return d
		}
	}
	return nil
}

// mentionsAbove returns those of a package in the files in and above a folder.
func (c *checker) mentionsAbove(dir string, name *regexp.Regexp) (found []mention) {
	for _, around := range repo.Upwards(dir) {
		for _, file := range c.now.Tree.In(around) {
			if text, _ := c.now.Tree.Text(file); !documentation.MatchString(file) {
				found = append(found, mentionsIn(file, text, name)...)
			}
		}
	}
	return found
}

// doubtOfNewVersions looks for an unread file that gives some provider of a folder's project a version that it did not.
func (c *checker) doubtOfNewVersions(dir string, names *regexp.Regexp) doubt {
	for _, f := range c.changes {
		if !f.read && !f.isOfAnother(dir) && len(f.newVersions(names)) > 0 {
			return f.doubt("a provider")
		}
	}
	return doubt{}
}

// doubtOfAnyMention looks for a file that names any provider, for a project in a folder that was not found to have one.
func (c *checker) doubtOfAnyMention(dir string, names *regexp.Regexp) doubt {
	for _, f := range c.changes {
		if (!f.read || f.isOfAnother(dir)) && f.mentions(names) {
			return f.doubt("a provider")
		}
	}
	return doubt{}
}

// doubtOfNew looks for a sign that a dependency with no former one was there all the same.
func (c *checker) doubtOfNew(d *lockfile.Dependency) doubt {
	unknown := doubt{d.File, "the version of " + d.Name + " at " + c.opts.Base + " is unknown, so only its new release was held against the " +
		"program; for changed defaults too, use --from and --to"}
	if slices.ContainsFunc(c.checkout.Base.Absent, func(submodule string) bool { return repo.Holds(submodule, d.File) }) {
		return unknown
	}
	for _, file := range c.users.files[d] {
		if text, _ := c.checkout.Base.Text(file.Path); exactly(d.Import).MatchString(text) {
			return unknown
		}
	}
	name := exactly(d.Name)
	for _, f := range c.changes {
		movedAway := f.after == "" && name.MatchString(f.before) // an importer may have been renamed
		if !f.read && (movedAway || len(mentionsIn(f.name, f.before, name)) > 0) {
			return unknown
		}
	}
	return doubt{}
}

var versionLine = regexp.MustCompile(`(?im)^.*(\bversion\b|\d+\.\d+\.\d+).*$`)

func versionsDiffer(before, after string) bool {
	return !slices.Equal(versionLine.FindAllString(before, -1), versionLine.FindAllString(after, -1))
}

// mayHaveUpgraded reports whether anything has changed of a project that is not read, whose versions may stand in any of its files.
func (c *checker) mayHaveUpgraded(p *project.Project) bool {
	return slices.ContainsFunc(c.checkout.Changed, func(name string) bool {
		if name != p.File && !repo.Holds(p.Main, name) || documentation.MatchString(name) {
			return false
		}
		before, after := c.texts(name)
		return p.Runtime != yamlRuntime && p.Runtime != "hcl" || versionsDiffer(before, after)
	})
}
