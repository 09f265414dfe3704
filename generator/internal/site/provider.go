package site

import (
	"context"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/parallel"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/frame"
	"github.com/annals-archive/annals/generator/internal/site/markup"
	"github.com/annals-archive/annals/generator/internal/site/output"
	"github.com/annals-archive/annals/generator/internal/site/overview"
	"github.com/annals-archive/annals/generator/internal/site/parts"
	"github.com/annals-archive/annals/generator/internal/site/release"
	"github.com/annals-archive/annals/generator/internal/site/timeline"
)

// providerInput is all that the files under one provider's address are rendered from.
type providerInput struct {
	frame.Provider
	pkg       string                 // as configured; empty for a folder
	fileDiffs int                    // see config.Provider
	texts     map[string]markup.Page // the user's own, by address
	outline   *history.Outline       // a build with nothing new loads none of it
}

func (s *site) renderProvider(ctx context.Context, out *output.Section, c config.Provider, outline *history.Outline) (*overview.Summary, error) {
	in := &providerInput{
		Provider: frame.Provider{Site: s.Site, Name: c.Name, At: address.Provider(c.Name)},
		pkg:      c.Package.Name, fileDiffs: c.FileDiffs, texts: map[string]markup.Page{}, outline: outline,
	}
	for _, page := range s.own.Pages {
		if strings.HasPrefix(page.Address, in.At.Dir()) {
			in.texts[page.Address] = page.Page
		}
	}
	return output.Render(out, c.Name, in, func(in *providerInput, out *output.Section) (*overview.Summary, error) { return in.render(ctx, out) })
}

func (in *providerInput) render(ctx context.Context, out *output.Section) (*overview.Summary, error) {
	h, err := in.outline.Load(ctx)
	if err != nil {
		return nil, err
	}
	h.SweepCache()
	addresses := parts.AddressesOf(in.At, h)
	releases := release.Pages{Provider: in.Provider, History: h, Addresses: addresses, Texts: in.texts, FileDiffs: in.fileDiffs}
	// One major release can take as long as all the others, and started last, it would leave the other cores idle.
	largestFirst := slices.SortedStableFunc(slices.Values(h.Releases), func(a, b *history.Release) int { return b.Counts.API() - a.Counts.API() })
	if err := parallel.Each(ctx, largestFirst, func(r *history.Release) error { return releases.Write(out, r) }); err != nil {
		return nil, err
	}
	listing, err := timeline.Write(ctx, out, in.Provider, h)
	if err != nil {
		return nil, err
	}
	own := overview.Pages{Provider: in.Provider, History: h, Addresses: addresses, Package: in.pkg, Intro: in.texts[in.At.Index()].HTML}
	return own.Write(ctx, out, listing)
}
