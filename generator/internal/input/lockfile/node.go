package lockfile

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/repo"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

// nodeManifests are the names of a project's manifest. Only pnpm takes the second.
var nodeManifests = []string{"package.json", "package.yaml"}

// manifest is a package.json.
type manifest struct {
	Name                 string
	Dependencies         map[string]string
	DevDependencies      map[string]string `yaml:"devDependencies"`
	OptionalDependencies map[string]string `yaml:"optionalDependencies"`
	PeerDependencies     map[string]string `yaml:"peerDependencies"`
	Workspaces           any               // a list of patterns, or an object with one
	Overrides            map[string]any    // npm's
	Resolutions          map[string]any    // Yarn's

	file string
}

// declared returns the specifier of each dependency. A peer's is the widest, so any other comes before it.
func (m *manifest) declared() map[string]string {
	all := map[string]string{}
	for _, group := range []map[string]string{m.PeerDependencies, m.DevDependencies, m.Dependencies, m.OptionalDependencies} {
		maps.Copy(all, group)
	}
	return all
}

// nodeLock is the lock file of a project or a workspace. A member is a project's folder, relative to the lock file's.
type nodeLock interface {
	covers(member string) bool
	// find returns what a member gets for a dependency that it declares so.
	find(member, name, specifier string) (locked, bool)
	// hoisted returns the packages built on Pulumi that a member can import without declaring them.
	hoisted(member string) map[string]locked
}

// locked is one entry of a nodeLock.
type locked struct {
	name        string // empty unless it differs from the imported one
	version     string
	resolved    string // where it came from
	local       bool   // a folder of the workspace
	overridden  bool   // the workspace sets its version, whatever a member declares
	needsPulumi api.Tristate
}

var nodeLocks = []struct {
	name  string
	parse func(text string, root *manifest) (nodeLock, error)
}{
	{"npm-shrinkwrap.json", parseNPM}, {"package-lock.json", parseNPM}, {"pnpm-lock.yaml", parsePNPM}, {"yarn.lock", parseYarn},
	{"bun.lock", parseBun},
}

type nodeReader struct {
	*Versions
	manifests map[string]*manifest // by folder; nil where there is none, or it is unreadable
	locks     map[string]nodeLock  // by path; nil where it is unreadable
}

func newNodeReader(v *Versions) *nodeReader {
	return &nodeReader{Versions: v, manifests: map[string]*manifest{}, locks: map[string]nodeLock{}}
}

func (r *nodeReader) project(dir string) []Dependency {
	names := slices.Clone(nodeManifests)
	for _, kind := range nodeLocks {
		names = append(names, kind.name)
	}
	if !r.concernsPulumi(dir, inFolder(dir, names...)) {
		return nil
	}
	m := r.manifest(dir)
	if m == nil {
		return nil
	}
	var dependencies []Dependency
	files := r.lockFiles(dir)
	for _, file := range files {
		if lock := r.locks[file]; lock != nil {
			dependencies = append(dependencies, r.fromLock(dir, m, file, lock)...)
		}
	}
	if len(files) > 0 {
		return dependencies
	}
	for name, specifier := range m.declared() {
		if d, ok := r.fromManifest(m, name, specifier); ok {
			dependencies = append(dependencies, d)
		}
	}
	return dependencies
}

func (r *nodeReader) manifest(dir string) *manifest {
	m, known := r.manifests[dir]
	if known {
		return m
	}
	for _, file := range inFolder(dir, nodeManifests...) {
		text, ok := r.text(file)
		if !ok {
			continue
		}
		var stated manifest
		var err error
		if path.Ext(file) == ".json" {
			err = decodeJSON(text, &stated)
		} else {
			stated, err = decodeYAML[manifest](text)
		}
		if stated.file = file; err != nil {
			r.fail(file, err)
		} else {
			m = &stated
		}
		break
	}
	r.manifests[dir] = m
	return m
}

// lockFiles returns the nearest lock files that cover a project. Which of several is in use cannot be told, so all count.
func (r *nodeReader) lockFiles(dir string) []string {
	for _, root := range repo.Upwards(dir) {
		var files []string
		for _, kind := range nodeLocks {
			file := path.Join(root, kind.name)
			text, ok := r.text(file)
			if !ok {
				continue
			}
			if _, known := r.locks[file]; !known {
				lock, err := kind.parse(text, r.manifest(root))
				if r.locks[file] = lock; err != nil {
					r.fail(file, err)
					r.locks[file] = nil
				}
			}
			if lock := r.locks[file]; lock == nil && r.isBroken(file) || lock != nil && lock.covers(repo.PathFrom(root, dir)) {
				files = append(files, file)
			}
		}
		if len(files) > 0 {
			return files
		}
	}
	return nil
}

