// Package terraform reads Terraform and OpenTofu modules: which providers each root module has at which versions, and what
// its modules do with them.
//
// Nothing is run or installed. A module's values may be secret, so no error quotes a file.
package terraform

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/repo"
	"github.com/annals-archive/annals/generator/internal/model/usage"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/parallel"
)

// LockFile is the name of the file that pins a root module's providers.
const LockFile = ".terraform.lock.hcl"

// Modules is those in the folder that is checked, and those that they call.
type Modules struct {
	// Roots are the modules that have a lock file, or that no other calls.
	Roots []*Root

	tree    *repo.Tree
	byDir   map[string]*module
	reading *reading // made on first use
}

// Root is a module with all that it calls, which share one version of each provider.
type Root struct {
	Dir string
	// Providers are by address.
	Providers map[string]*Provider
	// Gaps are the files that could not be read, and the calls of modules that are not there.
	Gaps []usage.Gap
	// Locked says that it has a lock file. Without one, its Remote modules have a say in the versions.
	Locked bool
	// Remote has the source and version of each call of a module from elsewhere. They are for comparing, and are never shown.
	Remote []string

	modules   []*module
	installed map[string]Call // by folder
}

// Provider is what a root says of one's version. It has a Version, or else Constraints.
type Provider struct {
	File        string
	Version     string
	Constraints string // "*" for any
}

// Call is where a repository's own module calls one that is installed, or that leads to one that is.
type Call struct {
	usage.Place
	Name string // "module.network.module.subnets"
}

// Scan reads the modules of a tree.
func Scan(tree *repo.Tree) *Modules {
	all := &Modules{tree: tree, byDir: map[string]*module{}}
	folders := map[string]bool{}
	for _, name := range tree.Checked {
		if (isSource(name) || path.Base(name) == LockFile) && !IsInstalled(name) {
			folders[path.Dir(name)] = true
		}
	}
	dirs := slices.Sorted(maps.Keys(folders))
	modules := make([]*module, len(dirs))
	parallel.For(len(dirs), func(i int) { modules[i] = readModule(tree, dirs[i]) })
	isCalled := map[string]bool{}
	for _, m := range modules {
		all.byDir[m.dir] = m
		for _, b := range m.blocks {
			if dir, isLocal := m.localSource(b); isLocal && dir != m.dir {
				isCalled[dir] = true
			}
		}
	}
	reached := map[*module]bool{}
	// The second round is for modules that only call each other.
	for _, onlyUncalled := range []bool{true, false} {
		for _, m := range modules {
			if onlyUncalled && (!isCalled[m.dir] || all.hasLock(m.dir)) || !onlyUncalled && !reached[m] {
				root := all.RootAt(m.dir)
				all.Roots = append(all.Roots, root)
				for _, inner := range root.modules {
					reached[inner] = true
				}
			}
		}
	}
	return all
}

// IsInstalled reports whether a file is one that a tool has fetched.
func IsInstalled(name string) bool {
	return strings.Contains("/"+name, "/.terraform/") || strings.Contains("/"+name, "/.terragrunt-cache/")
}

func (all *Modules) hasLock(dir string) bool { return all.tree.Has(path.Join(dir, LockFile)) }

// Has reports whether a folder has a module or a lock file.
func (all *Modules) Has(dir string) bool { return len(all.module(dir).files) > 0 || all.hasLock(dir) }

func (all *Modules) module(dir string) *module {
	if all.byDir[dir] == nil {
		all.byDir[dir] = readModule(all.tree, dir)
	}
	return all.byDir[dir]
}

