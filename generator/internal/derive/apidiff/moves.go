package apidiff

import (
	"slices"
	"strings"
	"sync"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// Moves finds the new names of functions, enums and types that are gone. Nothing states those, so it looks for the same name
// in the same module, and in the modules to which that module's resources went.
type Moves struct {
	old, cur *api.Package
	// The indexes are made on first use, since most releases remove nothing.
	modules            func() map[string][]string
	entityIndex, types func() map[string][]named
}

// named is something of the newer release, by its dotted name.
type named struct {
	name, token string
	isNew       bool
}

// NewMoves returns the Moves between two releases that have these changes.
func NewMoves(old, cur *api.Package, changes []record.Change) *Moves {
	m := &Moves{old: old, cur: cur}
	m.modules = sync.OnceValue(func() map[string][]string { return movedModules(changes) })
	m.entityIndex, m.types = sync.OnceValue(m.indexEntities), sync.OnceValue(m.indexTypes)
	return m
}

// movedModules returns, for each module, those that now have its resources.
func movedModules(changes []record.Change) map[string][]string {
	modules := map[string][]string{}
	for _, c := range changes {
		from, to := c.Local.Entity, c.Local.Replacement
		if c.Kind == record.Renamed {
			from, to = c.Local.Former, c.Local.Entity
		} else if c.Kind != record.Removed || c.Path != "" || c.Entity != api.Resource || to == "" {
			continue
		}
		module, _ := splitName(from)
		if now, _ := splitName(to); !slices.Contains(modules[module], now) {
			modules[module] = append(modules[module], now)
		}
	}
	return modules
}

// splitName returns the module of a dotted name, and a key for the rest. That is the same for "network.outputs.IpRule" and
// "dns.outputs.IPRule", and likewise for "types.output.network.IpRule".
func splitName(dotted string) (module, key string) {
	parts := strings.Split(dotted, ".")
	last := len(parts) - 1
	modules, kind := parts[:last], ""
	if len(modules) >= 2 && modules[0] == "types" {
		modules, kind = modules[2:], modules[1]
	} else if len(modules) > 0 && modules[last-1] == "outputs" {
		modules, kind = modules[:last-1], "outputs"
	}
	return strings.Join(modules, "."), kind + " " + api.Fold(parts[last])
}

func (m *Moves) indexEntities() map[string][]named {
	index := map[string][]named{}
	for token, e := range m.cur.Entities {
		if e.Form != api.Namespace {
			_, key := splitName(e.Spelling())
			index[key] = append(index[key], named{e.Spelling(), token, m.old.Entities[token] == nil})
		}
	}
	return index
}

func (m *Moves) indexTypes() map[string][]named {
	index := map[string][]named{}
	for id := range m.cur.Objects {
		if name := api.TypeName(id); name != "" {
			_, key := splitName(name)
			index[key] = append(index[key], named{name: name, isNew: m.old.Objects[id] == nil})
		}
	}
	return index
}

func (m *Moves) entities(dotted string) []named { return m.among(m.entityIndex(), dotted) }

// among returns the likeliest heirs of a name, sorted: in its own module if there are any, and new ones before others.
func (m *Moves) among(index map[string][]named, dotted string) []named {
	own, key := splitName(dotted)
	for _, fits := range []func(module string, isNew bool) bool{
		func(module string, _ bool) bool { return module == own },
		func(module string, isNew bool) bool { return isNew && slices.Contains(m.modules()[own], module) },
		func(module string, _ bool) bool { return slices.Contains(m.modules()[own], module) },
	} {
		found := slices.DeleteFunc(slices.Clone(index[key]), func(n named) bool {
			module, _ := splitName(n.name)
			return n.name == dotted || !fits(module, n.isNew)
		})
		if len(found) > 0 {
			slices.SortFunc(found, func(a, b named) int { return strings.Compare(a.name, b.name) })
			return found
		}
	}
	return nil
}

// parts returns the new entities into which one may have been split: those of its module whose names start with its own, as
// ArgoSmartRouting does for Argo, or are most of it, as ZoneSetting is of ZoneSettingsOverride.
func (m *Moves) parts(dotted string) (found []named) {
	const most = 4
	own, key := splitName(dotted)
	for other, all := range m.entityIndex() {
		if !strings.HasPrefix(other, key) && (!strings.HasPrefix(key, other) || 2*len(other) < len(key)) {
			continue
		}
		for _, n := range all {
			if module, _ := splitName(n.name); n.isNew && module == own {
				found = append(found, n)
			}
		}
	}
	if slices.SortFunc(found, func(a, b named) int { return strings.Compare(a.name, b.name) }); len(found) > most {
		return nil
	}
	return found
}

// Of returns the dotted names that the newer release may have for one that is gone. For a module, they are modules.
func (m *Moves) Of(dotted string) []string {
	if modules := m.modules()[dotted]; len(modules) > 0 {
		return slices.Sorted(slices.Values(modules))
	}
	found := m.entities(dotted)
	if len(found) == 0 {
		found = m.among(m.types(), dotted)
	}
	if len(found) == 0 {
		found = m.parts(dotted)
	}
	names := make([]string, len(found))
	for i, n := range found {
		names[i] = n.name
	}
	return names
}
