package lockfile

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/project"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/version"
)

// Dependency is a package that a project can import. Exactly one of Version, Range and Problem is set.
type Dependency struct {
	Ecosystem ecosystem.ID
	Name      string // in its registry
	Import    string // what a program calls it: an npm name or alias, or a Python module
	Project   string // the folder
	File      string // where its version was read

	Version string
	Range   string
	Problem string // why neither is known, with the remedy

	// SDK is set where the package is kept in the repository.
	SDK *project.SDK
	// Provider is its Pulumi name, where its file tells that it is a provider.
	Provider string
	// Declared is false for what the project has only through another package.
	Declared bool
	// Private says that the project gets a copy of its own, whichever version a program that imports its code has.
	Private bool
	// NeedsPulumi says whether it depends on the Pulumi SDK, as every provider does. Only a lock file tells.
	NeedsPulumi api.Tristate
	// Former is what the project had in its place, once Follow has been called. It is nil for one that is new.
	Former *Dependency

	source string // what the file says in place of a version; it is compared and never shown
}

// Lowest returns a dependency's version, or its range's lower bound. It reports false if it has neither.
func (d *Dependency) Lowest() (version.Version, bool) {
	r, _ := version.ParseRange(cmp.Or(d.Version, d.Range)) // both were checked when they were set
	return r.LowerBound()
}

var environmentVariable = regexp.MustCompile(`\$\{(\w+)\}$`)

// Variable returns the name of the environment variable that stands for a dependency's version, if one does.
func (d *Dependency) Variable() string {
	if match := environmentVariable.FindStringSubmatch(d.source); match != nil {
		return match[1]
	}
	return ""
}

// Package returns what the dependency is in its registry.
func (d *Dependency) Package() ecosystem.Package {
	return ecosystem.Package{Ecosystem: d.Ecosystem, Name: d.Name}
}

// Same reports whether two dependencies ask for the same release. The files of an SDK may differ all the same.
func (d *Dependency) Same(other *Dependency) bool {
	return d.Name == other.Name && d.Version == other.Version && d.Range == other.Range && d.source == other.source &&
		(d.SDK == nil) == (other.SDK == nil)
}

// setRange takes a dependency's version from a range, as a manifest states it.
func (d *Dependency) setRange(text string) {
	d.Version, d.Range, d.Problem, d.source = "", "", "", ""
	if text == "" || text == "latest" {
		text = "*"
	}
	r, err := version.ParseRange(text)
	switch exact := (version.Selection{Ranges: []version.Range{r}}).Exact(); {
	case err != nil:
		d.Problem, d.source = "has neither a version nor a range; pin it, or commit a lock file", text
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
