package site

import (
	"cmp"
	"html/template"

	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/output"
	"github.com/annals-archive/annals/generator/internal/site/overview"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

const (
	// recentOnHome is how many releases the home page lists.
	recentOnHome = 15
	// mostCards is how many providers get a card each. More are a list with a filter.
	mostCards = 12
)

type homeView struct {
	Title     string
	Intro     template.HTML
	Many      bool
	Providers []providerCard
	Recent    []overview.ReleaseRow
	Pages     []frame.Link
	Feed      template.URL // empty where the site has none
}

type providerCard struct {
	*overview.Summary
	Href    template.URL
	Compare template.URL
	Latest  *overview.ReleaseRow
}

func (s *site) writeHome(out *output.Section, summaries []*overview.Summary) error {
	intro := s.own.At(address.Home)
	pg := &frame.Page{
		Address: address.Home, Template: "home",
		Description: cmp.Or(plaintext.Clip(intro.Text, 200), "What changed in each release of these providers, and whether it breaks you."),
	}
	view := homeView{Title: cmp.Or(intro.Title, s.Title), Intro: intro.HTML, Many: len(summaries) > mostCards}
	if s.BaseURL != "" {
		view.Feed = pg.To(address.Feed, "")
	}
	for _, summary := range summaries {
		card := providerCard{Summary: summary, Href: pg.To(summary.Name.Index(), ""), Compare: pg.To(summary.Name.Compare(), "")}
		if latest := summary.Latest(); latest != nil {
			row := overview.NewReleaseRow(pg, latest, latest.Version)
			card.Latest = &row
		}
		view.Providers = append(view.Providers, card)
	}
	for _, r := range overview.Recent(summaries, recentOnHome) {
		view.Recent = append(view.Recent, overview.NewReleaseRow(pg, r, string(r.Provider)+" "+r.Version))
	}
	for _, own := range s.own.Pages {
		if own.Standalone {
			view.Pages = append(view.Pages, frame.Link{Text: own.Title, Href: pg.To(own.Address, "")})
		}
	}
	return s.WritePage(out, pg, view)
}

// writePages writes the user's own pages.
func (s *site) writePages(out *output.Section, _ []*overview.Summary) error {
	for _, own := range s.own.Pages {
		if !own.Standalone {
			continue
		}
		pg := &frame.Page{Address: own.Address, Template: "page", Title: own.Title, Description: plaintext.Clip(own.Text, 200)}
		if err := s.WritePage(out, pg, own.Page); err != nil {
			return err
		}
	}
	return nil
}
