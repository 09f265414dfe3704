package parts

import (
	"html/template"

	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/frame"
)

// Address is where the history of one token is.
type Address struct{ address.Timeline }

// Link leads to the history as a whole.
func (a Address) Link(from *frame.Page) template.URL { return a.PropertyLink(from, api.NoSide, "") }

// VersionLink leads to what one release did.
func (a Address) VersionLink(from *frame.Page, version string) template.URL {
	return from.To(a.Page, a.VersionAnchor(version))
}

// PropertyLink leads to the row of a property.
func (a Address) PropertyLink(from *frame.Page, side api.Side, path string) template.URL {
	return from.To(a.Page, a.Anchor(side, path))
}

// Addresses gives the address of a timeline by its token. An address depends on the whole history, since a token
// may be a resource in one release and a function in another.
type Addresses map[string]Address

// AddressesOf returns the address of every timeline of a history.
func AddressesOf(at address.Provider, h *history.History) Addresses {
	addresses := Addresses{}
	for _, t := range h.Timelines() {
		addresses[t.Token] = Address{at.Timeline(t.Token, t.Entity().Kind)}
	}
	return addresses
}

// Add copies from all the address of each token.
func (a Addresses) Add(tokens []string, all Addresses) {
	for _, token := range tokens {
		a[token] = all[token]
	}
}

// AddRelated copies from all the address of a timeline, and of each that it points to.
func (a Addresses) AddRelated(t *history.Timeline, all Addresses) {
	a[t.Token] = all[t.Token]
	a.Add(t.Named, all)
	for _, former := range t.Predecessors {
		a[former.Token] = all[former.Token]
	}
	if t.Successor != nil {
		a[t.Successor.Token] = all[t.Successor.Token]
	}
}
