package lockfile

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"deps.dev/util/pypi"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

// pythonLock is the lock file of uv, Poetry or PDM, which agree on most of what matters here. Pipenv's and the standard
// pylock.toml are turned into one.
type pythonLock struct {
	Version  int            // uv's
	Metadata map[string]any // the others'
	Manifest struct{ Overrides []struct{ Name string } }
	Package  []pythonEntry

	flat bool // it does not say what each package depends on
}

type pythonEntry struct {
	Name, Version string
	// Dependencies is a list of tables for uv, a table for Poetry, and a list of requirements for PDM.
	Dependencies any
	Source       struct {
		Editable, Virtual, Directory string // uv: a folder
		Git, Path, URL               string
		Type                         string // Poetry's
		Commit                       string `toml:"resolved_reference"`
	}
	Path, Git, Revision string // PDM's
}

func parsePythonLock(name, text string) (*pythonLock, error) {
	switch {
	case name == "Pipfile.lock":
		return parsePipenvLock(text)
	case strings.HasPrefix(name, "pylock."):
		return parseStandardLock(text)
	}
	var format struct {
		Version  int
		Metadata map[string]any
	}
	lock := &pythonLock{}
	_ = decodeTOML(text, &format) // decoding the whole gives the error
	err := cmp.Or(checkFormat(format.Version, 1), checkFormat(format.Metadata["lock-version"], 2),
		checkFormat(format.Metadata["lock_version"], 4), decodeTOML(text, lock))
	if err != nil {
		return nil, err
	}
	if lock.Version == 0 && lock.Metadata == nil && lock.Package == nil {
		return nil, malformed(text, 0, noLock)
	}
	return lock, nil
}

func parsePipenvLock(text string) (*pythonLock, error) {
	var groups map[string]map[string]json.RawMessage
	if err := decodeJSON(text, &groups); err != nil {
		return nil, err
	}
	if err := checkFormat(string(groups["_meta"]["pipfile-spec"]), 6); err != nil {
		return nil, err
	}
	delete(groups, "_meta")
	lock := &pythonLock{flat: true}
	for _, group := range inOrder(groups) {
		for _, name := range slices.Sorted(maps.Keys(group)) {
			var stated struct{ Version, Path, Git, Ref, File string }
			if json.Unmarshal(group[name], &stated) != nil {
				return nil, malformed(text, 0, wrongType)
			}
			lock.Package = append(lock.Package, pythonEntry{
				Name: name, Version: strings.TrimLeft(stated.Version, "="), Path: stated.Path, Git: stated.Git + stated.File, Revision: stated.Ref,
			})
		}
	}
	return lock, nil
}

func parseStandardLock(text string) (*pythonLock, error) {
	var stated struct {
		Format   string `toml:"lock-version"`
		Packages []struct {
			Name, Version string
			Directory     struct{ Path string }
			VCS, Archive  map[string]any
		}
	}
	err := decodeTOML(text, &stated)
	if err = cmp.Or(checkFormat(stated.Format, 1), err); err != nil {
		return nil, err
	}
	if stated.Format == "" && stated.Packages == nil {
		return nil, malformed(text, 0, noLock)
	}
	lock := &pythonLock{flat: true}
	for _, p := range stated.Packages {
		entry := pythonEntry{Name: p.Name, Version: p.Version, Path: p.Directory.Path}
		if p.VCS != nil || p.Archive != nil {
			entry.Revision = fmt.Sprint(p.VCS, p.Archive)
		}
		lock.Package = append(lock.Package, entry)
	}
	return lock, nil
}

func (l *pythonLock) covers(member string) bool {
	return slices.ContainsFunc(l.Package, func(e pythonEntry) bool { return e.Source.Editable == member || e.Source.Virtual == member })
}

// dependencies returns every package of the lock file: Python can import them all.
func (l *pythonLock) dependencies(file string, declared []requirement) []Dependency {
	var dependencies []Dependency
	for _, entry := range l.Package {
		d := pythonDependency(entry.Name, file)
		at := slices.IndexFunc(declared, func(q requirement) bool { return q.name == d.Name })
		switch source := entry.elsewhere(); {
		case entry.isFolder():
			continue
		case source != "":
			d.setElsewhere(source + " " + entry.Version)
		case at >= 0 && l.outgrown(declared[at]):
			d = declared[at].dependency()
		default:
			d.setLocked(entry.Version)
		}
		if d.Declared = at >= 0; !l.flat {
			d.NeedsPulumi = api.Stated(entry.needs(python.SDK))
		}
		dependencies = append(dependencies, d)
	}
	return dependencies
}

// outgrown reports whether a requirement takes none of the versions that are locked for it.
func (l *pythonLock) outgrown(q requirement) bool {
	overridden := slices.ContainsFunc(l.Manifest.Overrides, func(o struct{ Name string }) bool { return o.Name == q.name })
	return !overridden && !slices.ContainsFunc(l.Package, func(e pythonEntry) bool {
		return ecosystem.NormalisePyPI(e.Name) == q.name && !outgrew(q.wanted, e.Version)
	})
}

func (e pythonEntry) isFolder() bool {
	return cmp.Or(e.Source.Editable, e.Source.Virtual, e.Source.Directory) != "" || e.Source.Type == "directory" ||
		e.Path != "" && !ecosystem.LooksLikeFile(e.Path)
}

// elsewhere returns the source of a package that is not from an index, or nothing.
func (e pythonEntry) elsewhere() string {
	if e.Source.Type == "legacy" { // Poetry's word for an index other than the default
		return ""
	}
	return e.Source.Git + e.Source.Path + e.Source.URL + e.Source.Commit + e.Path + e.Git + e.Revision
}

func (e pythonEntry) needs(name string) bool {
	var names []string
	switch dependencies := e.Dependencies.(type) {
	case map[string]any:
		for name := range dependencies {
			names = append(names, name)
		}
	case []map[string]any:
		for _, item := range dependencies {
			names = append(names, dependencyName(item))
		}
	case []any:
		for _, item := range dependencies {
			names = append(names, dependencyName(item))
		}
	}
	return slices.ContainsFunc(names, func(other string) bool { return ecosystem.NormalisePyPI(other) == name })
}

func dependencyName(item any) string {
	if table, ok := item.(map[string]any); ok {
		item = table["name"]
	}
	text, _ := item.(string)
	parsed, _ := pypi.ParseDependency(text) // what is no requirement has no name
	return parsed.Name
}
