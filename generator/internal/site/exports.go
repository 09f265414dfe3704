package site

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/markup"
	"github.com/annals-archive/annals/generator/internal/site/output"
	"github.com/annals-archive/annals/generator/internal/site/search"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// Exports are many and small: azure-native has tens of thousands of enums. So those of one module share a page.

// rootModule holds the exports at the package's root. Its page leads to those of the other modules.
const rootModule = "index"

type exportsView struct {
	Title   string
	Modules []link
	Exports []exportView
}

type exportView struct {
	ID, Name string
	Form     api.Form
	Standing standingView
	Docs     template.HTML
	Inside   template.URL // the page of a namespace's exports
	Events   []eventView
	Members  membersView
}

// exportsInput is all that the page of a module's exports is rendered from.
type exportsInput struct {
	*timelineInput
	module string
	inner  map[string]string // the addresses of the pages that it leads to, by module
}

// withRootExports adds an empty page for the root, if only other modules have exports.
func (p *entities) withRootExports(pages []*timelinePage) []*timelinePage {
	root := p.at.Exports(rootModule)
	if len(pages) == 0 || slices.ContainsFunc(pages, func(page *timelinePage) bool { return page.address == root }) {
		return pages
	}
	return append(pages, &timelinePage{address: root})
}

func exportsModule(page *timelinePage) string {
	if len(page.timelines) == 0 {
		return rootModule
	}
	return moduleOf(page.timelines[0].Entity())
}

func (p *entities) exportsInput(timelines *timelineInput, page *timelinePage, all []*timelinePage) *exportsInput {
	in := &exportsInput{timelineInput: timelines, module: exportsModule(page), inner: map[string]string{}}
	isRoot, folder := page.address == p.at.Exports(rootModule), strings.TrimSuffix(page.address, address.Home)
	for _, other := range all {
		if other != page && (isRoot || strings.HasPrefix(other.address, folder)) {
			in.inner[exportsModule(other)] = other.address
		}
	}
	return in
}

func (in *exportsInput) render(out *output.Section) (found indexed, err error) {
	timelines, err := in.load()
	if err != nil {
		return found, err
	}
	for _, t := range timelines {
		found.Exports = append(found.Exports, search.NewExports(t, in.addresses[t.Token].Export, in.href())...)
	}
	view := exportsView{Title: "Exports of " + in.name}
	root := in.at.Exports(rootModule)
	if in.address != root {
		view.Title += "." + strings.ReplaceAll(in.module, "/", ".")
	}
	pg := in.page(in.address, "exports", view.Title, view.Title+": every change to each, release by release.")
	if in.address != root {
		pg.Crumbs = append(pg.Crumbs, link{"exports", pg.to(root, "")})
	}
	for module, page := range in.inner {
		view.Modules = append(view.Modules, link{module, pg.to(page, "")})
	}
	slices.SortFunc(view.Modules, func(a, b link) int { return cmp.Compare(a.Text, b.Text) })

	// Those that are gone come last: aws 7 dropped hundreds of constants from iam. So where two modules that differ only
	// by case share a page and a name, the live export has the anchors.
	slices.SortStableFunc(timelines, func(a, b *history.LoadedTimeline) int {
		return cmp.Compare(in.addresses[a.Token].Export, in.addresses[b.Token].Export)
	})
	taken := anchors{}
	for _, live := range []bool{true, false} {
		for _, t := range timelines {
			if (t.LastSeen == "") == live {
				view.Exports = append(view.Exports, in.export(pg, t, taken))
			}
		}
	}
	return found, in.write(out, pg, view)
}

func (in *exportsInput) export(pg *page, t *history.LoadedTimeline, taken anchors) exportView {
	e := t.Entity
	view := exportView{
		ID: taken.claim(address.ExportAnchor(in.addresses[t.Token].Export, "")), Name: plaintext.Printable(e.Name), Form: e.Form,
		Standing: in.standing(pg, t), Docs: markup.Docs(opening(e.Docs)),
		Events:  in.events(pg, []*history.LoadedTimeline{t}, taken),
		Members: in.newTreeBuilder(pg, t, taken).members(),
	}
	if page, found := in.inner[strings.ReplaceAll(e.Name, ".", "/")]; found {
		view.Inside = pg.to(page, "")
	}
	return view
}
