package script

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// A trace takes both ways of every branch. So where a program chooses among resources by a condition, or from a table, each
// of them seems to get the arguments of all.

// dropMisdirected takes from each call the objects that were written for another: those with a key that its entity has in neither
// release, and that also go to an entity which has every one of their keys.
func (in *interpreter) dropMisdirected() {
	fitsSome := map[string]bool{}
	for _, use := range in.uses {
		for _, object := range objectsOf(use) {
			if in.takesEveryKey(use, object) {
				fitsSome[keysOf(object)] = true
			}
		}
	}
	for _, use := range in.uses {
		all := objectsOf(use)
		own := slices.DeleteFunc(slices.Clone(all), func(object *usage.Value) bool {
			return len(object.Fields) > 0 && fitsSome[keysOf(object)] && !in.takesEveryKey(use, object)
		})
		switch {
		case len(own) == len(all):
		case len(own) > 0:
			use.Inputs = &usage.Value{Shape: usage.Either, Items: own}
		case slices.ContainsFunc(in.uses, func(other *usage.Use) bool { return in.isFittingCallAt(other, use) }):
			use.Inputs = nil
		}
	}
}

// isFittingCallAt reports whether a use is the same call as another, reached with an object that fits it.
func (in *interpreter) isFittingCallAt(use, same *usage.Use) bool {
	return use.Place == same.Place && use.Code.Name == same.Code.Name &&
		slices.ContainsFunc(objectsOf(use), func(object *usage.Value) bool { return in.takesEveryKey(use, object) })
}

// objectsOf returns the values that a use's inputs may be.
func objectsOf(use *usage.Use) []*usage.Value {
	switch {
	case use.Inputs == nil:
		return nil
	case use.Inputs.Shape == usage.Either:
		return use.Inputs.Items
	}
	return []*usage.Value{use.Inputs}
}

// keysOf returns a text that is the same for the copies of one object: its keys, and where each was written.
func keysOf(object *usage.Value) (text string) {
	for _, key := range slices.Sorted(maps.Keys(object.Fields)) {
		text += fmt.Sprintln(key, object.Fields[key].Place)
	}
	return text
}

func (in *interpreter) takesEveryKey(use *usage.Use, object *usage.Value) bool {
	takes := func(e *api.Entity, key string) bool {
		return e != nil && e.Inputs != nil && e.Inputs.Spelled(key) != nil
	}
	for key := range object.Fields {
		if !takes(in.old.api.Entities[use.Token], key) && !takes(in.now.api.Entities[cmp.Or(use.Code.NowToken, use.Token)], key) {
			return false
		}
	}
	return true
}
