// Package userpages decides which page of the site each of the user's Markdown files goes on, and renders it with its
// links resolved. It needs no release, so a build can report its errors before it fetches anything.
package userpages

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/input/content"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/markup"
	"github.com/annals-archive/annals/templates"
)

// Set is a site's own writing.
type Set struct {
	Pages []*Page // sorted by source
	// Attachments gives the path on disk of each image or document that the pages refer to, by its address.
	Attachments map[string]string

	dir      string
	problems []error
}

// Page is one Markdown file, rendered.
type Page struct {
	markup.Page
	Source  string // see content.File
	Address string
	// Standalone is false for text that opens the home page, or a provider's or a release's.
	Standalone bool
}

// At returns the text for the page at an address; the zero Page if there is none.
func (s *Set) At(address string) markup.Page {
	for _, page := range s.Pages {
		if page.Address == address {
			return page.Page
		}
	}
	return markup.Page{}
}

// Render places and renders the files. It fails where two would have one address.
func Render(cfg *config.Config, files []content.File) (*Set, error) {
	s := &Set{dir: cfg.Dir, Attachments: map[string]string{}}
	claims := map[string]string{}
	for _, file := range files {
		page := place(cfg, file.Source)
		if rival := claims[page.Address]; rival != "" {
			s.clash(s.path(rival), s.path(file.Source), page.Address)
		}
		claims[page.Address] = file.Source
		s.Pages = append(s.Pages, page)
	}
	taken := takenIDs()
	for i, page := range s.Pages {
		page.Page = markup.ParsePage(files[i].Markdown, taken, func(destination string) string { return s.resolve(page, destination) })
		page.Title = cmp.Or(files[i].Title, page.Title)
		if page.Standalone {
			page.Title = cmp.Or(page.Title, path.Base(path.Dir(page.Address)))
		}
	}
	return s, errors.Join(s.problems...)
}

// takenIDs returns the IDs of the pages that the user's text is set into, which its headings must not repeat.
func takenIDs() []string {
	ids := templates.IDs("frame.html", "parts.html", "cards.html", "pages/home.html", "pages/overview.html", "pages/release.html", "pages/page.html")
	for _, topic := range phrase.Topics {
		ids = append(ids, topic.ID)
	}
	return ids
}

func (s *Set) clash(first, second, name string) {
	s.problems = append(s.problems, fmt.Errorf("%s and %s would both be %s; rename one", first, second, name))
}

func (s *Set) path(source string) string { return filepath.Join(s.dir, filepath.FromSlash(source)) }

func place(cfg *config.Config, source string) *Page {
	name := strings.ToLower(strings.TrimSuffix(source, path.Ext(source)))
	if name == "index" {
		return &Page{Source: source, Address: address.Home}
	}
	folder, rest, _ := strings.Cut(name, "/")
	if slices.ContainsFunc(cfg.Providers, func(p config.Provider) bool { return p.Name == folder }) {
		if rest == "index" {
			return &Page{Source: source, Address: address.Provider(folder).Index()}
		}
		if v, err := version.Parse(rest); err == nil {
			return &Page{Source: source, Address: address.Provider(folder).Release(v.String()).Index()}
		}
	}
	return &Page{Source: source, Address: address.Page(strings.TrimSuffix(name, "/index")), Standalone: true}
}
