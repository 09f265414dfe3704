package history

import (
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/naming"
	"github.com/annals-archive/annals/generator/internal/model/api"
)

// Names returns what it takes to find the timeline's entity.
func (t *Timeline) Names() naming.Entity {
	names := naming.NameOf(t.Entity())
	if names.Terraform = t.TerraformName; t.Successor != nil {
		names.Successor = t.Successor.Token
	}
	return names
}

// Find returns the timelines that people could mean by a name. A live entity hides those of former releases that differ from it
// by case alone, and the copies of itself that a package keeps under former tokens.
func (h *History) Find(text string) (found []*Timeline) {
	entities := make([]naming.Entity, len(h.sorted))
	for i, t := range h.sorted {
		entities[i] = t.Names()
	}
	name := strings.Join(naming.Split(text), " ")
	for _, e := range naming.Resolve(name, entities) {
		found = append(found, h.timelines[e.Token])
	}
	if len(found) > 0 && found[0].TerraformName != "" && strings.HasSuffix(name, found[0].TerraformName) {
		found = naming.Prefer(found, (*Timeline).Live)
		found = naming.Prefer(found, func(t *Timeline) bool { return t.Entity().Deprecated != api.Yes })
	}
	return slices.DeleteFunc(slices.Clone(found), func(t *Timeline) bool {
		return !t.Live() && slices.ContainsFunc(found, func(u *Timeline) bool { return u.Live() && strings.EqualFold(u.Token, t.Token) })
	})
}
