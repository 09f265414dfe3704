package check

import (
	"cmp"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/releases"
	"github.com/annals-archive/annals/generator/internal/site/address"
)

// archiveLinks makes the URLs of one upgrade's pages in an archive. They are empty where no site is known.
type archiveLinks struct {
	site     string
	provider address.Provider
	from, to string
}

// links takes a provider's name on the site from the configuration, or else takes it to be that of the Pulumi package.
func (c *checker) links(pair *releases.Pair) archiveLinks {
	links := archiveLinks{site: c.opts.Site, provider: address.Provider(pair.New.API.Name), from: pair.Old.Version, to: pair.New.Version}
	if archived := c.releases.ArchiveOf(pair.New.Release); archived != nil {
		links.site, links.provider = cmp.Or(links.site, archived.SiteURL), address.Provider(archived.Name)
	}
	if links.provider == "" {
		links.site = ""
	}
	return links
}

func (l archiveLinks) url(page, anchor string) string {
	if l.site == "" {
		return ""
	}
	return l.site + address.Link(address.Home, page, anchor)
}

func (l archiveLinks) comparison() string {
	return l.url(l.provider.Compare(), address.RangeAnchor(l.from, l.to))
}

// history returns the URL of the changed thing's timeline.
func (l archiveLinks) history(change record.Change) string {
	at := l.provider.Timeline(change.Token, change.Entity)
	return l.url(at.Page, at.Anchor(change.Side, change.Path))
}
