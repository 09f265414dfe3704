package site

import (
	"context"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/parallel"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/markup"
	"github.com/annals-archive/annals/generator/internal/site/output"
)

// providerFrame is what every page of one provider holds.
type providerFrame struct {
	siteFrame
	name string
	at   address.Provider
}

// providerInput is all that the files under one provider's address are rendered from.
type providerInput struct {
	providerFrame
	pkg       string                 // as configured; empty for a folder
	fileDiffs int                    // see config.Provider
	texts     map[string]markup.Page // the user's own, by address
	history   *history.History       // not yet loaded, so that a build with nothing new reads none of it
}

// provider is the work on one providerInput.
type provider struct {
	*providerInput
	addresses timelineAddresses // of every token
}

func (s *site) renderProvider(ctx context.Context, out *output.Section, c config.Provider, h *history.History) (*summary, error) {
	in := &providerInput{
		providerFrame: providerFrame{s.siteFrame, c.Name, address.Provider(c.Name)},
		pkg:           c.Package.Name, fileDiffs: c.FileDiffs, texts: map[string]markup.Page{}, history: h,
	}
	for _, page := range s.own.Pages {
		if strings.HasPrefix(page.Address, in.at.Dir()) {
			in.texts[page.Address] = page.Page
		}
	}
	return output.Render(out, c.Name, in, func(in *providerInput, out *output.Section) (*summary, error) { return in.render(ctx, out) })
}

func (in *providerInput) render(ctx context.Context, out *output.Section) (*summary, error) {
	if err := in.history.Load(ctx); err != nil {
		return nil, err
	}
	in.history.SweepCache()
	p := &provider{providerInput: in, addresses: addressesOf(in.at, in.history)}
	if err := parallel.Each(ctx, p.history.Releases, func(r *history.Release) error { return p.writeRelease(out, r) }); err != nil {
		return nil, err
	}
	summary := p.summarise()
	var err error
	if summary.Search, err = p.writeEntities(ctx, out); err != nil {
		return nil, err
	}
	pages, exportPages := timelinePages(p.history, p.addresses)
	err = together(ctx,
		func() error { return p.writeOverview(out, summary, pages, len(exportPages) > 0) },
		func() error { return p.writeLatest(out, summary) },
		func() error { return p.writeBadge(out, summary) },
		func() error { return writeJSON(out, p.at.Releases(), p.releaseList(summary)) },
	)
	return summary, err
}

func together(ctx context.Context, jobs ...func() error) error {
	return parallel.Each(ctx, jobs, func(job func() error) error { return job() })
}

// page returns one of the provider's pages, with the provider as its first crumb.
func (p *providerFrame) page(name, template, title, description string) *page {
	pg := &page{Address: name, Template: template, Title: title, Description: description, Provider: p.at}
	pg.Crumbs = []link{{p.name, pg.to(p.at.Index(), "")}}
	return pg
}

func (p *providerFrame) release(r *history.Release) address.Release { return p.at.Release(r.Version) }

// releaseLink returns a link to the page of a version; no link for an empty version.
func (p *providerFrame) releaseLink(from *page, version string) link {
	if version == "" {
		return link{}
	}
	return link{version, from.to(p.at.Release(version).Index(), "")}
}
