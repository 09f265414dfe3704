// Package timeline writes the history of each resource, function and export, and what is made from the same histories: the
// data of a provider's search and of its compare page.
package timeline

import (
	"cmp"
	"context"
	"slices"

	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/parallel"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/markup"
	"github.com/annals-archive/annals/generator/internal/site/output"
	"github.com/annals-archive/annals/generator/internal/site/parts"
	"github.com/annals-archive/annals/generator/internal/site/search"
	"github.com/annals-archive/annals/generator/internal/site/tracks"
)

// entitiesInput is all that a provider's timelines are rendered from, with the search and compare data that they give.
// The user's own texts are no part of it, so editing one leaves these thousands of pages unexamined.
type entitiesInput struct {
	frame.Provider
	history *history.History
}

// entities is the work on one entitiesInput.
type entities struct {
	*entitiesInput
	addresses    parts.Addresses
	docs         markup.DocsCache
	tracks       *tracks.Maker
	lackingNotes []*history.Release
}

// indexed is what a page's timelines add to search.
type indexed struct {
	Entries []*search.Entry
	Exports []search.Export
}

// Write writes a provider's timelines, its compare page and its search index. It returns what the site's search needs.
func Write(ctx context.Context, out *output.Section, p frame.Provider, h *history.History) (search.Listing, error) {
	in := &entitiesInput{p, h}
	return output.Render(out, "entities", in, func(in *entitiesInput, out *output.Section) (search.Listing, error) { return in.render(ctx, out) })
}

func (in *entitiesInput) render(ctx context.Context, out *output.Section) (listing search.Listing, err error) {
	p := &entities{entitiesInput: in, addresses: parts.AddressesOf(in.At, in.history)}
	p.tracks = tracks.NewMaker(in.history, p.hrefFromCompare)
	for _, r := range in.history.Releases {
		if phrase.LacksNotes(r.NoteGaps) {
			p.lackingNotes = append(p.lackingNotes, r)
		}
	}
	pages, exportPages := Pages(in.history, p.addresses)
	exportPages = p.withRootExports(exportPages)
	all := slices.Concat(pages, exportPages)
	found, pieces := make([]indexed, len(all)), make([][]*tracks.Piece, len(all))
	err = parallel.Each(ctx, largestFirst(all), func(i int) error {
		page := p.inputOf(all[i])
		return parallel.All(ctx, func() (err error) {
			if i < len(pages) {
				found[i], err = output.Render(out, page.address, page, (*timelineInput).render)
			} else {
				found[i], err = output.Render(out, page.address, p.exportsInput(page, all[i], exportPages), (*exportsInput).render)
			}
			return err
		}, func() (err error) {
			pieces[i], err = p.comparedPieces(out, all[i], page.timelines)
			return err
		})
	})
	if err != nil {
		return listing, err
	}
	var whole indexed
	for _, part := range found {
		whole.Entries, whole.Exports = append(whole.Entries, part.Entries...), append(whole.Exports, part.Exports...)
	}
	err = parallel.All(ctx, func() (err error) {
		listing, err = p.writeCatalogue(out, whole.Entries, whole.Exports)
		return err
	}, func() error { return p.writeCompare(out, slices.Concat(pieces...)) })
	return listing, err
}

// largestFirst returns the indexes of some pages. One timeline can take as long as a thousand others, and started last, it
// would leave the other cores idle.
func largestFirst(pages []*Page) []int {
	indexes, sizes := make([]int, len(pages)), make([]int64, len(pages))
	for i, page := range pages {
		indexes[i] = i
		for _, t := range page.Timelines {
			sizes[i] += t.Size
		}
	}
	slices.SortStableFunc(indexes, func(a, b int) int { return cmp.Compare(sizes[b], sizes[a]) })
	return indexes
}