// localSource returns the folder that a block calls, if it is a call of a local module.
func (m *module) localSource(b *block) (dir string, isLocal bool) {
	source := strings.ReplaceAll(b.attributes["source"].text(), `\`, "/")
	return path.Join(m.dir, source), b.kind == "module" && (strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../"))
}

// RootAt takes the module in a folder for a root.
func (all *Modules) RootAt(dir string) *Root {
	w := &rootWalk{
		Modules: all, Root: &Root{Dir: dir, Providers: map[string]*Provider{}, installed: map[string]Call{}},
		manifest: readManifest(all.tree, dir), entered: map[*module]bool{},
	}
	if w.enter(all.module(dir), "", Call{}); len(w.modules[0].files) == 0 {
		w.gap(usage.Place{File: path.Join(dir, LockFile)}, "it has no module beside it, so what uses its providers is unknown; check that module with --from and --to")
	}
	w.pin()
	return w.Root
}

// installedModule is an entry of the manifest that `init` writes.
type installedModule struct{ Key, Version, Dir string }

func readManifest(tree *repo.Tree, dir string) map[string]installedModule {
	var manifest struct{ Modules []installedModule }
	text, _ := tree.Text(path.Join(dir, ".terraform/modules/modules.json"))
	_ = json.Unmarshal([]byte(text), &manifest) // each call that it would have told of is then a gap
	byKey := map[string]installedModule{}
	for _, m := range manifest.Modules {
		byKey[m.Key] = m
	}
	return byKey
}

type rootWalk struct {
	*Modules
	*Root
	manifest map[string]installedModule
	entered  map[*module]bool
}

func (w *rootWalk) gap(at usage.Place, reason string) {
	w.Gaps = append(w.Gaps, usage.Gap{Place: at, Reason: reason})
}

// enter adds a module and those that it calls. key is the way to it, as the manifest has that; via is set within an installed module.
func (w *rootWalk) enter(m *module, key string, via Call) {
	if w.entered[m] {
		return
	}
	w.entered[m], w.modules, w.Gaps = true, append(w.modules, m), append(w.Gaps, m.gaps...)
	if via.Name != "" {
		w.installed[m.dir] = via
	}
	w.addProviders(m, via.Name == "")
	for _, b := range m.blocks {
		if b.kind != "module" || len(b.labels) != 1 {
			continue
		}
		innerKey, inner := strings.TrimPrefix(key+"."+b.labels[0], "."), via
		dir, isLocal := m.localSource(b)
		problem := "is not found at its source; add it, or check out its submodule"
		if !isLocal {
			dir, problem = w.findInstalled(b, innerKey), "is not installed as it is called; run `tofu get` first"
			inner = Call{cmp.Or(via.Place, b.at), "module." + strings.ReplaceAll(innerKey, ".", ".module.")}
		}
		if !isLocal && via.Name == "" {
			w.Remote = append(w.Remote, b.attributes["source"].text()+" "+b.attributes["version"].text())
		}
		if dir == "" || len(w.module(dir).files) == 0 {
			w.gap(cmp.Or(via.Place, b.at), fmt.Sprintf("calls module.%s, which %s", b.labels[0], problem))
			continue
		}
		called := w.module(dir)
		if name := b.labels[0]; !slices.Contains(m.called[name], called) {
			m.called[name], called.callers = append(m.called[name], called), append(called.callers, call{b, m})
		}
		w.enter(called, innerKey, inner)
	}
}

// findInstalled returns the folder of the module that a call has installed, unless that is of a version which it no longer takes.
func (w *rootWalk) findInstalled(call *block, key string) string {
	installed, has := w.manifest[key]
	if !has || installed.Version != "" && !allows(call.attributes["version"].text(), installed.Version) {
		return ""
	}
	return path.Join(w.Dir, installed.Dir)
}

// allows is false only where some constraints are understood, and rule a version out.
func allows(constraints, number string) bool {
	r, rangeErr := version.ParseConstraints(constraints)
	v, versionErr := version.Parse(number)
	return rangeErr != nil || versionErr != nil || version.Selection{Ranges: []version.Range{r}, Prereleases: true}.Contains(v)
}

// addProviders adds those that a module declares or uses, and with its own, its constraints.
func (w *rootWalk) addProviders(m *module, own bool) {
	add := func(address, file string) *Provider {
		if address != "" && w.Providers[address] == nil {
			w.Providers[address] = &Provider{File: file}
		}
		return w.Providers[address]
	}
	for _, name := range slices.Sorted(maps.Keys(m.constraints)) {
		for _, c := range m.constraints[name] {
			if p := add(m.address(name), c.file); p != nil && own && c.text != "" && !slices.Contains(strings.Split(p.Constraints, ", "), c.text) {
				p.Constraints = strings.TrimPrefix(p.Constraints+", "+c.text, ", ")
			}
		}
	}
	for _, b := range m.blocks {
		add(m.providerOf(b), b.at.File)
	}
}

// pin gives the providers their locked versions. An install would replace one that the constraints no longer take.
func (w *rootWalk) pin() {
	for _, p := range w.Providers {
		p.Constraints = cmp.Or(p.Constraints, "*")
	}
	name := path.Join(w.Dir, LockFile)
	if w.Locked = w.tree.Has(name); !w.Locked {
		return
	}
	text, err := w.tree.Text(name)
	var lock *block
	if err == nil {
		lock, err = parseFile(name, text)
	}
	if err != nil {
		w.gap(usage.Place{File: name}, err.Error())
		return
	}
	for _, b := range lock.inner("provider") {
		address, locked := normalised(strings.Join(b.labels, "")), b.attributes["version"].text()
		if p := w.Providers[address]; p == nil || allows(p.Constraints, locked) {
			w.Providers[address] = &Provider{File: name, Version: locked}
		}
	}
}

// Uses returns what the modules of some roots do with the provider at an address, each module once, and what could not be followed.
func (all *Modules) Uses(address string, roots ...*Root) (uses []usage.Use, gaps []usage.Gap) {
	if all.reading == nil {
		all.reading = read(all.byDir)
	}
	seen := map[*module]bool{}
	for _, root := range roots {
		for _, m := range root.modules {
			if seen[m] {
				continue
			}
			seen[m], gaps = true, append(gaps, all.reading.gaps[m]...)
			for _, use := range all.reading.uses[m][address] {
				uses = append(uses, *use)
			}
		}
	}
	return uses, gaps
}

// CallOf returns the call that brings a file of an installed module, and reports whether it is one.
func (r *Root) CallOf(file string) (Call, bool) {
	found, isInstalled := r.installed[path.Dir(file)]
	return found, isInstalled
}
