// Package resolve says what a program's imports mean: a file of its own, or another package.
//
// It follows the settings that the language's tools follow, with nothing installed and nothing built. An import that must be of
// the program's own code, and leads to no file, is said to be missing.
package resolve

import (
	"errors"
	"io/fs"
	"path"
	"slices"

	"github.com/annals-archive/annals/generator/internal/input/project"
	"github.com/annals-archive/annals/generator/internal/input/repo"
)

// Resolver resolves the imports of one language. It is for one goroutine at a time.
type Resolver interface {
	// Import returns what a file means by a module.
	Import(file, module string) Target
	// Submodule returns the file that a module has under a name without importing it, as a Python package does; or "".
	Submodule(file, name string) string
	// Entry returns the file where a project's program starts, or "".
	Entry(p *project.Project) string
}

// Target is what an import means. It has both a Package and a File where the repository has code under a package's name, and
// neither where it is data.
type Target struct {
	Package string
	Inside  []string // the names that lead from the package's root to the module
	File    string
	// Missing says why the program's own code was not found, and what to do.
	Missing string
}

func (t Target) found() bool { return t.Package != "" || t.File != "" }

const notFound = "which is not found; commit or generate the file, check out its submodule, or add annals:ignore"

// firstFile returns the first of the names that is a file, with its links followed; or "". One that cannot be read counts.
func firstFile(tree *repo.Tree, names ...string) string {
	for _, name := range names {
		if target, err := tree.Real(name); err == nil {
			return target
		} else if !errors.Is(err, fs.ErrNotExist) {
			return name
		}
	}
	return ""
}

// nearest returns the one of some paths that shares the deepest folder with a file, or "".
func nearest(file string, paths []string) string {
	for _, dir := range repo.Upwards(path.Dir(file)) {
		if i := slices.IndexFunc(paths, func(name string) bool { return repo.Holds(dir, name) }); i >= 0 {
			return paths[i]
		}
	}
	return ""
}

// remembered keeps the answers of a function, since the files of a folder ask the same things many times.
func remembered[K comparable, V any](f func(K) V) func(K) V {
	known := map[K]V{}
	return func(key K) V {
		v, ok := known[key]
		if !ok {
			v = f(key)
			known[key] = v
		}
		return v
	}
}

// request is an import, by the folder of the file that has it.
type request struct{ dir, module string }
