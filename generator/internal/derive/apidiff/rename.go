package apidiff

import (
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// Rename is a new entity whose alias names a removed one.
type Rename struct{ From, To string }

// Renames returns the renames among the given sorted tokens. An alias alone proves nothing, as its target often
// lives on. Where several new entities claim a removed one, the first has it.
func Renames(old, cur *api.Package, tokens []string) []Rename {
	var renames []Rename
	claimed := map[string]bool{}
	for _, token := range tokens {
		e := cur.Entities[token]
		if e == nil || old.Entities[token] != nil || old.MayHide(e) {
			continue
		}
		for _, alias := range e.Aliases {
			if was := old.Entities[alias]; was != nil && cur.Entities[alias] == nil && !cur.MayHide(was) && !claimed[alias] {
				claimed[alias] = true
				renames = append(renames, Rename{From: alias, To: token})
			}
		}
	}
	return renames
}

// Succession returns the changes that a program meets by writing one entity of cur in place of another of old.
func Succession(old, cur *api.Package, from, to string) []record.Change {
	return Sorted(compareRenamed(old, cur, []Rename{{from, to}}, NewSuccessors(cur), anyType))
}

// compareRenamed returns the changes of an entity that takes the place of one or more others. It is compared with
// each of them, and what they have in common is told once: azure-native 3 folds dozens of API versions into a resource.
func compareRenamed(old, cur *api.Package, renames []Rename, successors *Successors, enters func([]State) bool) []record.Change {
	var changes, inside []record.Change
	to := Subject{cur, cur.Entities[renames[0].To]}
	for _, r := range renames {
		from := Subject{old, old.Entities[r.From]}
		changes = append(changes, Entity(from, to)...)
		for _, c := range Sorted(properties(from, to, successors, enters)) {
			c.OnlyFrom, c.Local.OnlyFrom = []string{r.From}, []string{from.Entity.Spelling()}
			inside = append(inside, c)
		}
	}
	slices.SortStableFunc(inside, order)
	for len(inside) > 0 {
		c := inside[0]
		for inside = inside[1:]; len(inside) > 0 && order(c, inside[0]) == 0; inside = inside[1:] {
			c.OnlyFrom = append(c.OnlyFrom, inside[0].OnlyFrom...)
			c.Local.OnlyFrom = append(c.Local.OnlyFrom, inside[0].Local.OnlyFrom...)
		}
		if len(c.OnlyFrom) == len(renames) {
			c.OnlyFrom, c.Local.OnlyFrom = nil, nil
		}
		changes = append(changes, c)
	}
	return changes
}
