package sdk

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
)

// These bound the walk from the root, which modules that export each other can make exponential. The largest real
// packages, those of azure-native, stay under a fifth of each.
const (
	maxNames   = 2_000_000
	maxExports = 150_000
)

// walker follows a package's indexes from its root, and makes an entity of each export on the way.
type walker struct {
	*linker
	found   []*api.Entity
	folders map[string][]string // a folder → the folders in it that are namespaces whatever its index says
	added   map[string][]Export // the names that mixins add to each module
	open    map[string]bool     // the modules between the root and the walk's place
	partial map[string]bool     // the namespaces of which some part could not be read
	steps   int
}

// offer is a name and the module that has it.
type offer struct {
	*Export
	module *Module
}

// addExports adds the exports to a package that has a provider's API.
func (l *linker) addExports(modules []*Module) {
	if len(l.pkg.Entities) == 0 {
		return
	}
	w := walker{linker: l, added: map[string][]Export{}, open: map[string]bool{}, partial: map[string]bool{}}
	w.findFolders(modules)
	for _, m := range modules {
		for _, addition := range m.Additions {
			w.takeAddition(addition)
		}
	}
	w.namespace("", l.root)
	if w.exhausted() {
		return
	}
	for _, e := range w.found {
		if l.pkg.Entities[e.Token] == nil {
			l.pkg.Entities[e.Token] = e
		}
	}
	l.pkg.HasExports, l.pkg.PartlyRead = true, slices.Sorted(maps.Keys(w.partial))
}

func (w *walker) exhausted() bool { return w.steps > maxNames || len(w.found) > maxExports }

// findFolders notes the folders of generated entities, which get their names from them. In Python, every package
// can be imported.
func (w *walker) findFolders(modules []*Module) {
	w.folders = map[string][]string{}
	seen := map[string]bool{w.root: true, ".": true, "/": true}
	for _, m := range modules {
		generated := len(m.Entities) > 0 && !m.Entities[0].HandWritten
		if !generated && !strings.HasSuffix(m.File, "/__init__.py") {
			continue
		}
		for dir := path.Dir(m.File); !seen[dir]; dir = path.Dir(dir) {
			seen[dir] = true
			w.folders[path.Dir(dir)] = append(w.folders[path.Dir(dir)], dir)
		}
	}
}

// takeAddition adds the methods that a mixin gives to a class, and keeps its other names for the walk.
func (w *walker) takeAddition(addition Addition) {
	if strings.HasPrefix(addition.Module, "@") {
		return
	}
	for _, e := range addition.Exports {
		if addition.Fields[e.Name] == nil {
			w.added[addition.Module] = append(w.added[addition.Module], e)
			continue
		}
		for _, member := range e.Inner {
			w.add(w.qualify(addition.Module, e.Name+"."+member.Name), member.Entity)
		}
	}
}

func (w *walker) add(name string, declared *api.Entity) {
	e := *declared
	e.Token, e.Kind, e.Name = api.ExportToken(w.pkg.Name, name), api.Export, name
	w.found = append(w.found, &e)
}

func dotted(scope, name string) string {
	if scope == "" {
		return name
	}
	return scope + "." + name
}

// namespace adds what a module holds, under the name scope.
func (w *walker) namespace(scope, module string) {
	if w.open[module] || len(w.open) > MaxDepth || w.exhausted() {
		return
	}
	w.open[module] = true
	defer delete(w.open, module)

	offers := map[string]offer{}
	w.collect(scope, module, offers, map[string]bool{})
	for _, folder := range w.folders[module] {
		name := importable(path.Base(folder))
		if _, listed := offers[name]; !listed && w.Language == api.TypeScript {
			w.partial[scope] = true // the index is cut short
		}
		offers[name] = offer{Export: &Export{Name: name, From: folder + "#"}}
	}
	for _, o := range offers {
		w.export(scope, o)
	}
}

