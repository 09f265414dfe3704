package site

import (
	"cmp"
	"context"
	"html/template"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/parallel"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/forge"
	"github.com/annals-archive/annals/generator/internal/site/output"
	"github.com/annals-archive/annals/generator/internal/site/search"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// Pages writes the pages and files that are about a provider as a whole.
type provider struct {
	providerFrame
	History   *history.History
	Addresses timelineAddresses // of every token
	Package   string            // as configured; empty for a folder
	Intro     template.HTML     // the user's own
}

// Write writes them all, and returns the provider's summary with the given search listing in it.
func (p *provider) writeAll(ctx context.Context, out *output.Section, listing search.Listing) (*summary, error) {
	s := p.summarise()
	s.Search = listing
	pages, exportPages := timelinePages(p.History, p.Addresses)
	return s, parallel.All(ctx,
		func() error { return p.writeOverview(out, s, pages, len(exportPages) > 0) },
		func() error { return p.writeLatest(out, s) },
		func() error { return p.writeBadge(out, s) },
		func() error { return writeJSON(out, p.at.Releases(), p.releaseList(s)) },
	)
}

// overviewView is the view of a provider's own page.
type overviewView struct {
	*summary
	Intro    template.HTML
	Latest   *releaseRow
	Actions  []link
	Chart    *chart
	Majors   []*major
	Modules  []module
	Entities int
}

type module struct {
	Name     string
	Entities []entityLink
}

type entityLink struct {
	link
	Function bool
	Label    string // how it stands in the latest release, unless it is simply there
}

func (p *provider) writeOverview(out *output.Section, s *summary, timelines []*timelinePage, hasExports bool) error {
	pg := p.page(p.at.Index(), "overview", p.name,
		"What changed in "+phrase.Count(len(s.Releases), "release")+" of "+cmp.Or(s.Package, p.name)+".")
	pg.Crumbs = nil
	view := overviewView{summary: s, Intro: p.Intro, Chart: newChart(pg, s.Releases), Entities: len(timelines)}
	if latest := s.latest(); latest != nil {
		row := newReleaseRow(pg, latest, latest.Version)
		view.Latest = &row
	}
	view.Majors = majorsOf(pg, s.Releases)
	if len(s.Releases) > releasesListed {
		shorten(view.Majors, func(anchor string) template.URL { return pg.to(p.at.AllReleases(), anchor) })
		if err := p.writeAllReleases(out, s); err != nil {
			return err
		}
	}
	view.Actions = []link{{"Compare versions", pg.to(p.at.Compare(), "")}}
	if slices.ContainsFunc(timelines, func(t *timelinePage) bool { return t.address == p.at.Settings() }) {
		view.Actions = append(view.Actions, link{"Provider settings", pg.to(p.at.Settings(), "")})
	}
	if hasExports {
		view.Actions = append(view.Actions, link{"Exports", pg.to(p.at.Exports(rootModule), "")})
	}
	if latest := p.History.Latest; latest != nil {
		if page := forge.At(latest.Facts.Repository).Page; page != "" {
			view.Actions = append(view.Actions, link{"Repository", template.URL(page)})
		}
	}
	if p.baseURL != "" {
		view.Actions = append(view.Actions, link{"Feed", pg.to(p.at.Feed(), "")})
	}
	view.Actions = append(view.Actions, link{"releases.json", pg.to(p.at.Releases(), "")})
	view.Modules = modules(pg, timelines)
	return p.write(out, pg, view)
}

func modules(from *page, timelines []*timelinePage) []module {
	var modules []module
	byName := map[string]int{}
	for _, page := range timelines {
		t := page.timelines[0]
		e := t.Entity()
		name, moduleName := nameInModule(e), moduleOf(e)
		entity := entityLink{link: link{plaintext.Printable(name), from.to(page.address, "")}, Function: e.Kind == api.Function}
		switch {
		case t.Unread():
			entity.Label = "unread in latest"
		case !t.Live():
			entity.Label = "not in latest"
		case t.Deprecation != nil:
			entity.Label = "deprecated"
		}
		if _, known := byName[moduleName]; !known {
			byName[moduleName] = len(modules)
			modules = append(modules, module{Name: moduleName})
		}
		group := &modules[byName[moduleName]]
		group.Entities = append(group.Entities, entity)
	}
	slices.SortFunc(modules, func(a, b module) int { return cmp.Compare(a.Name, b.Name) })
	for _, group := range modules {
		// Capitals sort first, which puts resources before functions.
		slices.SortStableFunc(group.Entities, func(a, b entityLink) int { return cmp.Compare(a.Text, b.Text) })
	}
	return modules
}

// nameInModule returns an entity's name in the package's language, less its module. A method keeps its resource's.
func nameInModule(e *api.Entity) string {
	parts := strings.Split(e.Spelling(), ".")
	kept := 1
	if api.MethodOwner(e.Token) != e.Token {
		kept = 2
	}
	return strings.Join(parts[max(len(parts)-kept, 0):], ".")
}
