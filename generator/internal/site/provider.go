package site

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/address"
	"github.com/annals-archive/annals/generator/internal/api"
	"github.com/annals-archive/annals/generator/internal/compare"
	"github.com/annals-archive/annals/generator/internal/config"
	"github.com/annals-archive/annals/generator/internal/history"
	"github.com/annals-archive/annals/generator/internal/markup"
	"github.com/annals-archive/annals/generator/internal/output"
	"github.com/annals-archive/annals/generator/internal/parallel"
	"github.com/annals-archive/annals/generator/internal/search"
)

// provider renders everything under one provider's address.
type provider struct {
	*site
	config  config.Provider
	at      address.Provider
	history *history.History
	docs    markup.DocsCache
}

func (s *site) renderProvider(ctx context.Context, out *output.Section, c config.Provider) (*summary, error) {
	h := s.History(c)
	p := &provider{site: s, config: c, at: address.Provider(c.Name), history: h}
	key := fmt.Sprint(s.frameKey, c.FileDiffs, c.NPM, c.PyPI, h.Key())
	for _, page := range s.Content.Pages {
		if strings.HasPrefix(page.Address, p.at.Dir()) {
			key += fmt.Sprint(page.Address, page.Page)
		}
	}
	return output.Render(out, c.Name, key, func(out *output.Section) (*summary, error) { return p.render(ctx, out) })
}

func (p *provider) render(ctx context.Context, out *output.Section) (*summary, error) {
	if err := p.history.Load(ctx); err != nil {
		return nil, err
	}
	pages, err := p.timelinePages()
	if err != nil {
		return nil, err
	}
	// Releases go first: they are few and large, and the many small timelines then fill the gaps between them.
	var jobs []func() error
	for _, r := range p.history.Releases {
		jobs = append(jobs, func() error { return p.writeRelease(out, r) })
	}
	for _, page := range pages {
		jobs = append(jobs, func() error { return p.writeTimeline(out, page) })
	}
	if err := parallel.Each(ctx, jobs, func(job func() error) error { return job() }); err != nil {
		return nil, err
	}
	summary := p.summarise()
	var subjects []*compare.Subject
	var entries []*search.Entry
	for _, page := range pages {
		subjects, entries = append(subjects, page.subjects...), append(entries, page.entries...)
	}
	return summary, parallel.Each(ctx, []func() error{
		func() (err error) {
			summary.Catalogue, err = p.writeCatalogue(out, entries)
			return err
		},
		func() error { return p.writeCompare(out, subjects) },
		func() error { return p.writeOverview(out, summary, pages) },
		func() error { return p.writeLinkTargets(out, summary) },
	}, func(job func() error) error { return job() })
}

// timelineAddress returns the address of an entity's timeline.
func (p *provider) timelineAddress(token string, kind api.EntityKind) string {
	_, module, name := api.SplitToken(token)
	switch kind {
	case api.Provider:
		return p.at.Settings()
	case api.Function:
		return p.at.Function(module, name)
	}
	return p.at.Resource(module, name)
}

// timelineOf returns the address of the timeline of a token that some release has.
func (p *provider) timelineOf(token string) string {
	return p.timelineAddress(token, p.history.Timeline(token).Entity().Kind)
}

// timelinePages groups the timelines by address, the one that lived last first.
func (p *provider) timelinePages() ([]*timelinePage, error) {
	var pages []*timelinePage
	byAddress := map[string]*timelinePage{}
	for _, t := range p.history.Timelines() {
		name := p.timelineOf(t.Token)
		page := byAddress[name]
		if page == nil {
			page = &timelinePage{address: name}
			byAddress[name] = page
			pages = append(pages, page)
		} else if rival := page.timelines[0]; !mayShare(rival, t) {
			return nil, fmt.Errorf("%q and %q would both have the address %s; archive the versions that have each as providers of their own",
				rival.Token, t.Token, name)
		}
		page.timelines = append(page.timelines, t)
	}
	for _, page := range pages {
		slices.SortStableFunc(page.timelines, func(a, b *history.Timeline) int {
			return cmp.Or(p.recency(b)-p.recency(a), len(labels(a.Entity()))-len(labels(b.Entity()))) // the generated one leads
		})
	}
	return pages, nil
}

// mayShare reports whether two timelines with one address may be one page: their tokens differ only by case, or they
// are the provider under two names. So may a hand-written class that bears another package's prefix, or awsx could not
// be archived: it has both aws:lb:ApplicationLoadBalancer and awsx:lb:ApplicationLoadBalancer.
func mayShare(a, b *history.Timeline) bool {
	_, restA, _ := strings.Cut(a.Token, ":")
	_, restB, _ := strings.Cut(b.Token, ":")
	return strings.EqualFold(a.Token, b.Token) || a.Entity().Kind == api.Provider ||
		strings.EqualFold(restA, restB) && (a.Entity().HandWritten || b.Entity().HandWritten)
}

func (p *provider) recency(t *history.Timeline) int {
	if t.Live() {
		return len(p.history.Releases)
	}
	return t.Current.Index
}

// page returns one of the provider's pages, with the provider as its first crumb.
func (p *provider) page(name, template, title, description string) *page {
	pg := &page{Address: name, Template: template, Title: title, Description: description, Provider: p.at}
	pg.Crumbs = []link{{p.config.Name, pg.to(p.at.Index(), "")}}
	return pg
}

func (p *provider) release(r *history.Release) address.Release { return p.at.Release(r.Version) }
