// Package diffpage lays a release's line diffs out over pages, and finds the line that shows each change.
// Nothing is dropped: a file or hunk that does not fit goes on to the next page.
package diffpage

import (
	"cmp"
	"html/template"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/markup"
)

// With the frame and one last piece of a hunk, these keep a page under 2 MB.
const (
	pageBytes = 1_200_000
	// fileBytes is what a file's heading, or its row in the list of files, takes beyond its path.
	fileBytes = 250
)

// File is a changed file and where its lines are.
type File struct {
	record.FileDiff
	API  bool // it declares something that changed
	Page int  // the first that has its lines, from 1; 0 if none has
	// Turns are where its lines go on to further pages.
	Turns []Turn

	targets map[position]*Target
	scopes  map[string][]position // made on first use
}

// Turn is a page, and the numbers of the first old and new line of a file that could be on it.
type Turn struct{ Page, Old, New int }

// Section is the part of a file's diff that is on one page.
type Section struct {
	*File
	Continued bool // from the page before
	HTML      template.HTML
}

// Target is a place among the diffs. Page is known once the layout is done; it stays 0 for a file that has no lines
// to show, and is in the list alone.
type Target struct {
	Page   int
	Anchor string
}

// Layout is the line diffs of one release.
type Layout struct {
	Files  []*File // in the order of reading: API files, other files, and those with no lines to show
	byPath map[string]*File
	enums  []*File // those that may declare enums
}

// New returns the layout of a release's files. carriesChange tells those that carry a change to the API.
func New(files []record.FileDiff, carriesChange func(path string) bool) *Layout {
	l := &Layout{byPath: make(map[string]*File, len(files))}
	for _, diff := range files {
		file := &File{FileDiff: diff, API: declaresAPI(diff.Path) && carriesChange(diff.Path), targets: map[position]*Target{}}
		l.Files = append(l.Files, file)
		l.byPath[diff.Path] = file
		if diff.From != "" && l.byPath[diff.From] == nil {
			l.byPath[diff.From] = file
		}
	}
	slices.SortStableFunc(l.Files, func(a, b *File) int {
		return cmp.Or(cmp.Compare(a.Group(), b.Group()), cmp.Compare(a.Folder(), b.Folder()))
	})
	l.enums = slices.DeleteFunc(slices.Clone(l.Files), func(f *File) bool { return !strings.Contains(f.Path, "enums") })
	return l
}

// IsGone reports whether a renamed file's former path has no new file in its place.
func (l *Layout) IsGone(path string) bool { return l.byPath[path].Path != path }

// declaresAPI is false for scripts and for the indexes that only pass names on.
func declaresAPI(name string) bool {
	if base := path.Base(name); base == "__init__.py" || base == "index.d.ts" && !strings.Contains(name, "enums/") {
		return false
	}
	return strings.HasSuffix(name, ".d.ts") || strings.HasSuffix(name, ".py") || name == "schema.json" ||
		strings.HasPrefix(name, "schema/") && strings.HasSuffix(name, ".json")
}

// The groups of files, in the order of reading.
const (
	APIFiles = iota
	OtherFiles
	UnrenderedFiles
)

// Group returns the group that the file is listed in.
func (f *File) Group() int {
	switch {
	case f.API:
		return APIFiles
	case f.Omitted == "" || f.Omitted == record.Unavailable:
		return OtherFiles
	}
	return UnrenderedFiles
}

// Folder returns the file's folder with its final slash, or "" at the top.
func (f *File) Folder() string { return f.Path[:strings.LastIndexByte(f.Path, '/')+1] }

// Anchor returns the file's anchor.
func (f *File) Anchor() string { return address.FileAnchor(f.Path) }

// Page is one page of diffs.
type Page struct {
	Number   int // from 1
	Sections []Section
	Last     bool
}

// Pages renders the diffs, one page at a time: a major release of azure-native has 700 MB of them. The first page
// also holds the list of all files, so it takes fewer diffs, or none; and it comes last of all, when every File and
// Target knows its page.
func (l *Layout) Pages() iter.Seq[Page] {
	return func(yield func(Page) bool) {
		p := &paginator{yield: yield, page: Page{Number: 1}}
		for _, file := range l.Files {
			p.size += fileBytes + 3*len(file.Path)
		}
		for _, file := range l.Files {
			if !p.add(file) {
				return
			}
		}
		p.page.Last = true
		if p.turn() {
			yield(p.first)
		}
	}
}

type paginator struct {
	yield       func(Page) bool
	first, page Page
	size        int // of page
	highlighter markup.Highlighter
	html        []byte // of the file that is being added
}

func (p *paginator) add(file *File) bool {
	for piece := range file.pieces(&p.highlighter) {
		if p.size+len(piece.html) > pageBytes {
			p.endSection(file)
			if !p.turn() {
				return false
			}
			if file.Page != 0 {
				file.Turns = append(file.Turns, Turn{p.page.Number, piece.start.old, piece.start.new})
			}
		}
		if len(p.html) == 0 {
			p.size += 2*fileBytes + 6*len(file.Path) + len(file.From)
		}
		p.html = append(p.html, piece.html...)
		p.size += len(piece.html)
		file.Page = cmp.Or(file.Page, p.page.Number)
		for _, target := range piece.targets {
			target.Page = p.page.Number
		}
	}
	p.endSection(file)
	if target := file.targets[wholeFile]; target != nil {
		target.Page = file.Page
	}
	return true
}

func (p *paginator) endSection(file *File) {
	if len(p.html) > 0 {
		p.page.Sections = append(p.page.Sections, Section{file, file.Page != p.page.Number, template.HTML(p.html)})
		p.html = p.html[:0]
	}
}

// turn ends the page, and reports whether more are wanted.
func (p *paginator) turn() bool {
	ended := p.page
	p.page, p.size = Page{Number: ended.Number + 1}, 0
	if ended.Number == 1 {
		p.first = ended
		return true
	}
	return p.yield(ended)
}
