package lockfile

import (
	"cmp"
	"regexp"
	"strings"

	"gopkg.in/yaml.v3"
)

// pnpmLock is a pnpm-lock.yaml of version 5, 6 or 9.
type pnpmLock struct {
	LockfileVersion string                  `yaml:"lockfileVersion"`
	Overrides       map[string]any          `yaml:"overrides"`
	Importers       map[string]pnpmImporter `yaml:"importers"`
	Only            pnpmImporter            `yaml:",inline"` // before version 9, where there is no workspace
	Packages        map[string]pnpmPackage  `yaml:"packages"`
	Snapshots       map[string]pnpmPackage  `yaml:"snapshots"` // version 9 has the dependencies here
}

type pnpmImporter struct {
	Dependencies         map[string]pnpmReference `yaml:"dependencies"`
	DevDependencies      map[string]pnpmReference `yaml:"devDependencies"`
	OptionalDependencies map[string]pnpmReference `yaml:"optionalDependencies"`
}

type pnpmPackage struct {
	Dependencies     map[string]string `yaml:"dependencies"`
	PeerDependencies map[string]string `yaml:"peerDependencies"`
}

// pnpmReference is a version with the peers that it was resolved with: "6.1.0(typescript@5.4.5)", or in version 5
// "6.1.0_typescript@5.4.5". That of an alias starts with the package's name.
type pnpmReference string

func (r *pnpmReference) UnmarshalYAML(node *yaml.Node) error {
	var entry struct{ Version string }
	if node.Kind == yaml.ScalarNode { // version 5
		entry.Version = node.Value
	} else if err := node.Decode(&entry); err != nil {
		return err
	}
	*r = pnpmReference(entry.Version)
	return nil
}

var pnpmRelease = regexp.MustCompile(`^(?:/?((?:@[^/@]+/)?[^/@:(]+)[/@])??(\d+\.\d+\.\d+[^(_/]*)(?:[(_].*)?$`)

func parsePNPM(text string, _ *manifest) (nodeLock, error) {
	format, _ := decodeYAML[struct {
		Version string `yaml:"lockfileVersion"`
	}](text)
	if err := checkFormat(format.Version, 9); err != nil {
		return nil, err
	}
	lock, err := decodeYAML[pnpmLock](text)
	if err != nil {
		return nil, err
	}
	if lock.LockfileVersion == "" {
		return nil, malformed(text, 0, noLock)
	}
	if lock.Importers == nil {
		lock.Importers = map[string]pnpmImporter{".": lock.Only}
	}
	return &lock, nil
}

func (l *pnpmLock) covers(member string) bool {
	_, found := l.Importers[member]
	return found
}

func (l *pnpmLock) find(member, name, _ string) (locked, bool) {
	importer := l.Importers[member]
	reference := string(cmp.Or(importer.OptionalDependencies[name], importer.Dependencies[name], importer.DevDependencies[name]))
	entry := locked{version: reference, overridden: overrides(l.Overrides, name)}
	release := pnpmRelease.FindStringSubmatch(strings.Replace(reference, "npmjs:", "", 1))
	if release == nil {
		withoutPeers, _, _ := strings.Cut(reference, "(")
		entry.local = isFolder(withoutPeers)
		return entry, reference != ""
	}
	entry.name, entry.version = release[1], release[2]
	for _, key := range []string{name + "@" + reference, "/" + name + "@" + reference, "/" + name + "/" + reference, reference} {
		for _, packages := range []map[string]pnpmPackage{l.Snapshots, l.Packages} {
			if p, found := packages[key]; found {
				entry.needsPulumi = needsNodeSDK(p.Dependencies, p.PeerDependencies)
				return entry, true
			}
		}
	}
	return entry, true
}

// hoisted finds nothing: pnpm lets a project import only what it declares.
func (*pnpmLock) hoisted(string) map[string]locked { return nil }
