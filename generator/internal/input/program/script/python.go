package script

import (
	"path"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/program/script/syntax"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

// Python reads the Python files among the paths.
func Python(paths []string, text func(string) (string, error)) *Programs {
	return read(ecosystem.Python, paths, text, func(files map[string]*file) dialect {
		p := &python{files: files, folders: map[string]bool{}, packages: map[string][]string{}}
		for _, name := range paths {
			for dir := path.Dir(name); path.Ext(name) == ".py" && !p.folders[dir]; dir = path.Dir(dir) {
				p.folders[dir] = true
			}
			if dir := path.Dir(name); path.Base(name) == "__init__.py" && !slices.Contains(paths, path.Join(dir, "../__init__.py")) {
				p.packages[path.Base(dir)] = append(p.packages[path.Base(dir)], path.Dir(dir))
			}
		}
		return p
	})
}

type python struct {
	files    map[string]*file
	folders  map[string]bool     // those with Python files in or below them
	packages map[string][]string // the name of a top-level package → the folders that hold one
}

func (*python) parse(_, text string) (*syntax.File, error) { return syntax.Python(text) }

func (*python) Split(module string) (pkg string, inside []string) {
	if strings.HasPrefix(module, ".") {
		return "", nil
	}
	parts := strings.Split(module, ".")
	return parts[0], parts[1:]
}

func (p *python) Submodule(file, name string) string {
	if path.Base(file) != "__init__.py" {
		return ""
	}
	return p.Resolve(file, "."+name)
}

func (p *python) Resolve(file, module string) string {
	pkg, _ := p.Split(module)
	dir, relative := path.Dir(file), strings.TrimLeft(module, ".")
	name := strings.ReplaceAll(relative, ".", "/")
	if dots := len(module) - len(relative); dots > 0 {
		return p.find(path.Join(dir, strings.Repeat("../", dots-1), name))
	}
	if pkg == ecosystem.Python.Registry.SDK {
		return ""
	}
	if found := fromAncestors(dir, name, p.find); found != "" {
		return found
	}
	if holders := p.packages[pkg]; len(holders) == 1 {
		return p.find(path.Join(holders[0], name))
	}
	return ""
}

// find returns the file of a module. A package need not have its __init__.py.
func (p *python) find(name string) string {
	index := path.Join(name, "__init__.py")
	switch {
	case p.files[index] == nil && p.files[name+".py"] != nil:
		return name + ".py"
	case p.folders[name]:
		return index
	}
	return ""
}
