package apidiff

import (
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// guessProperty returns the one new sibling that looks like the removed property under another name: the same but
// for case or number, or else with the same docs; or, in an enum, with the same value. Two candidates are no guess.
func guessProperty(removed *Node) *api.Property {
	from, to := removed.State(0), removed.State(1)
	var byValue, byName, byDocs []string
	for _, p := range to.Owner.Properties {
		switch {
		case removed.Side == api.NoSide && p.Default != "" && p.Default == from.Property.Default:
			byValue = append(byValue, p.Name)
		case from.Owner.Property(p.Name) != nil:
		case api.Root(p.Name) == api.Root(removed.Name):
			byName = append(byName, p.Name)
		case len(p.Docs) >= tellingDocs && p.Docs == from.Property.Docs:
			byDocs = append(byDocs, p.Name)
		}
	}
	if name := only(byValue, byName, byDocs); name != "" {
		return to.Owner.Property(name)
	}
	return nil
}

// tellingDocs is the length from which equal docs mean more than a stock phrase such as "The name."
const tellingDocs = 40

// guessEntities returns, by the token of a removed entity, that of the one new entity of the same name, in its own
// module or another.
func guessEntities(changes []record.Change) map[string]string {
	var removed []record.Change
	added, rivals := map[string][]string{}, map[string]int{}
	for _, c := range changes {
		if c.Path != "" || c.Kind != record.Removed && c.Kind != record.Added {
			continue
		}
		qualified, bare := likeness(c)
		if c.Kind == record.Removed {
			removed = append(removed, c)
			rivals[bare]++
		} else {
			added[qualified] = append(added[qualified], c.Token)
			added[bare] = append(added[bare], c.Token)
		}
	}
	guesses := map[string]string{}
	for _, c := range removed {
		qualified, bare := likeness(c)
		guesses[c.Token] = only(added[qualified])
		// Across modules, a one-word name such as "Instance" is no evidence.
		if guesses[c.Token] == "" && rivals[bare] == 1 && compound(c.Token) {
			guesses[c.Token] = only(added[bare])
		}
	}
	return guesses
}

func likeness(c record.Change) (qualified, bare string) {
	_, module, name := api.SplitToken(c.Token)
	bare = string(c.Entity) + " " + api.Root(name)
	return bare + " " + api.Fold(module), bare
}

func compound(token string) bool {
	_, _, name := api.SplitToken(token)
	name = strings.TrimPrefix(name, "get")
	return len(name) > 1 && name[1:] != strings.ToLower(name[1:])
}

// only returns the sole member of the first list that has any, or "" if that list has several.
func only(lists ...[]string) string {
	for _, list := range lists {
		if len(list) == 1 {
			return list[0]
		} else if len(list) > 1 {
			break
		}
	}
	return ""
}
