package lockfile

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
)

// yarnLock is a yarn.lock of Yarn 1 ("classic") or later.
type yarnLock struct {
	entries map[string]yarnEntry // by each "NAME@SPECIFIER" that leads to them
	members []string             // listed from Yarn 2 on
	root    *manifest
}

type yarnEntry struct {
	Version          string            `yaml:"version"`
	Resolved         string            `yaml:"resolved"`   // classic: a URL
	Resolution       string            `yaml:"resolution"` // later: "NAME@npm:VERSION", "NAME@workspace:FOLDER"
	Dependencies     map[string]string `yaml:"dependencies"`
	PeerDependencies map[string]string `yaml:"peerDependencies"`
}

func parseYarn(text string, root *manifest) (nodeLock, error) {
	if !strings.Contains(text, "__metadata") {
		text = classicAsYAML(text)
	}
	grouped, err := decodeYAML[map[string]yarnEntry](text)
	if err != nil {
		return nil, err
	}
	if err := checkFormat(grouped["__metadata"].Version, 10); err != nil {
		return nil, err
	}
	lock := &yarnLock{entries: map[string]yarnEntry{}, root: root}
	for descriptors, entry := range grouped {
		for descriptor := range strings.SplitSeq(descriptors, ",") {
			lock.entries[strings.TrimSpace(descriptor)] = entry
		}
		if _, folder, found := strings.Cut(entry.Resolution, "@workspace:"); found {
			lock.members = append(lock.members, folder)
		}
	}
	return lock, nil
}

var (
	classicHeading = regexp.MustCompile(`(?m)^[^\s#].*:[ \t]*$`)
	classicField   = regexp.MustCompile(`(?m)^( +(?:"[^"\n]*"|[^\s":#]+)) +([^\s#])`)
)

// classicAsYAML rewrites Yarn 1's format as the YAML that Yarn 2 made of it. It differs only in having no colon after a
// field's name, and in quoting each descriptor of a heading by itself.
func classicAsYAML(text string) string {
	const longestKey = 1000 // YAML wants a longer one marked
	text = classicField.ReplaceAllString(text, "$1: $2")
	return classicHeading.ReplaceAllStringFunc(text, func(heading string) string {
		key := strconv.Quote(strings.ReplaceAll(strings.TrimRight(heading, ": \t"), `"`, ""))
		if len(key) > longestKey {
			return "? " + key + "\n:"
		}
		return key + ":"
	})
}

func (l *yarnLock) covers(member string) bool {
	if member == "." || len(l.members) > 0 || l.root == nil {
		return member == "." || slices.Contains(l.members, member)
	}
	patterns := l.root.Workspaces
	if object, ok := patterns.(map[string]any); ok {
		patterns = object["packages"]
	}
	list, _ := patterns.([]any)
	return slices.ContainsFunc(list, func(item any) bool {
		pattern, _ := item.(string)
		if prefix, _, anyDepth := strings.Cut(path.Clean(pattern), "**"); anyDepth {
			return strings.HasPrefix(member, prefix)
		}
		matched, _ := path.Match(path.Clean(pattern), member)
		return matched
	})
}

func (l *yarnLock) find(_, name, specifier string) (locked, bool) {
	forced := l.resolution(name)
	for _, wanted := range []string{forced, specifier} {
		for _, descriptor := range []string{name + "@" + wanted, name + "@npm:" + wanted} {
			if entry, found := l.entries[descriptor]; found {
				return entry.locked(descriptor, forced != ""), true
			}
		}
	}
	// The lock file has a catalog's range in place of "catalog:", and adds its own suffix to a patch.
	if strings.HasPrefix(specifier, "catalog:") || strings.HasPrefix(specifier, "patch:") || forced != "" {
		entry, found := l.soleVersions()[name]
		return entry, found
	}
	return locked{}, false
}

// resolution returns the specifier that the workspace forces on a package, or nothing.
func (l *yarnLock) resolution(name string) string {
	if l.root == nil {
		return ""
	}
	for _, key := range slices.Sorted(maps.Keys(l.root.Resolutions)) {
		if specifier, ok := l.root.Resolutions[key].(string); ok && overridesPackage(key, name) {
			return specifier
		}
	}
	return ""
}

func (e yarnEntry) locked(descriptor string, overridden bool) locked {
	imported, specifier, _ := cutVersion(descriptor)
	name, _ := splitAlias(imported, specifier)
	_, source, _ := cutVersion(e.Resolution)
	return locked{
		name: name, version: e.Version, resolved: e.Resolved + e.Resolution, local: isFolder(specifier) || isFolder(source),
		overridden: overridden, needsPulumi: needsNodeSDK(e.Dependencies, e.PeerDependencies),
	}
}

// soleVersions returns the packages built on Pulumi that are locked at one version only.
func (l *yarnLock) soleVersions() map[string]locked {
	found, several := map[string]locked{}, map[string]bool{}
	for descriptor, entry := range l.entries {
		if needsNodeSDK(entry.Dependencies, entry.PeerDependencies) != api.Yes {
			continue
		}
		name, _, _ := cutVersion(descriptor)
		if other, seen := found[name]; seen && other.version != entry.Version {
			several[name] = true
		}
		found[name] = entry.locked(descriptor, true)
	}
	for name := range several {
		delete(found, name)
	}
	return found
}

// hoisted leaves out a package with several versions: the lock file does not say which of them is at the top.
func (l *yarnLock) hoisted(string) map[string]locked { return l.soleVersions() }
