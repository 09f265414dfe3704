// Package frame writes a page inside the header and footer that all pages share, and writes the data that their scripts load.
package frame

import (
	"bytes"
	"cmp"
	"fmt"
	"html/template"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/bulk"
	"github.com/annals-archive/annals/generator/internal/site/markup"
	"github.com/annals-archive/annals/generator/internal/site/output"
	"github.com/annals-archive/annals/templates"
)

// Policy lets a page load from its own origin alone, and run no inline script.
const Policy = "default-src 'self'; base-uri 'none'; form-action 'self'; object-src 'none'"

// Link is a finished link. Its Href comes from package address or from checked configuration; it has this type
// because html/template would take the colon in an anchor for a scheme.
type Link struct {
	Text string
	Href template.URL
}

// Page is what a page tells the frame around it.
type Page struct {
	Address     string
	Template    string // also the class of its body
	Title       string
	Description string
	Provider    address.Provider // if the page is one's
	Crumbs      []Link
	Redirect    template.URL // where the page leads at once, if it does
}

// To returns a link from the page to an address, and to an anchor there if one is given.
func (p *Page) To(target, anchor string) template.URL {
	return template.URL(address.Link(p.Address, target, anchor))
}

// Site is what every page holds.
type Site struct {
	Title        string
	BaseURL      string
	Compress     bool // see config.Config
	Links        []config.Link
	Script, Logo string
	Stylesheets  []string
}

// frameView is the view of templates/frame.html.
type frameView struct {
	Page
	Policy      string
	Site        Link
	Root        string
	Logo        template.URL
	Script      template.URL
	Stylesheets []template.URL
	Search      template.URL
	Links       []Link
	Canonical   string
	Feed        template.URL
	View        any // of the page's own template
}

// Marks go around the bulk of a page.
var Marks bulk.Marks

// Templates returns the templates by name. They are part of the program, so one that does not parse is a bug.
var Templates = sync.OnceValue(func() map[string]*template.Template {
	functions := template.FuncMap{
		"title": markup.Title, "count": phrase.Count, "number": phrase.Number, "bulk": func() bulk.Marks { return Marks },
	}
	shared := template.Must(template.New("").Funcs(functions).ParseFS(templates.Files, "frame.html", "parts.html", "cards.html"))
	parsed := map[string]*template.Template{}
	files, _ := templates.Files.ReadDir("pages")
	for _, file := range files {
		own := template.Must(shared.Clone())
		parsed[strings.TrimSuffix(file.Name(), ".html")] = template.Must(own.ParseFS(templates.Files, "pages/"+file.Name()))
	}
	return parsed
})

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// WritePage renders a page in the frame.
func (s *Site) WritePage(out *output.Section, p *Page, view any) error {
	f := frameView{
		Page: *p, View: view, Policy: Policy, Root: cmp.Or(address.Root(p.Address), "./"),
		Site: Link{s.Title, p.To(address.Home, "")}, Search: p.To(address.Search, ""),
		Logo: p.To(s.Logo, ""), Script: p.To(s.Script, ""),
	}
	for _, stylesheet := range s.Stylesheets {
		f.Stylesheets = append(f.Stylesheets, p.To(stylesheet, ""))
	}
	for _, l := range s.Links {
		href := l.URL
		if u, err := url.Parse(href); err == nil && u.Scheme == "" {
			href = f.Root + href
		}
		f.Links = append(f.Links, Link{l.Title, template.URL(href)})
	}
	if s.BaseURL != "" {
		f.Canonical, f.Feed = s.Absolute(p.Address), p.To(address.Feed, "")
		if p.Provider != "" {
			f.Feed = p.To(p.Provider.Feed(), "")
		}
	}
	return s.Execute(out, p.Address, p.Template, "frame.html", f)
}

// Execute renders one template of a set into a file, and moves its bulk into parcels where it must.
func (s *Site) Execute(out *output.Section, name, set, root string, view any) error {
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	if err := Templates()[set].ExecuteTemplate(buffer, root, view); err != nil {
		return fmt.Errorf("cannot render %s: %w", name, err)
	}
	files, err := bulk.Split(bulk.File{Address: name, Data: buffer.Bytes()}, s.Compress)
	if err != nil {
		return fmt.Errorf("cannot render %s: %w", name, err)
	}
	for _, file := range files {
		if err := out.Write(file.Address, file.Data); err != nil {
			return err
		}
	}
	return nil
}

// Fragment renders one template of a set, for a page to take in.
func Fragment(set, root string, view any) (template.HTML, error) {
	var html strings.Builder
	err := Templates()[set].ExecuteTemplate(&html, root, view)
	return template.HTML(html.String()), err
}

// Absolute returns the URL of an address on the published site.
func (s *Site) Absolute(name string) string { return s.BaseURL + name }

// Day writes a date, or nothing if it is unknown.
func Day(date time.Time) string {
	if date.IsZero() {
		return ""
	}
	return date.UTC().Format(time.DateOnly)
}
