package frame

import "github.com/annals-archive/annals/generator/internal/site/address"

// Provider is what every page of one provider holds.
type Provider struct {
	Site
	Name string
	At   address.Provider
}

// NewPage returns one of the provider's pages, with the provider as its first crumb.
func (p *Provider) NewPage(name, template, title, description string) *Page {
	pg := &Page{Address: name, Template: template, Title: title, Description: description, Provider: p.At}
	pg.Crumbs = []Link{{p.Name, pg.To(p.At.Index(), "")}}
	return pg
}

// ReleaseLink returns a link to the page of a version; no link for an empty version.
func (p *Provider) ReleaseLink(from *Page, version string) Link {
	if version == "" {
		return Link{}
	}
	return Link{version, from.To(p.At.Release(version).Index(), "")}
}
