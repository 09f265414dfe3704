// Package overview writes what is about a provider as a whole: its page, its list of releases, its badge and the redirect to
// its latest release. It also sums the provider up for the home page and the feeds.
package overview

import (
	"cmp"
	"context"
	"html/template"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/parallel"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/forge"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/output"
	"github.com/annals-archive/annals/generator/internal/site/parts"
	"github.com/annals-archive/annals/generator/internal/site/search"
	"github.com/annals-archive/annals/generator/internal/site/timeline"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// Pages writes the pages and files that are about a provider as a whole.
type Pages struct {
	frame.Provider
	History   *history.History
	Addresses parts.Addresses // of every token
	Package   string          // as configured; empty for a folder
	Intro     template.HTML   // the user's own
}

// Write writes them all, and returns the provider's summary with the given search listing in it.
func (p *Pages) Write(ctx context.Context, out *output.Section, listing search.Listing) (*Summary, error) {
	s := p.summarise()
	s.Search = listing
	pages, exportPages := timeline.Pages(p.History, p.Addresses)
	return s, parallel.All(ctx,
		func() error { return p.writeOverview(out, s, pages, len(exportPages) > 0) },
		func() error { return p.writeLatest(out, s) },
		func() error { return p.writeBadge(out, s) },
		func() error { return frame.WriteJSON(out, p.At.Releases(), p.releaseList(s)) },
	)
}

// overviewView is the view of a provider's own page.
type overviewView struct {
	*Summary
	Intro    template.HTML
	Latest   *ReleaseRow
	Actions  []frame.Link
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
	frame.Link
	Function bool
	Label    string // how it stands in the latest release, unless it is simply there
}

func (p *Pages) writeOverview(out *output.Section, s *Summary, timelines []*timeline.Page, hasExports bool) error {
	pg := p.NewPage(p.At.Index(), "overview", p.Name,
		"What changed in "+phrase.Count(len(s.Releases), "release")+" of "+cmp.Or(s.Package, p.Name)+".")
	pg.Crumbs = nil
	view := overviewView{Summary: s, Intro: p.Intro, Chart: newChart(pg, s.Releases), Entities: len(timelines)}
	if latest := s.Latest(); latest != nil {
		row := NewReleaseRow(pg, latest, latest.Version)
		view.Latest = &row
	}
	view.Majors = majorsOf(pg, s.Releases)
	if len(s.Releases) > releasesListed {
		shorten(view.Majors, func(anchor string) template.URL { return pg.To(p.At.AllReleases(), anchor) })
		if err := p.writeAllReleases(out, s); err != nil {
			return err
		}
	}
	view.Actions = []frame.Link{{Text: "Compare versions", Href: pg.To(p.At.Compare(), "")}}
	if slices.ContainsFunc(timelines, func(t *timeline.Page) bool { return t.Address == p.At.Settings() }) {
		view.Actions = append(view.Actions, frame.Link{Text: "Provider settings", Href: pg.To(p.At.Settings(), "")})
	}
	if hasExports {
		view.Actions = append(view.Actions, frame.Link{Text: "Exports", Href: pg.To(p.At.Exports(timeline.RootModule), "")})
	}
	if latest := p.History.Latest; latest != nil {
		if page := forge.At(latest.Repository(record.FromProvider)).Page; page != "" {
			view.Actions = append(view.Actions, frame.Link{Text: "Repository", Href: template.URL(page)})
		}
	}
	if p.BaseURL != "" {
		view.Actions = append(view.Actions, frame.Link{Text: "Feed", Href: pg.To(p.At.Feed(), "")})
	}
	view.Actions = append(view.Actions, frame.Link{Text: "releases.json", Href: pg.To(p.At.Releases(), "")})
	view.Modules = modules(pg, timelines)
	return p.WritePage(out, pg, view)
}

func modules(from *frame.Page, timelines []*timeline.Page) []module {
	var modules []module
	byName := map[string]int{}
	for _, page := range timelines {
		t := page.Timelines[0]
		e := t.Entity()
		name, moduleName := nameInModule(e), parts.ModuleOf(e)
		entity := entityLink{Link: frame.Link{Text: plaintext.Printable(name), Href: from.To(page.Address, "")}, Function: e.Kind == api.Function}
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
	if api.TerraformGroupOf(e.Token) != nil {
		return e.Spelling()
	}
	parts := strings.Split(e.Spelling(), ".")
	kept := 1
	if api.MethodOwner(e.Token) != e.Token {
		kept = 2
	}
	return strings.Join(parts[max(len(parts)-kept, 0):], ".")
}
