package timeline

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/markup"
	"github.com/annals-archive/annals/generator/internal/site/output"
	"github.com/annals-archive/annals/generator/internal/site/parts"
	"github.com/annals-archive/annals/generator/internal/site/search"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// Exports are many and small: azure-native has tens of thousands of enums. So those of one module share a page.

// RootModule holds the exports at the package's root. Its page leads to those of the other modules.
const RootModule = "index"

type exportsView struct {
	Title   string
	Modules []frame.Link
	Exports []exportView
	// Steady are the namespaces that are as the earliest release has them, of which there is nothing to tell.
	Steady []exportView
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
func (p *entities) withRootExports(pages []*Page) []*Page {
	root := p.At.Exports(RootModule)
	if len(pages) == 0 || slices.ContainsFunc(pages, func(page *Page) bool { return page.Address == root }) {
		return pages
	}
	return append(pages, &Page{Address: root})
}

func exportsModule(page *Page) string {
	if len(page.Timelines) == 0 {
		return RootModule
	}
	return parts.ModuleOf(page.Timelines[0].Entity())
}

func (p *entities) exportsInput(timelines *timelineInput, page *Page, all []*Page) *exportsInput {
	in := &exportsInput{timelineInput: timelines, module: exportsModule(page), inner: map[string]string{}}
	isRoot, folder := page.Address == p.At.Exports(RootModule), strings.TrimSuffix(page.Address, address.Home)
	for _, other := range all {
		if other != page && (isRoot || strings.HasPrefix(other.Address, folder)) {
			in.inner[exportsModule(other)] = other.Address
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
	view := exportsView{Title: "Exports of " + in.Name}
	root := in.At.Exports(RootModule)
	if in.address != root {
		view.Title += "." + strings.ReplaceAll(in.module, "/", ".")
	}
	pg := in.NewPage(in.address, "exports", view.Title, view.Title+": every change to each, release by release.")
	if in.address != root {
		pg.Crumbs = append(pg.Crumbs, frame.Link{Text: "exports", Href: pg.To(root, "")})
	}
	for module, page := range in.inner {
		view.Modules = append(view.Modules, frame.Link{Text: module, Href: pg.To(page, "")})
	}
	slices.SortFunc(view.Modules, func(a, b frame.Link) int { return cmp.Compare(a.Text, b.Text) })

	// Those that are gone come last: aws 7 dropped hundreds of constants from iam. So where two modules that differ only
	// by case share a page and a name, the live export has the anchors.
	slices.SortStableFunc(timelines, func(a, b *history.LoadedTimeline) int {
		return cmp.Compare(in.addresses[a.Token].Export, in.addresses[b.Token].Export)
	})
	taken := parts.Anchors{}
	for _, live := range []bool{true, false} {
		for _, t := range timelines {
			if (t.LastSeen == "") != live {
				continue
			}
			export := in.export(pg, t, taken)
			if live && t.Entity.Form == api.Namespace && t.Deprecation == nil && len(t.Events) == 1 && len(t.Events[0].Changes) == 0 {
				view.Steady = append(view.Steady, export)
			} else {
				view.Exports = append(view.Exports, export)
			}
		}
	}
	return found, in.WritePage(out, pg, view)
}

func (in *exportsInput) export(pg *frame.Page, t *history.LoadedTimeline, taken parts.Anchors) exportView {
	e := t.Entity
	view := exportView{
		ID: taken.Claim(address.ExportAnchor(in.addresses[t.Token].Export, "")), Name: plaintext.Printable(e.Name), Form: e.Form,
		Standing: in.standing(pg, t), Docs: markup.Docs(parts.Opening(e.Docs)),
		Events:  in.events(pg, []*history.LoadedTimeline{t}, taken),
		Members: in.newTreeBuilder(pg, t, taken).members(),
	}
	if page, found := in.inner[strings.ReplaceAll(e.Name, ".", "/")]; found {
		view.Inside = pg.To(page, "")
	}
	return view
}
