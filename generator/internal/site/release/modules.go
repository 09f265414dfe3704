package release

import (
	"cmp"
	"slices"

	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/bulk"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/output"
)

// moduleView is the cards of one module, for the "modules" template.
type moduleView struct {
	Name, Summary string
	Unfolded      bool
	Cards         []*cardView
	Pages         []frame.Link // that have the same cards, for a reader with no JavaScript
}

// modulePageView is the view of a page of one module.
type modulePageView struct {
	Header releaseHeader
	Name   string
	Pages  []frame.Link
	Cards  []cardView
}

func byModule(cards []*cardView) (modules []*moduleView) {
	var counts phrase.Counts
	name := func(card *cardView) string { return cmp.Or(card.Module, "several modules") }
	for _, card := range slices.SortedStableFunc(slices.Values(cards), func(a, b *cardView) int { return cmp.Compare(a.Module, b.Module) }) {
		if len(modules) == 0 || modules[len(modules)-1].Name != name(card) {
			modules, counts = append(modules, &moduleView{Name: name(card)}), phrase.Counts{}
		}
		for id, n := range card.counts {
			counts[id] += n
		}
		last := modules[len(modules)-1]
		last.Cards, last.Summary = append(last.Cards, card), counts.Text()
	}
	return modules
}

// cardsBudget leaves room on a page for what is around its cards.
const cardsBudget = bulk.Budget * 3 / 4

func (c *cardView) size() int {
	const around = 400
	return bulk.Essential(string(c.Body)) + 3*len(c.Token) + around
}

// splitByModule gives each module pages of its own, if the cards with something open are too much for one. The release's page then
// leads to those, and still has every card for its script to load.
func (j *job) splitByModule(out *output.Section, from *frame.Page, view *cardsView) error {
	all, size := slices.Concat(view.Open, view.Folded), 0
	for _, card := range all {
		size += card.size()
	}
	if size <= cardsBudget {
		return nil
	}
	// The first cards may be too large by themselves.
	size = 0
	for i, card := range view.Open {
		if size += card.size(); size > cardsBudget/2 {
			view.Open = view.Open[:i]
			break
		}
	}
	view.Folded, view.ByModule = nil, byModule(all[len(view.Open):])
	for _, module := range view.ByModule {
		if err := j.writeModule(out, from, module); err != nil {
			return err
		}
	}
	return nil
}

func (j *job) writeModule(out *output.Section, from *frame.Page, module *moduleView) error {
	var pages [][]cardView
	size := 0
	for _, card := range module.Cards {
		card.Unfolded = false
		if size += card.size(); len(pages) == 0 || size > cardsBudget {
			pages, size = append(pages, nil), card.size()
		}
		unfolded := *card
		unfolded.Unfolded = true
		pages[len(pages)-1] = append(pages[len(pages)-1], unfolded)
	}
	at := j.At.Release(j.r.Version)
	for n := range pages {
		module.Pages = append(module.Pages, frame.Link{Text: "page " + phrase.Number(n+1), Href: from.To(at.Module(module.Name, n+1), "")})
	}
	for n, cards := range pages {
		pg := j.NewPage(at.Module(module.Name, n+1), "module", module.Name+" in "+j.Name+" "+j.r.Version, module.Summary+".")
		header := j.header(pg)
		header.OnFiles = false
		if err := j.WritePage(out, pg, modulePageView{header, module.Name, module.Pages, cards}); err != nil {
			return err
		}
	}
	return nil
}
