// Package apidiff compares the APIs of two releases. It detects changes first and grades them afterwards, from the
// one table in grade.go. It is pure, and a fact that either release leaves unknown gives no change.
//
// Compare is built from parts that also serve any number of releases at once: Walk lines up an entity's properties,
// and Entity and Property give the verdict on two states. Timelines and the compare page use those parts, so no rule
// is written twice.
package apidiff

import (
	"cmp"
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/parallel"
)

// Subject is an entity in one release. Entity is nil where the release lacks it.
type Subject struct {
	Package *api.Package
	Entity  *api.Entity
}

// Compare returns the changes from old to cur, sorted by token, side, path and kind.
func Compare(old, cur *api.Package) []record.Change {
	return CompareTouched(old, cur, api.Touched(old, cur))
}

// CompareTouched is Compare for a caller that already has api.Touched's answer.
func CompareTouched(old, cur *api.Package, touch api.Touch) []record.Change {
	successors := NewSuccessors(cur)
	mayDiffer := func(owners []State) bool {
		return owners[0].OwnerID != owners[1].OwnerID || touch.Objects[owners[1].OwnerID]
	}
	renames := map[string][]Rename{} // by new token
	gone := map[string]bool{}
	for _, r := range Renames(old, cur, touch.Tokens) {
		renames[r.To], gone[r.From] = append(renames[r.To], r), true
	}
	each := make([][]record.Change, len(touch.Tokens))
	parallel.For(len(each), func(i int) {
		if token := touch.Tokens[i]; renames[token] != nil {
			each[i] = compareRenamed(old, cur, renames[token], successors, mayDiffer)
		} else if !gone[token] {
			from, to := Subject{old, old.Entities[token]}, Subject{cur, cur.Entities[token]}
			each[i] = append(Entity(from, to), properties(from, to, successors, mayDiffer)...)
		}
	})
	changes := slices.Concat(each...)
	if changes == nil {
		return []record.Change{}
	}
	replaceEntities(changes, old, successors)
	MarkGenerator(changes, old)
	return Sorted(changes)
}

// Sorted puts changes in the order of a report and drops repeats, which the branches of a union give.
func Sorted(changes []record.Change) []record.Change {
	slices.SortStableFunc(changes, order)
	return slices.CompactFunc(changes, func(a, b record.Change) bool { return order(a, b) == 0 })
}

// Locate returns the index of a change among sorted ones, or -1.
func Locate(sorted []record.Change, c record.Change) int {
	if i, found := slices.BinarySearchFunc(sorted, c, order); found {
		return i
	}
	return -1
}

func order(a, b record.Change) int {
	byPlace := cmp.Or(cmp.Compare(a.Token, b.Token), cmp.Compare(a.Side, b.Side), cmp.Compare(a.Path, b.Path),
		cmp.Compare(a.Kind, b.Kind))
	if byPlace != 0 || a.Kind == record.DocsChanged {
		return byPlace
	}
	return cmp.Or(cmp.Compare(a.Before, b.Before), cmp.Compare(a.After, b.After), cmp.Compare(a.Severity, b.Severity))
}

// Coverage returns how much of a comparison can be trusted: the lesser of the two packages' coverage.
func Coverage(old, cur *api.Package) api.Coverage {
	for _, coverage := range []api.Coverage{api.None, api.Partial} {
		if old.Coverage() == coverage || cur.Coverage() == coverage {
			return coverage
		}
	}
	return api.Full
}

func properties(from, to Subject, successors *Successors, enters func([]State) bool) []record.Change {
	if from.Entity == nil || to.Entity == nil {
		return nil
	}
	var changes []record.Change
	for _, side := range api.AllSides {
		for _, node := range descend(topLevel([]Subject{from, to}, side, anyProperty), enters) {
			own := node.Changes(0, 1)
			if len(own) == 0 {
				continue
			}
			alsoAt, localAlsoAt := node.OtherPaths()
			for _, c := range own {
				identify(&c, to.Entity)
				c.AlsoAt, c.Local.AlsoAt, c.Shifts = alsoAt, localAlsoAt, shifts(c, from, to)
				replaceProperty(&c, node, to.Entity, successors)
				changes = append(changes, c)
			}
		}
	}
	return changes
}
