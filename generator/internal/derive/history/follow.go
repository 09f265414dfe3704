package history

import (
	"slices"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/derive/naming"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// Follow returns the life of the entity, or of the property or member at a path and what is inside it. The path may be
// in either spelling. Unlike a release's changes, the events include a property's coming and going with its parent.
// It returns nil if no release has the path.
func (t *Timeline) Follow(path string) (*record.History, error) {
	loaded, err := t.Excerpt().read()
	if err != nil {
		return nil, err
	}
	return follower{t, loaded}.follow(path), nil
}

// follower is a timeline whose states and changes have been read.
type follower struct {
	*Timeline
	loaded *LoadedTimeline
}

func (t follower) follow(path string) *record.History {
	life := &record.History{Format: 1, Token: t.Token, Entity: t.Entity().Kind, Latest: t.history.Latest.Version}
	events, has := t.loaded.Events, t.presence()
	if path == "" {
		life.Deprecation, life.Successor, life.Predecessors = t.Deprecation, t.Successor, t.Predecessors
		life.NameLivesOn = t.NameLivesOn()
	} else {
		nodes := t.nodesAt(path)
		if len(nodes) == 0 {
			return nil
		}
		life.Path, life.Deprecation = nodes[0].Path, t.deprecationOf(nodes)
		events, has = t.eventsAt(nodes), t.presenceOf(nodes)
	}
	life.TerraformName, life.Notes = t.TerraformName, t.notesOn(life.Path)
	now := has(t.history.Latest)
	life.Present, life.Unread = now == api.Yes, now == api.Unknown
	for _, e := range events {
		r := t.history.Releases[slices.IndexFunc(t.history.Releases, func(r *Release) bool { return r.point == e.Release })]
		event := record.Event{Version: r.Version, Skipped: r.Skipped, With: e.With, Changes: append([]record.Change{}, e.Changes...)}
		if r.Base != nil {
			event.From, event.Returned = &r.Base.Version, has.returnsIn(r)
		}
		if !r.Date.IsZero() {
			event.Date = &r.Date
		}
		life.Events = append(life.Events, event)
	}
	return life
}

// nodesAt returns the nodes of a path on every side. Two members of an enum may differ in spelling alone, so the
// path as it was typed comes first.
func (t follower) nodesAt(path string) []*apidiff.Node {
	var nodes []*apidiff.Node
	for _, side := range api.AllSides {
		nodes = append(nodes, apidiff.Find(t.loaded.Subjects, side, path)...)
	}
	if t.Entity().Kind != api.Export {
		return nodes
	}
	return naming.Prefer(nodes, func(node *apidiff.Node) bool { return node.Path == path })
}

// deprecationOf returns that of a path in the Current release.
func (t follower) deprecationOf(nodes []*apidiff.Node) *record.Deprecation {
	for _, node := range nodes {
		if state := node.State(t.run(t.Current)); state.Property != nil {
			return state.Deprecation()
		}
	}
	return nil
}

func (t follower) eventsAt(nodes []*apidiff.Node) []Event {
	var events []Event
	has := t.presenceOf(nodes)
	for _, r := range t.history.Releases {
		if changes := t.changesAt(r, nodes); len(changes) > 0 || has.appearsIn(r) {
			events = append(events, Event{Release: r.point, Changes: changes})
		}
	}
	return events
}

func (t follower) changesAt(r *Release, nodes []*apidiff.Node) []record.Change {
	if r.Base == nil {
		return nil
	}
	from, to := t.run(r.Base), t.run(r)
	if from == to {
		return nil
	}
	var listed, changes []record.Change
	if i := slices.Index(t.events, r); i >= 0 {
		listed = t.loaded.Events[i].Changes
	}
	for _, node := range nodes {
		// Sorted keeps the first of two equal changes. The release's own are fuller: they have other paths, and follow renames.
		for _, c := range listed {
			if c.Token == t.Token && c.Side == node.Side && (record.Change{Path: c.Path}).Inside(node.Path) {
				changes = append(changes, c)
			}
		}
		changes = append(changes, apidiff.Within(t.loaded.Subjects[from], t.loaded.Subjects[to], node.Side, node.Path)...)
		if c, found := t.withParent(node, nodes, from, to); found {
			changes = append(changes, c)
		}
	}
	return apidiff.Sorted(changes)
}

// withParent returns the change of a property that came or went with what holds it. nodes are all those of its path.
func (t follower) withParent(node *apidiff.Node, nodes []*apidiff.Node, from, to int) (record.Change, bool) {
	if len(node.Changes(from, to)) > 0 {
		return record.Change{}, false
	}
	lacked := func(run int) bool {
		return t.loaded.lacks(node, run) && !slices.ContainsFunc(nodes, func(n *apidiff.Node) bool {
			return n.Side == node.Side && n.Path == node.Path && n.State(run).Property != nil
		})
	}
	e := t.Entity()
	c := record.Change{
		Token: t.Token, Entity: e.Kind, Form: e.Form, Side: node.Side, Path: node.Path, Origin: record.Origin{LocalPath: node.LocalPath()},
	}
	switch was, is := node.State(from), node.State(to); {
	case is.Property != nil && lacked(from):
		c.Kind, c.Severity, c.After = record.Added, record.Addition, typeOf(node.Side, is.Property)
	case was.Property != nil && lacked(to):
		c.Kind, c.Severity, c.Before = record.Removed, record.Breaking, typeOf(node.Side, was.Property)
		if deprecation := was.Deprecation(); deprecation != nil {
			c.Advice = deprecation.Message
		}
	}
	return c, c.Kind != ""
}

// typeOf returns a property's type; a member of an enum has none.
func typeOf(side api.Side, p *api.Property) string {
	if side == api.NoSide {
		return ""
	}
	return p.Type.String()
}
