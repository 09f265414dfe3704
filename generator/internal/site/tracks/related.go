package tracks

import (
	"cmp"
	"slices"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/model/api"
)

// Other entities bear on a piece where they may replace its own, or hold it as an export. A piece finds them by keys,
// and its input has only those that it can ask for.

func tokenKey(token string) string   { return "token " + token }
func aliasKey(token string) string   { return "alias " + token }
func spellingKey(name string) string { return "spelling " + name }
func nameKey(key string) string      { return "name " + key }

// life is the headings that an entity has had.
type life struct {
	token    string
	starts   []int         // the index of the release from which it has had each
	headings []*api.Entity // nil while it is absent
}

func (m *Maker) addLife(t *history.Timeline) {
	l := &life{token: t.Token}
	keys := []string{tokenKey(t.Token)}
	for i, run := range t.Runs {
		e, pkg := run.Headings.Entities[t.Token], run.Headings.Name
		if i > 0 && e == t.Runs[i-1].Headings.Entities[t.Token] && pkg == t.Runs[i-1].Headings.Name {
			continue
		}
		l.starts, l.headings = append(l.starts, run.Index), append(l.headings, e)
		if e == nil {
			continue
		}
		keys = append(keys, spellingKey(e.Name), nameKey(apidiff.NameKey(pkg, e)))
		for _, alias := range e.Aliases {
			keys = append(keys, aliasKey(alias))
		}
		if !slices.Contains(m.packages, pkg) {
			m.packages = append(m.packages, pkg)
		}
	}
	m.lives[t.Token] = l
	for _, key := range sortedSet(keys) {
		m.byKey[key] = append(m.byKey[key], l)
	}
}

// addOthers gives an input the entities that may bear on a timeline.
func (m *Maker) addOthers(in *Input, t *history.Timeline) {
	keys := append(neighbourKeys(t.Entity()), aliasKey(t.Token))
	for _, e := range m.lives[t.Token].headings {
		if e != nil {
			keys = append(keys, in.soughtKeys(t.Advised, e)...)
		}
	}
	for _, key := range keys {
		if lives := m.byKey[key]; lives != nil {
			in.others[key] = lives
		}
	}
}

// related returns the entities that ever have one of the keys.
func (in *Input) related(keys []string) (lives []*life) {
	for _, key := range sortedSet(keys) {
		lives = append(lives, in.others[key]...)
	}
	return lives
}

// soughtKeys returns the keys of the entities that a message about e may mean by some names.
func (in *Input) soughtKeys(names []string, e *api.Entity) (keys []string) {
	for _, pkg := range in.packages {
		for _, name := range names {
			for _, key := range apidiff.SoughtKeys(pkg, name, e) {
				keys = append(keys, nameKey(key))
			}
		}
	}
	return keys
}

// neighbourKeys returns those of the entities on which it depends whether e is missed: for an export, its namespaces
// and what else has its name.
func neighbourKeys(e *api.Entity) (keys []string) {
	if e.Kind != api.Export && !e.HandWritten {
		return nil
	}
	if e.Name != "" {
		keys = append(keys, spellingKey(e.Name))
	}
	for holder := api.ExportHolder(e.Token); holder != ""; holder = api.ExportHolder(holder) {
		keys = append(keys, tokenKey(holder))
	}
	return keys
}

// successorsAt returns the successors in a release, among only some of its entities.
func (d *draft) successorsAt(release int, others []*life) *apidiff.Successors {
	run, _ := runAt(d.starts, release)
	pkg := *d.runs[run].Package
	pkg.Entities = map[string]*api.Entity{}
	for _, l := range others {
		if run, _ := runAt(l.starts, release); l.headings[run] != nil {
			pkg.Entities[l.token] = l.headings[run]
		}
	}
	return apidiff.NewSuccessors(&pkg)
}

// turnsOf returns some releases, and those at which the heading of any of the entities changes, in order.
func turnsOf(releases []int, lives []*life) []int {
	turns := slices.Clone(releases)
	for _, l := range lives {
		turns = append(turns, l.starts...)
	}
	return sortedSet(turns)
}

// sortedSet sorts a list in place, and drops what it repeats.
func sortedSet[T cmp.Ordered](list []T) []T {
	slices.Sort(list)
	return slices.Compact(list)
}
