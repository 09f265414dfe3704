package script

import (
	"path"
	"slices"
)

// importGraph knows which of a program's files import which.
type importGraph struct {
	files     []*file
	importers map[string][]string // by the path of the imported file
	groups    map[string]string   // a path → that of the first file that imports join it with
}

func newImportGraph(files []*file, resolve func(file, module string) string) *importGraph {
	g := &importGraph{files: files, importers: map[string][]string{}, groups: map[string]string{}}
	neighbours := map[string][]string{}
	for _, f := range files {
		for _, module := range f.modules {
			if imported := resolve(f.Path, module); imported != "" {
				g.importers[imported] = append(g.importers[imported], f.Path)
				neighbours[imported] = append(neighbours[imported], f.Path)
				neighbours[f.Path] = append(neighbours[f.Path], imported)
			}
		}
	}
	for _, f := range files {
		if g.groups[f.Path] == "" {
			for name := range reachable([]string{f.Path}, neighbours) {
				g.groups[name] = f.Path
			}
		}
	}
	return g
}

func reachable(start []string, edges map[string][]string) map[string]bool {
	seen := map[string]bool{}
	for queue := start; len(queue) > 0; queue = queue[1:] {
		if !seen[queue[0]] {
			seen[queue[0]] = true
			queue = append(queue, edges[queue[0]]...)
		}
	}
	return seen
}

// group returns a name that two files share if a chain of imports, either way, joins them.
func (g *importGraph) group(file string) string { return g.groups[file] }

// leadingTo returns the files that import a package, themselves or through others.
func (g *importGraph) leadingTo(pkg string) []string {
	var direct, all []string
	for _, f := range g.files {
		if slices.Contains(f.Imports, pkg) {
			direct = append(direct, f.Path)
		}
	}
	leads := reachable(direct, g.importers)
	for _, f := range g.files {
		if leads[f.Path] {
			all = append(all, f.Path)
		}
	}
	return all
}

// fromAncestors looks for a module in a folder, and then in each folder around that.
func fromAncestors(dir, module string, find func(string) string) string {
	for ; ; dir = path.Dir(dir) {
		if found := inOrBesideSource(dir, module, find); found != "" || dir == "." {
			return found
		}
	}
}

// inOrBesideSource looks for a module in a folder, and in its src.
func inOrBesideSource(dir, module string, find func(string) string) string {
	if found := find(path.Join(dir, module)); found != "" {
		return found
	}
	return find(path.Join(dir, "src", module))
}