// importable returns the name under which a generator exports a folder: a_b for a-b.
func importable(folder string) string { return strings.ReplaceAll(folder, "-", "_") }

// collect gathers a module's names. Its own come before those that it takes over from others.
func (w *walker) collect(scope, module string, offers map[string]offer, seen map[string]bool) {
	if seen[module] || strings.HasPrefix(module, "@") {
		return
	}
	seen[module] = true
	m := w.readable(scope, module)
	if m == nil {
		return
	}
	for _, exports := range [][]Export{m.Exports, w.added[module]} {
		w.steps += 1 + len(exports)
		for i := range exports {
			if e := &exports[i]; !e.Private && offers[e.Name].Export == nil {
				offers[e.Name] = offer{e, m}
			}
		}
	}
	for _, star := range m.Stars {
		w.collect(scope, star, offers, seen)
	}
}

// isInternal reports whether a module holds no exports. TypeScript's types holds only the nested types, and a second
// route to the enums.
func (w *walker) isInternal(module string) bool {
	if w.Internal(module) {
		return true
	}
	return path.Base(module) == "types" &&
		(w.modules[module+"/input"] != nil || w.modules[module+"/output"] != nil || w.modules[module+"/enums"] != nil)
}

// readable returns a module that has exports, or nil. If any of it is unread, then so is a part of scope.
func (w *walker) readable(scope, module string) *Module {
	if w.isInternal(module) {
		return nil
	}
	m := w.modules[module]
	if m == nil || w.unread(m) {
		w.partial[scope] = true
	}
	return m
}

// export adds one name of scope, and all that it holds.
func (w *walker) export(scope string, o offer) {
	local := o.Name
	if w.steps++; o.Private || strings.HasPrefix(local, "_") || w.exhausted() {
		return
	}
	for range MaxDepth {
		if o.From == "" {
			break
		}
		module, name, _ := strings.Cut(o.From, "#")
		switch {
		case strings.HasPrefix(module, "@"):
			w.add(dotted(scope, local), foreignExport(name, o.module.File))
			return
		case name == "":
			w.module(dotted(scope, local), module)
			return
		}
		if o = w.follow(scope, module, name); o.Export == nil {
			return
		}
	}
	if o.Entity == nil {
		return
	}
	name := dotted(scope, local)
	w.add(name, o.Entity)
	for i := range o.Inner {
		w.export(name, offer{&o.Inner[i], o.module})
	}
}

// foreignExport stands for what is passed on from another package, which alone knows what sort of thing it is.
func foreignExport(name, file string) *api.Entity {
	if name == "" {
		return &api.Entity{Form: api.Namespace, File: file}
	}
	return &api.Entity{Form: api.Constant, File: file}
}

// module adds a module that is exported whole.
func (w *walker) module(name, module string) {
	if w.isInternal(module) {
		return
	}
	file := module + "/" + w.Index
	if m := w.modules[module]; m != nil {
		file = m.File
	}
	w.add(name, &api.Entity{Form: api.Namespace, File: file})
	w.namespace(name, module)
}

// follow returns what a module has under a name, or nothing.
func (w *walker) follow(scope, module, name string) offer {
	m := w.readable(scope, module)
	if m == nil {
		return offer{}
	}
	own := findExport(m.Exports, name)
	if own != nil && (own.From == "" || own.From != module+"#"+name) {
		return offer{own, m}
	}
	if inner := path.Join(module, name); own != nil && w.modules[inner] != nil { // from . import name
		return offer{&Export{From: inner + "#"}, m}
	}
	if from := m.Imports[name]; own == nil && from != "" {
		return offer{&Export{From: from}, m}
	}
	if len(m.Stars) == 0 && w.added[module] == nil { // as for each name of each entity
		return offer{}
	}
	offers := map[string]offer{}
	w.collect(scope, module, offers, map[string]bool{})
	return offers[name]
}
