package timeline

import (
	"slices"
	"strconv"

	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/site/frame"
)

// membersView is the members of an enum. aws's ManagedPolicy has over a thousand, so those that came together share
// one date, and their docs are left to the package.
type membersView struct {
	Count  int // of the current ones
	Groups []memberGroup
	Former propertyRows
}

type memberGroup struct {
	Since frame.Link // with no Href for those as old as the archive
	Rows  propertyRows

	release version.Version
}

func (b treeBuilder) members() membersView {
	var view membersView
	for _, p := range b.timeline.Tree.Properties {
		if p.Now == nil {
			row := b.former(p, nil)
			row.Type = p.Latest().Property.Default
			view.Former = append(view.Former, row)
			continue
		}
		row := &propertyRow{ID: b.claim(p), Name: p.Now.Spelling()}
		if p.Now.Default != strconv.Quote(row.Name) {
			row.Type = p.Now.Default
		}
		b.deprecate(row, p)
		b.endWithEntity(row)
		since := b.since(p)
		i := slices.IndexFunc(view.Groups, func(g memberGroup) bool { return g.Since.Text == since.Text })
		if i < 0 {
			i = len(view.Groups)
			view.Groups = append(view.Groups, memberGroup{Since: since, release: p.Since().Release.Number})
		}
		view.Groups[i].Rows = append(view.Groups[i].Rows, row)
		view.Count++
	}
	slices.SortStableFunc(view.Groups, func(a, b memberGroup) int { return version.Order(b.release, a.release) })
	return view
}
