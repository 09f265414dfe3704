package lockfile

import (
	"cmp"
	"path"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/repo"
	"github.com/annals-archive/annals/generator/internal/model/api"
)

// npmLock is a package-lock.json.
type npmLock struct {
	LockfileVersion int
	Packages        map[string]npmEntry // by installed path
	// Dependencies stands in for Packages in version 1.
	Dependencies map[string]struct {
		Version, Resolved string
		Requires          map[string]string
	}

	root *manifest
}

type npmEntry struct {
	Name, Version, Resolved        string
	Link                           bool
	Dependencies, PeerDependencies map[string]string
}

func parseNPM(text string, root *manifest) (nodeLock, error) {
	lock := &npmLock{root: root}
	err := decodeJSON(text, lock)
	if err = cmp.Or(checkFormat(lock.LockfileVersion, 3), err); err != nil {
		return nil, err
	}
	if lock.LockfileVersion == 0 && lock.Packages == nil && lock.Dependencies == nil {
		return nil, malformed(text, 0, noLock)
	}
	if lock.Packages == nil {
		lock.Packages = map[string]npmEntry{}
		for name, old := range lock.Dependencies {
			entry := npmEntry{Resolved: old.Resolved, Dependencies: old.Requires, Link: isFolder(old.Version)}
			entry.Name, entry.Version = splitAlias(name, old.Version)
			lock.Packages["node_modules/"+name] = entry
		}
	}
	return lock, nil
}

func (l *npmLock) covers(member string) bool {
	_, found := l.Packages[member]
	return found || member == "."
}

// find looks where Node.js would.
func (l *npmLock) find(member, name, _ string) (locked, bool) {
	for _, dir := range repo.Upwards(member) {
		if entry, found := l.Packages[path.Join(dir, "node_modules", name)]; found {
			return locked{
				name: entry.Name, version: entry.Version, resolved: entry.Resolved, local: entry.Link,
				overridden:  l.root != nil && overrides(l.root.Overrides, name),
				needsPulumi: needsNodeSDK(entry.Dependencies, entry.PeerDependencies),
			}, true
		}
	}
	return locked{}, false
}

func (l *npmLock) hoisted(member string) map[string]locked {
	found := map[string]locked{}
	for installed, entry := range l.Packages {
		_, name, _ := strings.Cut(installed, "node_modules/")
		if name == "" || needsNodeSDK(entry.Dependencies, entry.PeerDependencies) != api.Yes {
			continue
		}
		if visible, ok := l.find(member, name, ""); ok && !strings.Contains(name, "node_modules/") {
			found[name] = visible
		}
	}
	return found
}
