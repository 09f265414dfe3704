package apidiff

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/prose"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// The changes here rest on what the docs state. Each needs both releases to be in one language, as any use of docs does.

// statedInProperty appends the changes that only a property's docs tell of.
func statedInProperty(changes []record.Change, side api.Side, from, to State) []record.Change {
	old, cur := from.Property, to.Property
	if old.Docs == cur.Docs || !prose.MayState(cur.Docs) {
		return changes
	}
	if side == api.Input && !isTimeout(to) {
		before, had := statedDefault(old)
		after, has := statedDefault(cur)
		if had && has && !sameDefault(cur.Name, before, after) && sameSubject(from, to) {
			changes = append(changes, record.Change{Kind: record.DefaultChanged, Before: before, After: after, Evidence: record.FromDocs})
		}
	}
	if old.Deprecated == api.Yes || to.sharing() == sharedWithOther {
		return changes
	}
	return statedDeprecation(changes, cur.Name, old.Docs, cur.Docs)
}

var protectsName = regexp.MustCompile(`(?i)(delet(e|ion)|termination|destroy)(protect|policy)|prevent(delet|destroy)`)

// blockingDefault appends a changed default for a new input whose default refuses what used to work, as deletion protection
// does. Any other new input's default is taken to do what the resource did before.
func blockingDefault(changes []record.Change, p *api.Property) []record.Change {
	if p.Required == api.Yes || !protectsName.MatchString(p.Name) {
		return changes
	}
	c := record.Change{Kind: record.DefaultChanged, After: p.Default}
	if value, stated := statedDefault(p); stated {
		c.After, c.Evidence = value, record.FromDocs
	}
	if !slices.Contains([]string{"true", "prevent", "enabled"}, strings.ToLower(strings.Trim(c.After, `"`))) {
		return changes
	}
	return append(changes, c)
}

// sameDefault allows for docs that give a value by the name of its constant: kubernetes 3 says that procMount defaults
// to DefaultProcMount, and kubernetes 4 to Default.
func sameDefault(name, a, b string) bool {
	return prose.SameValue(a, b) || strings.EqualFold(a, b+name) || strings.EqualFold(a+name, b)
}

// sameSubject reports whether a property's docs are about one thing in both releases. A new description is taken for a
// rewording, unless either may be another property's: a namesake's, or a sibling's, as where aws 7 set right the
// swapped docs of udpTimeout and udpStreamTimeout.
func sameSubject(from, to State) bool {
	before, after := prose.Topic(from.Property.Docs), prose.Topic(to.Property.Docs)
	if before == after {
		return true
	}
	if from.sharing() != unshared || to.sharing() != unshared {
		return false
	}
	return !describes(to.Owner, before) && !describes(from.Owner, after)
}

// describes reports whether the docs of any of an object's properties have this topic.
func describes(owner *api.Object, topic string) bool {
	return topic != "" && slices.ContainsFunc(owner.Properties, func(p api.Property) bool { return prose.Topic(p.Docs) == topic })
}

// statedDefault returns the default that a property's docs give it, unless its code gives one.
func statedDefault(p *api.Property) (value string, ok bool) {
	if p.HasDefault == api.Yes {
		return "", false
	}
	if value, ok = prose.Default(p.Docs); !ok || !prose.Fits(value, p.Type) {
		return "", false
	}
	return value, true
}

// statedInEntity appends the changes that only an entity's docs tell of.
func statedInEntity(changes []record.Change, old, cur *api.Entity) []record.Change {
	if old.Docs == cur.Docs {
		return changes
	}
	before, had := prose.APIVersion(old.Docs)
	after, has := prose.APIVersion(cur.Docs)
	if had && has && before != after {
		changes = append(changes, record.Change{Kind: record.DefaultChanged, Before: before, After: after, Evidence: record.FromDocs})
	}
	if old.Deprecated == api.Yes {
		return changes
	}
	return statedDeprecation(changes, api.ShortName(cur.Token), old.Docs, cur.Docs)
}

func statedDeprecation(changes []record.Change, name, oldDocs, curDocs string) []record.Change {
	if slices.ContainsFunc(changes, func(c record.Change) bool { return c.Kind == record.Deprecated }) {
		return changes // the code says so too
	}
	sentence, is := prose.Deprecation(curDocs, name)
	if !is {
		return changes
	}
	if _, was := prose.Deprecation(oldDocs, name); was {
		return changes
	}
	return append(changes, record.Change{Kind: record.Deprecated, After: sentence, Evidence: record.FromDocs})
}

// PropertyAdvice returns a property's deprecation message, or else the sentence of its docs that stands for one.
func PropertyAdvice(p *api.Property) string {
	if p.Deprecation != "" {
		return p.Deprecation
	}
	sentence, _ := prose.Deprecation(p.Docs, p.Name)
	return sentence
}

// EntityAdvice returns an entity's deprecation message, or else the sentence of its docs that stands for one.
func EntityAdvice(e *api.Entity) string {
	if e.Deprecation != "" {
		return e.Deprecation
	}
	sentence, _ := prose.Deprecation(e.Docs, api.ShortName(e.Token))
	return sentence
}

// madeUpID reports whether a property is the id that the Terraform bridge long added to the result of every function
// that had none. It held nothing of use, and newer bridges leave it out: cloudflare 6.19.0 lost 213.
func madeUpID(s State) bool {
	return s.Property.Name == "id" && s.OwnerID == "" &&
		strings.HasPrefix(s.Property.Docs, "The provider-assigned unique ID for this managed resource")
}

// statedKey returns all that the functions above read from a property's docs.
func statedKey(s State) string {
	value, stated := statedDefault(s.Property)
	sentence, _ := prose.Deprecation(s.Property.Docs, s.Property.Name)
	switch {
	case stated:
		return fmt.Sprintf("%q %q %d %q", value, sentence, s.sharing(), prose.Topic(s.Property.Docs))
	case sentence != "":
		return fmt.Sprintf("%q %d", sentence, s.sharing())
	}
	return strconv.FormatBool(madeUpID(s))
}

// statedEntityKey is statedKey for an entity.
func statedEntityKey(e *api.Entity) string {
	version, _ := prose.APIVersion(e.Docs)
	sentence, _ := prose.Deprecation(e.Docs, api.ShortName(e.Token))
	return fmt.Sprintf("%q %q", version, sentence)
}
