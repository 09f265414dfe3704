package resolve

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/project"
	"github.com/annals-archive/annals/generator/internal/input/repo"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

const packageFile = "__init__.py"

// Python resolves imports as Python may. Its search path is known only when a program runs, so this tries the folders above
// the importer, then those that the program adds to sys.path, and then the rest of the repository.
type Python struct {
	project.Layout
	folders  map[string]bool     // those with Python files in or below them
	topLevel map[string][]string // the name of a module or package that is in no package → its files
	added    func(dir string) []string
	resolved func(request) Target
}

// NewPython returns the resolver for a tree.
func NewPython(layout project.Layout) *Python {
	p := &Python{Layout: layout, folders: map[string]bool{}, topLevel: map[string][]string{}}
	p.added, p.resolved = remembered(p.addedToPath), remembered(p.resolve)
	for _, name := range layout.Tree.Paths {
		if path.Ext(name) != ".py" {
			continue
		}
		for dir := path.Dir(name); !p.folders[dir]; dir = path.Dir(dir) {
			p.folders[dir] = true
		}
		module := strings.TrimSuffix(strings.TrimSuffix(name, "/"+packageFile), ".py")
		if _, inPackage := slices.BinarySearch(layout.Tree.Paths, path.Join(path.Dir(module), packageFile)); !inPackage {
			p.topLevel[path.Base(module)] = append(p.topLevel[path.Base(module)], name)
		}
	}
	return p
}

// Import implements Resolver.
func (p *Python) Import(file, module string) Target {
	return p.resolved(request{path.Dir(file), module})
}

// Submodule implements Resolver.
func (p *Python) Submodule(file, name string) string {
	if path.Base(file) != packageFile {
		return ""
	}
	return p.Import(file, "."+name).File
}

// Entry implements Resolver.
func (p *Python) Entry(pr *project.Project) string {
	return firstFile(p.Tree, cmp.Or(pr.Entry, path.Join(pr.Main, "__main__.py")))
}

func (p *Python) resolve(r request) Target {
	relative := strings.TrimLeft(r.module, ".")
	name := strings.ReplaceAll(relative, ".", "/")
	if dots := len(r.module) - len(relative); dots > 0 {
		file := p.find(path.Join(r.dir, strings.Repeat("../", dots-1), name))
		if file == "" && relative != "" {
			return Target{Missing: notFound}
		}
		return p.own(file, Target{})
	}
	parts := strings.Split(relative, ".")
	other := Target{Package: parts[0], Inside: parts[1:]}
	if other.Package == ecosystem.Python.Registry.SDK {
		return other
	}
	roots := p.roots(r.dir, other.Package)
	// A folder with no __init__.py is a package only if nothing else has the name.
	for _, find := range []func(string) string{p.findFile, p.find} {
		for _, root := range roots {
			if file := find(path.Join(root, name)); file != "" {
				return p.own(file, other)
			}
		}
	}
	if p.isAbsent(r.dir, other.Package, roots) {
		other.Missing = notFound
	}
	return other
}

// own returns the target for a file of the repository, which other stands for by name.
func (p *Python) own(file string, other Target) Target {
	sdk := p.SDKOf(file)
	if sdk == nil || file == "" {
		other.File = file
		return other
	}
	parts := strings.Split(strings.TrimSuffix(strings.TrimSuffix(file, "/"+packageFile), ".py"), "/")
	if i := slices.Index(parts, sdk.Import); i >= 0 {
		return Target{Package: sdk.Import, Inside: parts[i+1:]}
	}
	return other
}

// roots returns the folders in which a file of dir may find a top-level module, the likeliest first.
func (p *Python) roots(dir, module string) (roots []string) {
	for _, around := range repo.Upwards(dir) {
		roots = append(roots, around, path.Join(around, "src"))
	}
	for _, around := range repo.Upwards(dir) {
		roots = append(roots, p.added(around)...)
	}
	// A lone module elsewhere is more often a namesake, such as another project's secrets.py, unless it is shared Pulumi code.
	elsewhere := slices.DeleteFunc(slices.Clone(p.topLevel[module]), func(file string) bool {
		if path.Base(file) == packageFile {
			return false
		}
		text, _ := p.Tree.Text(file)
		return !ecosystem.NamesPulumi(text) || project.FileIn(p.Tree, path.Dir(file)) != ""
	})
	if file := nearest(path.Join(dir, packageFile), elsewhere); file != "" {
		roots = append(roots, path.Dir(strings.TrimSuffix(file, "/"+packageFile)))
	}
	return roots
}

var (
	pathChange = regexp.MustCompile(`(?:sys\.path\b|addsitedir\().*`)
	quotedText = regexp.MustCompile(`["']([^"']*)["']`)
)

// addedToPath returns the folders that the files in a folder may add to sys.path: the strings on such a line, joined, from
// that folder or one above it.
func (p *Python) addedToPath(dir string) (roots []string) {
	for _, name := range p.Tree.In(dir) {
		if path.Ext(name) != ".py" {
			continue
		}
		text, _ := p.Tree.Text(name)
		for _, line := range pathChange.FindAllString(text, -1) {
			var parts []string
			for _, quoted := range quotedText.FindAllStringSubmatch(line, -1) {
				parts = append(parts, quoted[1])
			}
			for _, around := range repo.Upwards(dir) {
				roots = append(roots, path.Join(around, path.Join(parts...)))
			}
		}
	}
	return roots
}

// isAbsent reports whether a module that was not found is the program's own, and not another package's: a package beside the
// importer has its first name, or a submodule that is not checked out is named so or is on the search path.
func (p *Python) isAbsent(dir, module string, roots []string) bool {
	for _, submodule := range p.Tree.Absent {
		named := api.Fold(path.Base(submodule)) == api.Fold(module) || repo.Holds(path.Join(dir, module), submodule)
		if named || slices.ContainsFunc(roots, func(root string) bool { return repo.Holds(submodule, root) }) {
			return true
		}
	}
	inPackage := p.Tree.Has(path.Join(dir, packageFile)) // where a folder beside the importer is not on the search path
	return !inPackage && p.Tree.Has(path.Join(dir, module, packageFile)) && p.SDKOf(path.Join(dir, module)) == nil
}

// findFile returns the file of a module, or "".
func (p *Python) findFile(name string) string {
	return firstFile(p.Tree, path.Join(name, packageFile), name+".py")
}

// find is findFile for a package that need not have its __init__.py.
func (p *Python) find(name string) string {
	if file := p.findFile(name); file != "" || !p.folders[name] {
		return file
	}
	return path.Join(name, packageFile)
}
