package site

import (
	"html/template"

	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/site/address"
)

// timelineAddress is where the history of one token is.
type timelineAddress struct{ address.Timeline }

// link leads to the history as a whole.
func (a timelineAddress) link(from *page) template.URL { return a.propertyLink(from, api.NoSide, "") }

func (a timelineAddress) versionLink(from *page, version string) template.URL {
	return from.to(a.Page, a.VersionAnchor(version))
}

func (a timelineAddress) propertyLink(from *page, side api.Side, path string) template.URL {
	return from.to(a.Page, a.Anchor(side, path))
}

// timelineAddresses gives the address of a timeline by its token. An address depends on the whole history, since a token
// may be a resource in one release and a function in another.
type timelineAddresses map[string]timelineAddress

func addressesOf(at address.Provider, h *history.History) timelineAddresses {
	addresses := timelineAddresses{}
	for _, t := range h.Timelines() {
		addresses[t.Token] = timelineAddress{at.Timeline(t.Token, t.Entity().Kind)}
	}
	return addresses
}

// add copies from all the address of each token.
func (a timelineAddresses) add(tokens []string, all timelineAddresses) {
	for _, token := range tokens {
		a[token] = all[token]
	}
}

// addRelated copies from all the address of a timeline, and of each that it points to.
func (a timelineAddresses) addRelated(t *history.Timeline, all timelineAddresses) {
	a[t.Token] = all[t.Token]
	a.add(t.Named, all)
	for _, former := range t.Predecessors {
		a[former.Token] = all[former.Token]
	}
	if t.Successor != nil {
		a[t.Successor.Token] = all[t.Successor.Token]
	}
}
