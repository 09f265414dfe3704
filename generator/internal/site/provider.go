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

// providerInput is all that the files under one provider's address are rendered from.
type providerInput struct {
	providerFrame
	pkg       string                 // as configured; empty for a folder
	fileDiffs int                    // see config.Provider
	texts     map[string]markup.Page // the user's own, by address
	outline   *history.Outline       // a build with nothing new loads none of it
}

func (s *site) renderProvider(ctx context.Context, out *output.Section, c config.Provider, outline *history.Outline) (*summary, error) {
	in := &providerInput{
		providerFrame: providerFrame{s.siteFrame, c.Name, address.Provider(c.Name)},
		pkg:           c.Package.Name, fileDiffs: c.FileDiffs, texts: map[string]markup.Page{}, outline: outline,
	}
	for _, page := range s.own.Pages {
		if strings.HasPrefix(page.Address, in.at.Dir()) {
			in.texts[page.Address] = page.Page
		}
	}
	return output.Render(out, c.Name, in, func(in *providerInput, out *output.Section) (*summary, error) { return in.render(ctx, out) })
}

func (in *providerInput) render(ctx context.Context, out *output.Section) (*summary, error) {
	h, err := in.outline.Load(ctx)
	if err != nil {
		return nil, err
	}
	h.SweepCache()
	addresses := addressesOf(in.at, h)
	releases := releasePages{providerFrame: in.providerFrame, History: h, Addresses: addresses, Texts: in.texts, FileDiffs: in.fileDiffs}
	if err := parallel.Each(ctx, h.Releases, func(r *history.Release) error { return releases.writeRelease(out, r) }); err != nil {
		return nil, err
	}
	listing, err := writeEntities(ctx, out, in.providerFrame, h)
	if err != nil {
		return nil, err
	}
	own := provider{providerFrame: in.providerFrame, History: h, Addresses: addresses, Package: in.pkg, Intro: in.texts[in.at.Index()].HTML}
	return own.writeAll(ctx, out, listing)
}