func (r *nodeReader) fromLock(dir string, m *manifest, file string, lock nodeLock) []Dependency {
	var dependencies []Dependency
	member, declared := repo.PathFrom(path.Dir(file), dir), m.declared()
	for name, specifier := range declared {
		d, ok := r.fromManifest(m, name, specifier)
		entry, found := lock.find(member, name, specifier)
		_, wanted := splitAlias(name, specifier)
		switch {
		case entry.local || !found && !ok:
			continue
		case !found:
		case isElsewhere(wanted) && !entry.overridden:
			d.setElsewhere(specifier + " " + entry.version + " " + entry.resolved)
		case entry.overridden || !outgrew(wanted, entry.version):
			d = entry.dependency(name, file)
		}
		d.Declared, d.Private, d.NeedsPulumi = true, m.PeerDependencies[name] == "", entry.needsPulumi
		dependencies = append(dependencies, d)
	}
	for name, entry := range lock.hoisted(member) {
		if _, isDeclared := declared[name]; !isDeclared && !entry.local {
			dependencies = append(dependencies, entry.dependency(name, file))
		}
	}
	return slices.DeleteFunc(dependencies, func(d Dependency) bool { return npm.CheckName(d.Name) != nil })
}

func (entry locked) dependency(name, file string) Dependency {
	d := Dependency{Ecosystem: ecosystem.NPM, Name: name, Import: name, File: file, NeedsPulumi: entry.needsPulumi}
	if entry.name != "" {
		d.Name = entry.name
	}
	d.setLocked(entry.version)
	return d
}

// fromManifest returns a dependency as a package.json declares it. It reports false for a folder, whose code is the
// user's own.
func (r *nodeReader) fromManifest(m *manifest, name, specifier string) (Dependency, bool) {
	d := Dependency{Ecosystem: ecosystem.NPM, Import: name, File: m.file, Declared: true, Private: m.PeerDependencies[name] == ""}
	d.Name, specifier = splitAlias(name, specifier)
	switch {
	case isFolder(specifier) || npm.CheckName(d.Name) != nil:
		return d, false
	case isElsewhere(specifier):
		d.setElsewhere(specifier)
	default:
		d.setRange(specifier)
	}
	return d, d.Range != "*" || !r.isOwnPackage(d.Name)
}

// isOwnPackage reports whether a project in the tree has this name. Yarn's first version depends on one by a plain "*",
// and leaves it out of the lock file.
func (r *nodeReader) isOwnPackage(name string) bool {
	return slices.ContainsFunc(r.Tree.Paths, func(file string) bool {
		if path.Base(file) != nodeManifests[0] {
			return false
		}
		var m struct{ Name string }
		text, _ := r.Tree.Text(file)
		return strings.Contains(text, name) && decodeJSON(text, &m) == nil && m.Name == name
	})
}

// splitAlias returns the package and the range that a specifier asks for, which may be "npm:NAME@RANGE".
func splitAlias(name, specifier string) (string, string) {
	target, isNPM := strings.CutPrefix(strings.Replace(specifier, "npmjs:", "npm:", 1), "npm:") // the first is pnpm's
	if other, wanted, found := cutVersion(target); isNPM && found {
		return other, wanted
	}
	return name, target
}

// cutVersion splits "NAME@REST", where NAME may have a scope.
func cutVersion(text string) (name, rest string, found bool) {
	if len(text) < 2 {
		return text, "", false
	}
	name, rest, found = strings.Cut(text[1:], "@")
	return text[:1] + name, rest, found
}

func isFolder(specifier string) bool {
	return !ecosystem.LooksLikeFile(specifier) && slices.ContainsFunc([]string{"workspace:", "link:", "portal:", "file:", ".", "/"},
		func(prefix string) bool { return strings.HasPrefix(specifier, prefix) })
}

// isElsewhere reports whether a specifier names git, a URL or an archive. A catalog and a patch lead to a registry.
func isElsewhere(specifier string) bool {
	return strings.ContainsAny(specifier, ":/") && !strings.HasPrefix(specifier, "catalog:") && !strings.HasPrefix(specifier, "patch:")
}

// overrides reports whether a workspace's table of overrides has a key for a package.
func overrides(table map[string]any, name string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(table)), func(key string) bool { return overridesPackage(key, name) })
}

// overridesPackage reports whether such a key is for a package. It may have a parent or a selector: "app>name@<5", "**/name".
func overridesPackage(key, name string) bool {
	before, after, found := strings.Cut(key, name)
	return found && (before == "" || before == "**/" || strings.HasSuffix(before, ">")) && (after == "" || after[0] == '@')
}

// needsNodeSDK reports whether any of a package's lists of dependencies has the Pulumi SDK.
func needsNodeSDK(lists ...map[string]string) api.Tristate {
	return api.Stated(slices.ContainsFunc(lists, func(list map[string]string) bool {
		_, found := list[npm.SDK]
		return found
	}))
}
