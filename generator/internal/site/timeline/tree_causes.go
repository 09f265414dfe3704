package timeline

import (
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/parts"
)

// causes holds the anchors of a timeline's changes on their releases' pages. One release can change tens of thousands
// of an entity's properties, so each cannot search the list.
type causes map[causeKey]string

// causeKey has neither side nor path for the entity itself, and no kind for a change of any.
type causeKey struct {
	version string
	side    api.Side
	path    string
	kind    record.Kind
}

func newCauses(events []history.Event) causes {
	anchors := causes{}
	for _, event := range events {
		version := event.Release.Version
		anchors[causeKey{version: version}] = address.ChangeAnchor(event.ListedAs(), "", "")
		listed := parts.NewChangeAnchors(event.Changes)
		for _, c := range event.Changes {
			for _, path := range append([]string{c.Path}, c.AlsoAt...) {
				for _, kind := range []record.Kind{c.Kind, ""} {
					if key := (causeKey{version, c.Side, path, kind}); path != "" && anchors[key] == "" {
						anchors[key] = listed.Of(&c, c.Side)
					}
				}
			}
		}
	}
	return anchors
}

// nearest returns the anchor of a release's change that is nearest to a property: its own, a parent's, or its entity's.
// Of several there, it takes that of the given kind.
func (c causes) nearest(version string, p *history.Property, kind record.Kind) string {
	for end := len(p.Path); end > 0; end = strings.LastIndexByte(p.Path[:end], '.') {
		for _, kind := range []record.Kind{kind, ""} {
			if anchor, ok := c[causeKey{version, p.Side, p.Path[:end], kind}]; ok {
				return anchor
			}
		}
	}
	return c[causeKey{version: version}]
}
