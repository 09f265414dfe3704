// Package program reads programs as a usage.
//
// A tree of files goes in, and for each provider the uses of its API come out. Nothing is run, and nothing need be installed.
// This package hands the files of each language to its Reader. A program's values may be secret, so no error quotes a file.
package program

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/program/script"
	"github.com/annals-archive/annals/generator/internal/input/project"
	"github.com/annals-archive/annals/generator/internal/input/repo"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// Reader has read the source files of one language. It is safe for concurrent use.
type Reader interface {
	// Files returns those that it read, and what it could not read of the programs.
	Files() ([]*usage.File, []usage.Gap)
	// Uses returns what the files do with the package that they import under a name, and where they take it in a way that
	// cannot be followed. A name means what it does in the newer release, or else what it did in the older.
	Uses(imported string, old, cur *api.Package) ([]usage.Use, []usage.Gap)
}

// readers has a Reader for each language.
var readers = map[*ecosystem.Language]func(project.Layout) Reader{
	ecosystem.TypeScript: func(layout project.Layout) Reader { return script.TypeScript(layout) },
	ecosystem.Python:     func(layout project.Layout) Reader { return script.Python(layout) },
}

// Sources is the programs in the folder that is checked, with the files that they import from elsewhere in its repository.
type Sources struct {
	project.Layout
	Files []*usage.File // sorted by path
	Gaps  []usage.Gap
	Graph *usage.Graph

	readers map[*ecosystem.Language]Reader
}

// Scan finds and reads the source files.
func Scan(tree *repo.Tree) *Sources {
	s := &Sources{Layout: project.Survey(tree), readers: map[*ecosystem.Language]Reader{}}
	for _, language := range ecosystem.Languages {
		s.readers[language] = readers[language](s.Layout)
		files, gaps := s.readers[language].Files()
		s.Files, s.Gaps = append(s.Files, files...), append(s.Gaps, gaps...)
	}
	slices.SortFunc(s.Files, func(a, b *usage.File) int { return strings.Compare(a.Path, b.Path) })
	s.Graph = usage.NewGraph(s.Files)
	return s
}

// Ignored reports whether a line has the comment usage.IgnoreMark.
func (s *Sources) Ignored(at usage.Place) bool {
	if i, found := slices.BinarySearchFunc(s.Files, at.File, func(f *usage.File, path string) int { return strings.Compare(f.Path, path) }); found {
		return s.Files[i].Ignored[at.Line]
	}
	text, _ := s.Tree.Text(at.File) // a module, a YAML program or a stack's settings
	lines := strings.Split(text, "\n")
	if at.Line < 1 || at.Line > len(lines) {
		return false
	}
	return ignoringComment.MatchString(lines[at.Line-1])
}

var ignoringComment = regexp.MustCompile(` (#|//).*` + usage.IgnoreMark)

// Uses is Reader.Uses for a language.
func (s *Sources) Uses(language *ecosystem.Language, imported string, old, cur *api.Package) ([]usage.Use, []usage.Gap) {
	return s.readers[language].Uses(imported, old, cur)
}
