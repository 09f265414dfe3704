package site

import (
	"cmp"
	"math"
	"slices"

	"github.com/annals-archive/annals/generator/internal/derive/history"
)

// timelinePage is the timelines that share an address: those of a module's exports, or nearly always one other. Several
// share where their tokens differ only by case, by package, or by a part of the module that repeats the name.
type timelinePage struct {
	address   string
	timelines []*history.Timeline
}

// timelinePages groups the timelines by address, the one that lived last first.
func timelinePages(h *history.History, addresses timelineAddresses) (entities, exports []*timelinePage) {
	byAddress := map[string]*timelinePage{}
	for _, t := range h.Timelines() {
		at := addresses[t.Token]
		page := byAddress[at.Page]
		if page == nil {
			page = &timelinePage{address: at.Page}
			byAddress[at.Page] = page
			if at.Export == "" {
				entities = append(entities, page)
			} else {
				exports = append(exports, page)
			}
		}
		page.timelines = append(page.timelines, t)
	}
	for _, page := range byAddress {
		slices.SortStableFunc(page.timelines, func(a, b *history.Timeline) int {
			// Of two that lived equally long, the plain generated one leads: it has no labels.
			return cmp.Or(cmp.Compare(recency(b), recency(a)), cmp.Compare(len(labels(a.Entity())), len(labels(b.Entity()))))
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
