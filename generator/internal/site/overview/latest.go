package overview

import (
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/output"
)

// writeLatest writes the page that leads to the latest release, or to the provider's own page if there is none.
func (p *Pages) writeLatest(out *output.Section, s *Summary) error {
	target := p.At.Index()
	if latest := s.Latest(); latest != nil {
		target = latest.Address().Index()
	}
	pg := p.NewPage(p.At.Latest(), "latest", "Latest release of "+p.Name, "Leads to the latest release.")
	pg.Redirect = pg.To(target, "")
	return p.WritePage(out, pg, frame.Link{Text: p.Name + " " + s.latestLabel(), Href: pg.Redirect})
}
