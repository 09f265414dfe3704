package timeline

import (
	"cmp"
	"math"
	"slices"

	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/site/parts"
)

// Page is the timelines that share an address: those of a module's exports, or nearly always one other. Several
// share where their tokens differ only by case, by package, or by a part of the module that repeats the name.
type Page struct {
	Address   string
	Timelines []*history.Timeline
}

// lead returns the token of the page's first timeline, or nothing.
func (p *Page) lead() string {
	if len(p.Timelines) == 0 {
		return ""
	}
	return p.Timelines[0].Token
}

// Pages groups the timelines by address, the one that lived last first.
func Pages(h *history.History, addresses parts.Addresses) (entities, exports []*Page) {
	byAddress := map[string]*Page{}
	for _, t := range h.Timelines() {
		at := addresses[t.Token]
		page := byAddress[at.Page]
		if page == nil {
			page = &Page{Address: at.Page}
			byAddress[at.Page] = page
			if at.Export == "" {
				entities = append(entities, page)
			} else {
				exports = append(exports, page)
			}
		}
		page.Timelines = append(page.Timelines, t)
	}
	for _, page := range byAddress {
		slices.SortStableFunc(page.Timelines, func(a, b *history.Timeline) int {
			// Of two that lived equally long, the plain generated one leads: it has no labels.
			return cmp.Or(cmp.Compare(recency(b), recency(a)), cmp.Compare(len(parts.Labels(a.Entity())), len(parts.Labels(b.Entity()))))
		})
	}
	return entities, exports
}

func recency(t *history.Timeline) int {
	if t.Live() {
		return math.MaxInt
	}
	return t.Current.Index
}
