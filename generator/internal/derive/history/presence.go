package history

import (
	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/model/api"
)

// presence tells whether a release has an entity or a property. It is unknown where that part was not read.
type presence func(*Release) api.Tristate

// presence returns that of the entity.
func (t *Timeline) presence() presence {
	return func(r *Release) api.Tristate {
		switch pkg := r.Headings; {
		case pkg.Entities[t.Token] != nil:
			return api.Yes
		case pkg.MayHide(t.Entity()):
			return api.Unknown
		}
		return api.No
	}
}

// presenceOf returns that of a path, given its nodes on either side.
func (t follower) presenceOf(nodes []*apidiff.Node) presence {
	return func(r *Release) api.Tristate {
		run, fact := t.run(r), api.No
		for _, node := range nodes {
			if node.State(run).Property != nil {
				return api.Yes
			}
			if !t.loaded.lacks(node, run) {
				fact = api.Unknown
			}
		}
		return fact
	}
}

// appearsIn reports whether a release has the thing, and the nearest of its bases that can tell does not.
func (p presence) appearsIn(r *Release) bool {
	before := api.Unknown
	for base := r.Base; base != nil && before == api.Unknown; base = base.Base {
		before = p(base)
	}
	return before != api.Yes && p(r) == api.Yes
}

// returnsIn reports whether the thing appears in a release that descends from one which had it.
func (p presence) returnsIn(r *Release) bool {
	return p.appearsIn(r) && r.descendsFrom(func(base *Release) bool { return p(base) == api.Yes })
}
