package history

import (
	"slices"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// Tree is every property or member that an entity ever had.
type Tree struct {
	// Nodes are those of apidiff.Walk over the timeline's runs, members and inputs first.
	Nodes []*apidiff.Node
	// Properties has one entry for each side and path of Nodes, in their order.
	Properties []*Property
}

// Property is the life of one path on one side.
type Property struct {
	*apidiff.Node
	// Now is the property in the timeline's Current release; nil if that lacks it.
	Now *api.Property

	twins    []*apidiff.Node // the other branches of a union that have the same path
	timeline *LoadedTimeline
}

// newTree lines up the entity's properties across its life.
func (t *LoadedTimeline) newTree() *Tree {
	tree := &Tree{}
	for _, side := range api.AllSides {
		nodes := apidiff.Walk(t.Subjects, side)
		byPath := make(map[string]*Property, len(nodes))
		for _, node := range nodes {
			p := byPath[node.Path]
			if p == nil {
				p = &Property{Node: node, timeline: t}
				byPath[node.Path] = p
				tree.Properties = append(tree.Properties, p)
			} else {
				p.twins = append(p.twins, node)
			}
			p.Now = p.in(t.current)
		}
		tree.Nodes = append(tree.Nodes, nodes...)
	}
	return tree
}

// in returns the property as it is in one run, or nil.
func (p *Property) in(run int) *api.Property { return p.state(run).Property }

func (p *Property) state(run int) apidiff.State {
	found := p.State(run)
	for _, twin := range p.twins {
		if found.Property == nil {
			found = twin.State(run)
		}
	}
	return found
}

// Deprecation returns that of a current property, or the one that a former property last had; nil if there is none.
func (p *Property) Deprecation() *record.Deprecation {
	t := p.timeline
	if p.Now != nil {
		return p.state(t.current).Deprecation()
	}
	for _, turn := range t.turns {
		if p.in(turn.baseRun) != nil {
			return p.state(turn.baseRun).Deprecation()
		}
	}
	return p.Latest().Deprecation()
}

// ListedUnder returns another property of the same nested type, under which the tree lists that type's properties; or nil.
// whole is false where the two are unions that have only some of their types in common.
func (p *Property) ListedUnder() (other *apidiff.Node, whole bool) {
	if p.SameAs == nil {
		return nil, false
	}
	theirs := p.SameAs.State(p.timeline.current).Property
	if theirs == nil {
		return nil, false
	}
	own, listed := p.Now.Type.AppendRefs(nil), theirs.Type.AppendRefs(nil)
	common := slices.DeleteFunc(slices.Clone(own), func(id string) bool { return !slices.Contains(listed, id) })
	if len(common) == 0 {
		return nil, false
	}
	return p.SameAs, len(common) == len(own) && len(common) == len(listed)
}

// Start is the release from which something has been true.
type Start struct {
	Release *Point
	// OrEarlier says that nothing is known of the time before: the archive starts there, or could not be read.
	OrEarlier bool
}

// Since returns the release from which a current property has been there without a break.
func (p *Property) Since() Start {
	return p.start(func(apidiff.State) api.Tristate { return api.Yes })
}

// DeprecatedSince returns the release from which a current, deprecated property has been so.
func (p *Property) DeprecatedSince() Start {
	if p.Now.Deprecated == api.Yes {
		return p.start(func(was apidiff.State) api.Tristate { return was.Property.Deprecated })
	}
	return p.start(func(was apidiff.State) api.Tristate { return api.Stated(was.Deprecation() != nil) })
}

// IsAsOldAsTheArchive reports whether the earliest release had the property, and returns that release's version.
func (p *Property) IsAsOldAsTheArchive() (string, bool) {
	return p.timeline.Runs[0].Version, p.in(0) != nil
}

// HasHad returns the release from which a current property has passed a test.
func (p *Property) HasHad(test func(*api.Property) api.Tristate) Start {
	return p.start(func(was apidiff.State) api.Tristate { return test(was.Property) })
}

// start goes back from Current to the first release whose base lacks the property, or does not pass the test.
func (p *Property) start(test func(apidiff.State) api.Tristate) Start {
	t := p.timeline
	for _, turn := range t.turns {
		was := p.state(turn.baseRun)
		if was.Property == nil {
			return Start{turn.release, !t.lacks(p.Node, turn.baseRun)}
		}
		if held := test(was); held != api.Yes {
			return Start{turn.release, held == api.Unknown}
		}
	}
	return Start{t.earliest, true}
}

// End tells how a former property went: the last version to have it on the way to Current, and the release that is
// known to have removed it, if any. For one that only a backport or a prerelease had, it gives the highest of those.
func (p *Property) End() (lastSeen string, removedBy *Point) {
	t := p.timeline
	for _, turn := range t.turns {
		if p.in(turn.baseRun) != nil {
			if t.lacks(p.Node, turn.run) {
				removedBy = turn.release
			}
			return turn.release.From.Version, removedBy
		}
	}
	run := len(t.Runs) - 1
	for p.in(run) == nil {
		run--
	}
	return t.ends[run], nil
}

// lacks reports whether a property is known not to exist in a run, rather than merely not seen.
func (t *LoadedTimeline) lacks(node *apidiff.Node, run int) bool {
	switch state := node.State(run); {
	case state.Owner != nil:
		return state.Property == nil
	case node.Parent == nil:
		return t.Subjects[run].Entity == nil && !t.Subjects[run].Package.MayHide(t.Entity)
	case node.Parent.State(run).Property == nil:
		return t.lacks(node.Parent, run)
	}
	return !opaque(node.Parent.State(run).Property.Type)
}

func opaque(t api.Type) bool {
	return t.Kind == api.Unstated || t.Kind == api.Nested && t.Ref == "" || slices.ContainsFunc(t.Of, opaque)
}
