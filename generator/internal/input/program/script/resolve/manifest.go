package resolve

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/repo"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

const manifestFile = "package.json"

// manifest is what a package.json says of imports.
type manifest struct {
	Name, Main, Module, Types string
	Exports                   any
	Imports                   map[string]any

	Dependencies, DevDependencies, OptionalDependencies, PeerDependencies map[string]string
}

func (m *manifest) isEmpty() bool { return m.Main == "" && m.Exports == nil }

// readManifest returns an empty manifest where there is none. One that is broken is reported with the versions that it lacks.
func (n *Node) readManifest(dir string) *manifest {
	m := &manifest{}
	text, _ := n.Tree.Text(path.Join(dir, manifestFile))
	_ = json.Unmarshal([]byte(text), m) // it fills in what it can
	return m
}

// origin is where a project says that a package comes from.
type origin int

const (
	undeclared origin = iota
	fromRegistry
	fromWorkspace
)

// packageFolder returns the folder of the repository that a package's name means in a folder, or "".
func (n *Node) packageFolder(dir, name string) (string, origin) {
	declared := undeclared
	for _, around := range repo.Upwards(dir) {
		m := n.manifest(around)
		specifier := cmp.Or(m.Dependencies[name], m.DevDependencies[name], m.OptionalDependencies[name], m.PeerDependencies[name])
		if specifier == "" {
			continue
		}
		scheme, rest, hasScheme := strings.Cut(specifier, ":")
		if !hasScheme {
			scheme, rest = "", specifier
		}
		isPath := strings.HasPrefix(rest, ".") || slices.Contains([]string{"file", "link", "portal"}, scheme)
		if isPath && !ecosystem.LooksLikeFile(rest) {
			return path.Join(around, rest), fromWorkspace
		}
		// npm and Yarn 1 take a plain range for a member of the workspace, if one has the name.
		if declared = fromRegistry; scheme == "workspace" {
			declared = fromWorkspace
			if at := strings.LastIndexByte(rest, '@'); at > 0 {
				name = rest[:at]
			}
		}
		break
	}
	return nearest(path.Join(dir, manifestFile), n.packages[name]), declared
}

// inPackage returns what a path inside a package of the repository means. With none, that is the package's main file.
func (n *Node) inPackage(folder, inside string) Target {
	if n.SDKOf(folder) != nil {
		return n.fileAt(path.Join(folder, inside))
	}
	m, key := n.manifest(folder), "./"+inside
	names := []string{inside}
	if inside == "" {
		key, names = ".", slices.DeleteFunc([]string{m.Main, m.Module, m.Types, "index"}, func(name string) bool { return name == "" })
	}
	table, _ := m.Exports.(map[string]any)
	if !slices.ContainsFunc(slices.Collect(maps.Keys(table)), func(key string) bool { return strings.HasPrefix(key, ".") }) {
		table = map[string]any{".": m.Exports}
	}
	var declarations Target
	for _, name := range append(mapped(table, key), names...) {
		if found := n.built(folder, name); strings.HasSuffix(found.File, ".d.ts") {
			declarations = found
		} else if found.found() {
			return found
		}
	}
	return declarations
}

// private resolves a name such as #tools, by the imports of the nearest package.json that has any.
func (n *Node) private(dir, module string) Target {
	for _, around := range repo.Upwards(dir) {
		for _, name := range mapped(n.manifest(around).Imports, module) {
			if !strings.HasPrefix(name, ".") && !strings.HasPrefix(name, "#") {
				return n.bare(around, name)
			}
			if found := n.built(around, name); found.found() {
				return found
			}
		}
	}
	return Target{}
}

// mapped returns what a table such as exports or paths gives for a name, under any condition. A key may have one *, and the
// longest key that fits counts.
func mapped(table map[string]any, name string) []string {
	if exact, ok := table[name]; ok {
		return leaves(exact, "*")
	}
	best, star := "", ""
	for _, key := range slices.Sorted(maps.Keys(table)) {
		start, end, wild := strings.Cut(key, "*")
		rest, starts := strings.CutPrefix(name, start)
		if middle, ends := strings.CutSuffix(rest, end); wild && starts && ends && len(key) > len(best) {
			best, star = key, middle
		}
	}
	return leaves(table[best], star)
}

func leaves(value any, star string) (names []string) {
	switch value := value.(type) {
	case string:
		return []string{strings.ReplaceAll(value, "*", star)}
	case []any:
		for _, item := range value {
			names = append(names, leaves(item, star)...)
		}
	case map[string]any:
		for _, condition := range slices.Sorted(maps.Keys(value)) {
			names = append(names, leaves(value[condition], star)...)
		}
	}
	return names
}
