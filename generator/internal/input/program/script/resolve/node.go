package resolve

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/project"
	"github.com/annals-archive/annals/generator/internal/input/repo"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

// Node resolves imports as TypeScript and Node.js do.
type Node struct {
	project.Layout
	packages  map[string][]string // the name in a package.json → the folders that have one
	manifest  func(dir string) *manifest
	configsIn func(dir string) []*tsconfig
	resolved  func(request) Target
}

// NewNode returns the resolver for a tree.
func NewNode(layout project.Layout) *Node {
	n := &Node{Layout: layout, packages: map[string][]string{}}
	n.manifest, n.configsIn, n.resolved = remembered(n.readManifest), remembered(n.readConfigs), remembered(n.resolve)
	for _, name := range layout.Tree.Paths {
		if dir := path.Dir(name); path.Base(name) == manifestFile && n.manifest(dir).Name != "" {
			n.packages[n.manifest(dir).Name] = append(n.packages[n.manifest(dir).Name], dir)
		}
	}
	return n
}

// Import implements Resolver.
func (n *Node) Import(file, module string) Target { return n.resolved(request{path.Dir(file), module}) }

// Submodule implements Resolver.
func (*Node) Submodule(_, _ string) string { return "" }

// Entry implements Resolver.
func (n *Node) Entry(p *project.Project) string {
	if p.Entry != "" {
		return n.built(path.Dir(p.File), repo.PathFrom(path.Dir(p.File), p.Entry)).File
	}
	return n.inPackage(p.Main, "").File
}

// dataEndings are those of files that hold no code, and so need not be there.
var dataEndings = strings.Fields(".json .yaml .yml .toml .txt .md .html .css .scss .sql .svg .png .jpg .wasm .node")

func (n *Node) resolve(r request) Target {
	module, _, _ := strings.Cut(r.module, "?")
	var found Target
	switch {
	case strings.HasPrefix(module, "."):
		found = n.at(path.Join(r.dir, module))
	case strings.HasPrefix(module, "/"):
	case strings.Contains(module, ":"): // as in node:fs and npm:@pulumi/aws
		return inPackageNamed(strings.TrimPrefix(module, "npm:"))
	default:
		found = n.bare(r.dir, module)
	}
	isData := slices.Contains(dataEndings, path.Ext(module)) || n.Tree.Has(path.Join(r.dir, module))
	if found.found() || isData {
		return found
	}
	return Target{Missing: cmp.Or(found.Missing, notFound)}
}

// bare resolves a name that is no path. It finds nothing where the name must be of the program's own code, and is not there.
func (n *Node) bare(dir, module string) Target {
	other := inPackageNamed(module)
	inside := strings.TrimPrefix(module[len(other.Package):], "/")
	aliased, isAlias := n.aliased(dir, module)
	if aliased.found() {
		return aliased
	}
	if strings.HasPrefix(module, "#") {
		if found := n.private(dir, module); found.found() {
			return found
		}
	}
	folder, declared := n.packageFolder(dir, other.Package)
	// An SDK that `pulumi package add` generates need not be committed.
	if slices.Contains(strings.Split(folder, "/"), "sdks") && len(n.Tree.Below(folder)) == 0 {
		return other
	}
	if folder != "" {
		found := n.inPackage(folder, inside)
		if found.File != "" {
			found.Package, found.Inside = other.Package, other.Inside
		}
		if found.found() || declared != fromRegistry {
			return found
		}
	}
	if folder != "" || declared == fromRegistry || strings.HasPrefix(module, ecosystem.TypeScript.Registry.ProviderPrefix) {
		return other
	}
	// Bundlers have aliases of their own, which mostly name one of these places.
	marked := strings.HasPrefix(module, "@/") || strings.IndexAny(module, "~#") == 0
	if marked || inside != "" {
		for _, around := range repo.Upwards(dir) {
			for _, root := range []string{around, path.Join(around, "src")} {
				if found := n.at(path.Join(root, strings.TrimLeft(module, "@~#/"))); found.File != "" {
					return found
				}
			}
		}
	}
	if marked || isAlias || declared == fromWorkspace {
		return aliased
	}
	return other
}

// inPackageNamed returns the target of a module of another package.
func inPackageNamed(module string) Target {
	parts := strings.Split(module, "/")
	named := 1
	if strings.HasPrefix(module, "@") {
		named = min(2, len(parts))
	}
	return Target{Package: strings.Join(parts[:named], "/"), Inside: moduleNames(parts[named:])}
}

func moduleNames(parts []string) (names []string) {
	for _, name := range parts {
		if name = strings.TrimSuffix(name, ".js"); name != "" && name != "." && name != "index" {
			names = append(names, name)
		}
	}
	return names
}

// at returns what a path stands for, which may lack its ending, have that of the compiled file, or be a folder's.
func (n *Node) at(name string) Target {
	if found := n.fileAt(name); found.found() || n.manifest(name).isEmpty() {
		return found
	}
	return n.inPackage(name, "")
}

// fileAt is at without a folder's package.json.
func (n *Node) fileAt(name string) Target {
	if i := strings.LastIndex("/"+name, "/node_modules/"); i >= 0 {
		return inPackageNamed(name[i+len("node_modules/"):])
	}
	if sdk := n.SDKOf(name); sdk != nil {
		return Target{Package: sdk.Import, Inside: moduleNames(strings.Split(repo.PathFrom(sdk.Folder, name), "/"))}
	}
	stem := strings.TrimSuffix(name, ".d.ts")
	if ecosystem.LanguageOfFile(stem) == ecosystem.TypeScript {
		stem = strings.TrimSuffix(name, path.Ext(name))
	}
	var names []string
	for _, stem := range []string{stem, path.Join(name, "index")} {
		for _, ending := range slices.Concat(ecosystem.TypeScript.Endings, []string{".d.ts"}) {
			names = append(names, stem+ending)
		}
	}
	return Target{File: firstFile(n.Tree, names...)}
}

// built returns what a package means by a path that its compiler may write: the source, where that can be found.
func (n *Node) built(folder, name string) Target {
	full := path.Join(folder, name)
	literal := n.fileAt(full)
	if _, committed := slices.BinarySearch(n.Tree.Paths, literal.File); committed || literal.Package != "" {
		return literal
	}
	var sources []string
	for _, c := range n.configsIn(folder) {
		if c.outDir != "" && repo.Holds(c.outDir, full) {
			for _, root := range []string{cmp.Or(c.rootDir, folder), path.Join(folder, "src")} {
				sources = append(sources, path.Join(root, repo.PathFrom(c.outDir, full)))
			}
		}
	}
	// With no settings to go by, dist/esm/index.js is src/index.ts.
	for rest, more := path.Clean(name), true; more; _, rest, more = strings.Cut(rest, "/") {
		sources = append(sources, path.Join(folder, "src", rest), path.Join(folder, rest))
	}
	for _, source := range sources {
		if found := n.fileAt(source); found.File != "" && found.File != literal.File {
			return found
		}
	}
	return literal
}
