package apidiff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/prose"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// replaceEntities says what takes the place of each removed or deprecated entity.
func replaceEntities(changes []record.Change, old *api.Package, successors *Successors) {
	guesses := guessEntities(changes)
	for i := range changes {
		c := &changes[i]
		if c.Path != "" || c.Kind != record.Removed && c.Kind != record.Deprecated {
			continue
		}
		e := cmp.Or(successors.pkg.Entities[c.Token], old.Entities[c.Token])
		successor, source := successors.Of(e)
		if successor == nil && guesses[c.Token] != "" {
			successor, source = successors.pkg.Entities[guesses[c.Token]], record.FromGuess
			if slices.Contains(successor.Aliases, c.Token) {
				source = record.FromAlias
			}
		}
		if successor != nil {
			c.Replacement, c.ReplacementFrom, c.Local.Replacement = successor.Token, source, successor.Spelling()
		}
	}
	// Only resources have aliases, and the rest go where those went.
	moves := NewMoves(old, successors.pkg, changes)
	for i := range changes {
		c := &changes[i]
		if c.Path != "" || c.Kind != record.Removed || c.Replacement != "" || c.Entity == api.Resource || c.Form == api.Namespace {
			continue
		}
		if found := moves.entities(c.Local.Entity); len(found) == 1 {
			c.Replacement, c.ReplacementFrom, c.Local.Replacement = found[0].token, record.FromGuess, found[0].name
		}
	}
}

// replaceProperty says what takes the place of a removed or deprecated property: another property, or an entity.
func replaceProperty(c *record.Change, node *Node, owner *api.Entity, successors *Successors) {
	message := c.Advice
	if c.Kind == record.Deprecated {
		message = c.After
	} else if c.Kind != record.Removed {
		return
	}
	successors.ReplaceByName(c, prose.Successors(message), node, owner)
	if c.Replacement != "" || c.Kind != record.Removed {
		return
	}
	if p := guessProperty(node); p != nil {
		c.Replacement, c.ReplacementFrom = strings.TrimSuffix(node.Path, node.Name)+p.Name, record.FromGuess
		c.Local.Replacement = strings.TrimSuffix(node.LocalPath(), node.Spelling()) + p.Spelling()
		c.ReplacementReplaces = c.Side == api.Input && p.Replace == api.Yes
	}
}

// ReplaceByName gives a change to a property of owner its replacement: the first of the names, which a message about
// it gives, that the release has.
func (s *Successors) ReplaceByName(c *record.Change, names []string, node *Node, owner *api.Entity) {
	subject := Subject{s.pkg, owner}
	for _, name := range names {
		if found := findBeside(subject, node, name); found != nil {
			c.Replacement, c.ReplacementFrom, c.Local.Replacement = found.Path, record.FromDeprecation, found.LocalPath()
			c.ReplacementReplaces = node.Side == api.Input && found.Latest().Property.Replace == api.Yes
			return
		}
		if e := s.Qualified(name, owner); e != nil {
			c.Replacement, c.ReplacementFrom, c.Local.Replacement = e.Token, record.FromDeprecation, e.Spelling()
			return
		}
	}
}

// Qualified returns the entity that a message about a property of owner means by a name. A bare word means none.
func (s *Successors) Qualified(name string, owner *api.Entity) *api.Entity {
	if !strings.ContainsAny(name, "._:") {
		return nil
	}
	return s.named(name, owner)
}

// findBeside returns the property that a message about a node means by a path: one from the node's own type, or else
// from the nearest type around it.
func findBeside(subject Subject, node *Node, path string) *Node {
	if node.Side == api.NoSide {
		path = path[strings.LastIndexByte(path, '.')+1:] // a member is written after its enum
	}
	for around := node; around != nil; around = around.Parent {
		for _, found := range Find([]Subject{subject}, node.Side, strings.TrimSuffix(around.Path, around.Name)+path) {
			if found.Path != around.Path && found.Path != node.Path {
				return found
			}
		}
	}
	return nil
}
