package site

import "github.com/annals-archive/annals/generator/internal/site/address"

// providerFrame is what every page of one provider holds.
type providerFrame struct {
	siteFrame
	name string
	at   address.Provider
}

// page returns one of the provider's pages, with the provider as its first crumb.
func (p *providerFrame) page(name, template, title, description string) *page {
	pg := &page{Address: name, Template: template, Title: title, Description: description, Provider: p.at}
	pg.Crumbs = []link{{p.name, pg.to(p.at.Index(), "")}}
	return pg
}

// releaseLink returns a link to the page of a version; no link for an empty version.
func (p *providerFrame) releaseLink(from *page, version string) link {
	if version == "" {
		return link{}
	}
	return link{version, from.to(p.at.Release(version).Index(), "")}
}
