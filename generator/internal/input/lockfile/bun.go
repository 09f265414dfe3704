package lockfile

import (
	"encoding/json"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/annals-archive/annals/generator/internal/model/api"
)

// bunLock is a bun.lock.
type bunLock struct {
	LockfileVersion int
	Workspaces      map[string]struct{ Name string } // by folder; the root's is ""
	Overrides       map[string]any
	// Packages has a list for each: "NAME@VERSION", then strings and one object. A member's own copy is under "MEMBER/NAME".
	Packages map[string][]json.RawMessage
}

func parseBun(text string, _ *manifest) (nodeLock, error) {
	if plain, err := hujson.Standardize([]byte(text)); err == nil { // otherwise decodeJSON names the line
		text = string(plain)
	}
	lock := &bunLock{}
	if err := decodeJSON(text, lock); err != nil {
		return nil, err
	}
	if lock.Packages == nil && lock.Workspaces == nil {
		return nil, malformed(text, 0, noLock)
	}
	return lock, checkFormat(lock.LockfileVersion, 1)
}

func (l *bunLock) covers(member string) bool {
	_, found := l.Workspaces[member]
	return found || member == "."
}

func (l *bunLock) find(member, name, _ string) (locked, bool) {
	parts, found := l.Packages[l.Workspaces[member].Name+"/"+name]
	if !found {
		parts = l.Packages[name]
	}
	var release string
	if len(parts) == 0 || json.Unmarshal(parts[0], &release) != nil {
		return locked{}, false
	}
	entry := locked{overridden: overrides(l.Overrides, name)}
	entry.name, entry.version, _ = cutVersion(release)
	entry.local = isFolder(entry.version)
	for _, part := range parts[1:] {
		var needs struct{ Dependencies, PeerDependencies map[string]string }
		if json.Unmarshal(part, &needs) == nil {
			entry.needsPulumi = needsNodeSDK(needs.Dependencies, needs.PeerDependencies)
		}
	}
	return entry, true
}

func (l *bunLock) hoisted(member string) map[string]locked {
	found := map[string]locked{}
	for name := range l.Packages {
		if nested := strings.Count(name, "/") > strings.Count(name[:min(1, len(name))], "@"); nested {
			continue
		}
		if entry, _ := l.find(member, name, ""); entry.needsPulumi == api.Yes {
			found[name] = entry
		}
	}
	return found
}
