package usage

import (
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

// File is a source file of a program that was read.
type File struct {
	Path     string
	Language *ecosystem.Language
	// Imports are the packages that it imports, sorted: npm names, or Python's top-level modules.
	Imports []string
	// Local are those of Imports that the repository has as its own code.
	Local []string
	// Own are the paths of the program's own files that it imports.
	Own []string
	// InProgram says that a Pulumi program runs it. Otherwise it is of an application or a tool beside one.
	InProgram bool
	// Ignored are the lines that have the comment IgnoreMark.
	Ignored map[int]bool
}

// IgnoreMark is the text of a comment that accepts the findings on its line.
const IgnoreMark = "annals:ignore"

// Gap is a part of a program that was not read: a file, or with a line, what a file imports there.
type Gap struct {
	Place
	Language *ecosystem.Language
	Reason   string // with the remedy
}

// Graph knows which of a program's files import which.
type Graph struct{ imported, importers, either map[string][]string }

// NewGraph returns the graph of some files.
func NewGraph(files []*File) *Graph {
	g := &Graph{map[string][]string{}, map[string][]string{}, map[string][]string{}}
	for _, f := range files {
		g.imported[f.Path], g.either[f.Path] = f.Own, append(g.either[f.Path], f.Own...)
		for _, own := range f.Own {
			g.importers[own], g.either[own] = append(g.importers[own], f.Path), append(g.either[own], f.Path)
		}
	}
	return g
}

// ImportedBy returns some files and all that they import, themselves or through others.
func (g *Graph) ImportedBy(files ...string) map[string]bool { return reachable(files, g.imported) }

// Importing returns some files and all that import them, themselves or through others.
func (g *Graph) Importing(files ...string) map[string]bool { return reachable(files, g.importers) }

// JoinedWith returns a file and all that a chain of imports, either way, joins it with.
func (g *Graph) JoinedWith(file string) map[string]bool { return reachable([]string{file}, g.either) }

func reachable(start []string, edges map[string][]string) map[string]bool {
	seen := map[string]bool{}
	for queue := slices.Clone(start); len(queue) > 0; queue = queue[1:] {
		if !seen[queue[0]] {
			seen[queue[0]] = true
			queue = append(queue, edges[queue[0]]...)
		}
	}
	return seen
}
