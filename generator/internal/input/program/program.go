// Package program reads programs as a usage.
//
// A folder goes in, and for each provider the uses of its API come out. Nothing is run, and nothing need be installed.
// This package finds the files, and hands those of each language to its Reader. A program's values may be secret, so no
// error quotes a file.
package program

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/program/script"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// Reader has read the source files of one language. It is safe for concurrent use.
type Reader interface {
	// Files returns those that it read, and those that it could not.
	Files() ([]*usage.File, []record.Unread)
	// Uses returns what the files do with the package that they import under a name.
	Uses(imported string, pkg *api.Package) []usage.Use
}

// readers has a Reader for each language. It gets every path in the folder, and a function that returns a file's text.
var readers = map[*ecosystem.Language]func(paths []string, text func(string) (string, error)) Reader{
	ecosystem.TypeScript: func(paths []string, text func(string) (string, error)) Reader { return script.TypeScript(paths, text) },
	ecosystem.Python:     func(paths []string, text func(string) (string, error)) Reader { return script.Python(paths, text) },
}

// Sources is the programs under one folder. Every path is relative to that folder, with forward slashes.
type Sources struct {
	Files  []*usage.File   // the source files that were read
	Unread []record.Unread // the source files and folders that could not be
	// Paths lists every file that was not skipped, of any kind, such as lock files.
	Paths []string

	readers map[*ecosystem.Language]Reader
}

// Package is a provider's SDK, as programs import it.
type Package struct {
	Language *ecosystem.Language
	Import   string       // "@pulumi/aws", or "pulumi_aws"
	API      *api.Package // of the release that the programs were written for
}

// Scan finds and reads the source files under dir.
func Scan(dir string) (*Sources, error) {
	found := finder{root: dir, ignored: map[string]bool{}}
	if err := found.folder("."); err != nil {
		return nil, fmt.Errorf("%s: %w; give the folder that holds the programs", dir, withoutPath(err))
	}
	s := read(found.paths, func(name string) (string, error) {
		text, err := readText(filepath.Join(dir, name))
		return text, withoutPath(err)
	})
	s.Unread = append(s.Unread, found.unread...)
	slices.SortFunc(s.Unread, func(a, b record.Unread) int { return strings.Compare(a.File, b.File) })
	return s, nil
}

func read(paths []string, text func(string) (string, error)) *Sources {
	s := &Sources{Paths: paths, readers: map[*ecosystem.Language]Reader{}}
	for _, language := range ecosystem.Languages {
		s.readers[language] = readers[language](paths, text)
		files, unread := s.readers[language].Files()
		s.Files, s.Unread = append(s.Files, files...), append(s.Unread, unread...)
	}
	slices.SortFunc(s.Files, func(a, b *usage.File) int { return strings.Compare(a.Path, b.Path) })
	return s
}

// Ignored reports whether a line has the comment usage.IgnoreMark.
func (s *Sources) Ignored(at usage.Place) bool {
	i, found := slices.BinarySearchFunc(s.Files, at.File, func(f *usage.File, path string) int { return strings.Compare(f.Path, path) })
	return found && s.Files[i].Ignored[at.Line]
}

// Uses returns what the files for which under is true do with a package. The other files are followed too, where
// values come from them or pass through them.
func (s *Sources) Uses(pkg Package, under func(file string) bool) []usage.Use {
	return slices.DeleteFunc(s.readers[pkg.Language].Uses(pkg.Import, pkg.API), func(use usage.Use) bool { return !under(use.File) })
}
