package apidiff

import (
	"slices"
	"sync"

	"github.com/annals-archive/annals/generator/internal/derive/prose"
	"github.com/annals-archive/annals/generator/internal/model/api"
)

// The Terraform bridge long matched docs to properties by name alone, so one text often stands on every property of
// that name in a resource. Which text won changed from release to release: in aws 4 both statuses in a
// codebuild.Project's logsConfig default to DISABLED, in aws 5 both to ENABLED, and neither default ever changed.

// namesakes finds the properties on one side of an entity that have the same name and docs. Few comparisons ask, so it
// looks when the first does.
type namesakes struct {
	pkg    *api.Package
	side   *api.Object
	inputs *api.Object // of a function, where side is its outputs
	notes  *objectNotes
	once   sync.Once
	shared map[documented]sharing
}

type documented struct{ name, docs string }

func newNamesakes(s Subject, side api.Side, notes *objectNotes) *namesakes {
	n := &namesakes{pkg: s.Package, side: s.Entity.Side(side), notes: notes}
	if side == api.Output && s.Entity.Kind == api.Function {
		n.inputs = s.Entity.Inputs
	}
	return n
}

func (n *namesakes) index() {
	n.shared = map[documented]sharing{}
	firstOwner := map[documented]*api.Object{}
	seen := map[string]bool{}
	for queue := []*api.Object{n.side}; len(queue) > 0; queue = queue[1:] {
		owner := queue[0]
		note := n.notes.on(owner)
		for _, key := range note.stating {
			if first := firstOwner[key]; first == nil {
				firstOwner[key] = owner
			} else {
				n.shared[key] = max(n.shared[key], sharingBetween(first, owner))
			}
		}
		for _, id := range note.refs {
			if nested := n.pkg.Objects[id]; nested != nil && !seen[id] {
				seen[id] = true
				queue = append(queue, nested)
			}
		}
	}
}

// objectNotes keeps what namesakes need of each object, since the releases of one walk have most of theirs in common.
type objectNotes struct{ known sync.Map }

type objectNote struct {
	stating []documented // the properties whose docs may state a fact
	refs    []string
}

func (notes *objectNotes) on(o *api.Object) *objectNote {
	if note, known := notes.known.Load(o); known {
		return note.(*objectNote)
	}
	note := &objectNote{refs: o.AppendRefs(nil)}
	for i := range o.Properties {
		if p := &o.Properties[i]; prose.MayState(p.Docs) {
			note.stating = append(note.stating, documented{p.Name, p.Docs})
		}
	}
	notes.known.Store(o, note)
	return note
}

// sharing says whether a property's docs also stand on another of its name.
type sharing int

const (
	unshared sharing = iota
	// sharedWithTwin is with a type that has the same properties, as where one block is offered in two places.
	sharedWithTwin
	sharedWithOther
)

// sharing is unshared for docs that state no fact.
func (s State) sharing() sharing {
	if !prose.MayState(s.Property.Docs) {
		return unshared
	}
	return s.sharingOfFact()
}

func (s State) sharingOfFact() sharing {
	if s.namesakes == nil || s.Package.Language.IsTerraform() { // whose reader drops a text that may be another's
		return unshared
	}
	// The fields of what a function finds get the docs of the filters that it takes.
	if inputs := s.namesakes.inputs; inputs != nil && s.OwnerID != "" {
		if p := inputs.Property(s.Property.Name); p != nil && p.Docs == s.Property.Docs {
			return sharedWithOther
		}
	}
	s.namesakes.once.Do(s.namesakes.index)
	return s.namesakes.shared[documented{s.Property.Name, s.Property.Docs}]
}

func sharingBetween(a, b *api.Object) sharing {
	if slices.EqualFunc(a.Properties, b.Properties, func(p, q api.Property) bool { return p.Name == q.Name }) {
		return sharedWithTwin
	}
	return sharedWithOther
}
