package release

import (
	"html/template"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/markup"
	"github.com/annals-archive/annals/generator/internal/site/parts"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// cardsView is a release by resource.
type cardsView struct {
	Provider *cardView // nil if it would be empty
	Guide    []parts.NoteRow
	Silent   folding[silentLine]
	// Open are the first cards with something open, and Folded the others.
	Open, Folded []*cardView
	// ByModule takes the place of Folded where those would not fit the page.
	ByModule []*moduleView
	Quiet    []*moduleView
	Clipped  bool
}

// folding is a list of which a page shows the start.
type folding[T any] struct{ Shown, More []T }

func fold[T any](items []T, limit int) folding[T] {
	n := phrase.Shown(len(items), limit)
	return folding[T]{items[:n], items[n:]}
}

// cardView is the view of the "card" template.
type cardView struct {
	ID, Token, Module string
	Formerly          string // the tokens that it was renamed from, with spaces between
	Sort              string // what it is about, where that is not one entity: "general", "service" or "shared"
	Name              string
	Labels            []string
	Tone              record.Severity
	Summary           string // what it holds, for when it is folded
	Unfolded          bool
	Self              template.URL
	Body              template.HTML

	counts phrase.Counts
}

// bodyView is the view of the "card-body" template.
type bodyView struct {
	Timeline template.URL
	folding[parts.Item]
	Lesser               []parts.Item
	MoreText, LesserText string
}

// silentLine leads to one change that no compiler finds.
type silentLine struct {
	frame.Link
	Sentence template.HTML
}

func (m *cardMaker) cards(a *phrase.Arrangement) (view cardsView, err error) {
	layout, ids := phrase.PageLayout, m.claimCards(a)
	if len(a.Provider.Open)+len(a.Provider.Lesser) > 0 {
		if view.Provider, err = m.card(a.Provider, ids[a.Provider], layout.General); err != nil {
			return view, err
		}
		view.Provider.Sort, view.Provider.Unfolded = "general", len(a.Provider.Open) > 0
	}
	for _, note := range a.Guide {
		view.Guide = append(view.Guide, m.note(note))
	}
	all := make([]*cardView, len(a.Cards)+len(a.Quiet))
	for i, card := range slices.Concat(a.Cards, a.Quiet) {
		if all[i], err = m.card(card, ids[card], layout.ItemsShown(card, max(len(a.Cards), 1))); err != nil {
			return view, err
		}
	}
	cards := fold(all[:len(a.Cards)], layout.Cards)
	for _, card := range cards.Shown {
		card.Unfolded = true
	}
	view.Open, view.Folded, view.Quiet = cards.Shown, cards.More, byModule(all[len(a.Cards):])
	for _, module := range view.Quiet {
		module.Unfolded = len(a.Quiet) <= layout.Quiet
	}
	view.Silent, view.Clipped = fold(m.silent, layout.Silent), m.clipped
	return view, nil
}

// claimCards gives each card its entity's anchor; but that of a quiet one goes to a graver row that it shares with many.
func (m *cardMaker) claimCards(a *phrase.Arrangement) map[*phrase.Card]string {
	ids, inShared := map[*phrase.Card]string{}, map[string]bool{}
	for _, card := range a.Cards {
		for _, item := range card.Open {
			if item.Row != nil && len(item.Row.OtherEntities) > 0 {
				inShared[item.Row.Token] = true
				for _, other := range item.Row.OtherEntities {
					inShared[other.Token] = true
				}
			}
		}
	}
	for _, card := range slices.Concat([]*phrase.Card{a.Provider}, a.Cards, a.Quiet) {
		if card.Token != "" && (len(card.Open) > 0 || !inShared[card.Token]) {
			ids[card] = m.taken.Claim(address.ChangeAnchor(card.Token, "", ""))
		} else if card.Service != "" {
			ids[card] = m.taken.Claim(address.ChangeAnchor("service", "", card.Service))
		}
	}
	return ids
}

// card returns the view of a card that shows so many of its open items.
func (m *cardMaker) card(card *phrase.Card, id string, items int) (view *cardView, err error) {
	view = &cardView{ID: id, Token: card.Token, Self: m.pg.To(m.pg.Address, id), Name: plaintext.Printable(card.Name), counts: phrase.CountItems(card.Open)}
	body := bodyView{folding: fold(m.items(card.Open), items), Lesser: m.items(card.Lesser), LesserText: phrase.LesserText(card.Lesser)}
	body.MoreText = phrase.CountItems(card.Open[len(body.Shown):]).Text()
	if view.Summary = view.counts.Text(); len(card.Open) == 0 {
		view.Summary, view.counts = body.LesserText, phrase.CountItems(card.Lesser)
	} else {
		view.Tone = view.counts.Tallies()[0].Tone
	}
	switch {
	case card.Token != "":
		e := m.r.Entity(card.Token)
		view.Module, view.Labels, view.Formerly = parts.ModuleOf(e), parts.Labels(e), strings.Join(m.formerly[card.Token], " ")
		body.Timeline = m.addresses[card.Token].VersionLink(m.pg, m.r.Version)
	case card.Service != "":
		view.Sort, view.Module, view.Labels = "service", view.Name, []string{phrase.PageTitles.Service}
	default:
		view.Sort = "shared"
	}
	view.Body, err = frame.Fragment("release", "card-body", body)
	return view, err
}

func (m *cardMaker) items(items []phrase.Item) []parts.Item {
	return parts.Items(items, func(row *phrase.Row) parts.ChangeRow {
		view := m.row(row)
		if view.Topic.ID == phrase.Silent {
			m.silent = append(m.silent, silentLine{frame.Link{Text: silentName(row), Href: view.Self}, markup.Sentence(row.Sentence())})
		}
		return view
	}, m.note)
}

func silentName(row *phrase.Row) string {
	if len(row.OtherEntities) > 0 {
		return plaintext.Printable(row.LocalPath()) + " on " + row.Reach()
	}
	return plaintext.Printable(strings.TrimSuffix(row.Name()+"."+row.LocalPath(), "."))
}
