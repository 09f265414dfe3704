package apidiff

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/annals-archive/annals/generator/internal/derive/prose"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// Property returns the verdict on two states of a property, apart from what is inside it. The changes have no
// token or path.
func Property(side api.Side, from, to State) []record.Change { return property(side, from, to, docs) }

// PropertyApartFromDocs is Property without a change of kind DocsChanged, which takes the longest to find.
func PropertyApartFromDocs(side api.Side, from, to State) []record.Change {
	return property(side, from, to, noDocs)
}

// docsRule appends the change, if any, between two docs.
type docsRule func(changes []record.Change, old, cur string) []record.Change

func noDocs(changes []record.Change, _, _ string) []record.Change { return changes }

func property(side api.Side, from, to State, docs docsRule) []record.Change {
	var changes []record.Change
	switch {
	case from.Owner == nil || to.Owner == nil || from.Property == nil && to.Property == nil:
	case side == api.NoSide && from.Package.Language != to.Package.Language: // each has its own names for members
	case from.Property == nil && readerOmitsProperty(side, from, to), to.Property == nil && readerOmitsProperty(side, to, from):
	case from.Property == nil && isSDKsID(side, to), to.Property == nil && isSDKsID(side, from):
	case from.Property == nil:
		changes = append(changes, record.Change{Kind: record.Added, After: statedType(to)})
		if side == api.Input && from.Package.Language == to.Package.Language {
			changes = blockingDefault(changes, to.Property)
		}
	case to.Property == nil:
		changes = append(changes, record.Change{
			Kind: record.Removed, Before: statedType(from), Advice: PropertyAdvice(from.Property),
			Generator: side == api.Output && madeUpID(from),
		})
	default:
		changes = terraformFacts(facts(types(nil, from, to), side, from, to), from.Property, to.Property)
		if from.Package.Language == to.Package.Language {
			changes = statedInProperty(changes, side, from, to)
			changes = docs(changes, from.Property.Docs, to.Property.Docs)
		}
	}
	for i := range changes {
		c := &changes[i]
		c.Side = side
		c.MayReplace = c.Kind == record.DefaultChanged && side == api.Input && to.Property.Replace == api.Yes
		grade(c, from, to)
	}
	return changes
}

// Alike reports whether Property treats two states of one node alike, apart from their docs and the values of their enums.
func (s State) Alike(t State) bool {
	switch {
	case s.Owner == nil || t.Owner == nil:
		return s.Owner == t.Owner
	case s.OwnerID != t.OwnerID || !s.Package.ReadLike(t.Package):
		return false
	case s.Property == nil || t.Property == nil:
		return s.Property == t.Property
	}
	p, q := *s.Property, *t.Property
	sameDocs := p.Docs == q.Docs && s.sharing() == t.sharing()
	p.Name, p.Local, p.Docs, p.Type = q.Name, q.Local, q.Docs, q.Type
	return p.Equal(q) && s.Property.Type.Set == q.Type.Set && s.Owner.Name == t.Owner.Name && typeKey(s) == typeKey(t) && (sameDocs || statedKey(s) == statedKey(t))
}

// typeKey returns all that types reads of a property's type, but for the values of its enums.
func typeKey(s State) [3]string {
	return [3]string{s.Property.Type.String(), detailedType(s), soleName(s)}
}

// Turns returns the indexes of the first state, and of each that may not be Alike the one before, or have other docs.
func (n *Node) Turns() (turns []int) {
	var last sameness
	for i, s := range n.States() {
		if i == 0 || !last.same(n.State(i-1), s) {
			turns = append(turns, i)
		}
	}
	return turns
}

// Same reports quickly that two states of one node are Alike, and have the same docs. It may miss some that are.
func (s State) Same(t State) bool { return new(sameness).same(s, t) }

// sameness keeps what it read of the last property, which in a long history is mostly the next one too.
type sameness struct {
	property *api.Property
	mayState bool
	refs     []string
}

func (f *sameness) same(s, t State) bool {
	switch {
	case s.Owner == nil || t.Owner == nil:
		return s.Owner == t.Owner
	case s.OwnerID != t.OwnerID || s.Owner.Name != t.Owner.Name || !s.Package.ReadLike(t.Package):
		return false
	case s.Property == nil || t.Property == nil:
		return s.Property == t.Property
	case s.Property != t.Property && !s.Property.Equal(*t.Property):
		return false
	}
	if f.property != s.Property {
		f.mayState, f.refs = prose.MayState(s.Property.Docs), s.Property.Type.AppendRefs(f.refs[:0])
	}
	f.property = t.Property
	if f.mayState && s.sharingOfFact() != t.sharingOfFact() {
		return false
	}
	return !slices.ContainsFunc(f.refs, func(id string) bool {
		a, b := s.Package.Objects[id], t.Package.Objects[id]
		return a != b && (a == nil || b == nil || a.Name != b.Name)
	})
}

func statedType(s State) string {
	if s.Property.Type.Kind == api.Unstated {
		return ""
	}
	return s.Property.Type.String()
}

func facts(changes []record.Change, side api.Side, from, to State) []record.Change {
	old, cur := from.Property, to.Property
	if flipped(old.Required, cur.Required) {
		kind := record.NowOptional
		if cur.Required == api.Yes {
			kind = record.NowRequired
		}
		changes = append(changes, record.Change{Kind: kind})
	}
	message := cur.Deprecation
	if to.Package.Language.IsTerraform() && cur.Deprecated == api.Yes { // whose schemas seldom have one
		message = PropertyAdvice(cur)
	}
	changes = deprecation(changes, old.Deprecated, cur.Deprecated, old.Deprecation, message)
	if old.HasDefault != api.Unknown && cur.HasDefault != api.Unknown && old.Default != cur.Default {
		kind := record.DefaultChanged
		if side == api.NoSide {
			kind = record.ValueChanged
		}
		changes = append(changes, record.Change{Kind: kind, Before: old.Default, After: cur.Default})
	}
	changes = flag(changes, record.PlainChanged, old.Plain, cur.Plain)
	changes = flag(changes, record.SecretChanged, old.Secret, cur.Secret)
	return flag(changes, record.ReplaceChanged, old.Replace, cur.Replace)
}

func flipped(old, cur api.Tristate) bool {
	return old != cur && old != api.Unknown && cur != api.Unknown
}

func flag(changes []record.Change, kind record.Kind, old, cur api.Tristate) []record.Change {
	if !flipped(old, cur) {
		return changes
	}
	return append(changes, record.Change{
		Kind: kind, Before: strconv.FormatBool(old == api.Yes), After: strconv.FormatBool(cur == api.Yes),
	})
}

func types(changes []record.Change, from, to State) []record.Change {
	if readersDifferOnType(from, to) {
		return changes
	}
	if !accepts(from, to) || !accepts(to, from) {
		before, after := from.Property.Type.String(), to.Property.Type.String()
		if before == after || from.Property.Type.Kind == api.ForeignName || to.Property.Type.Kind == api.ForeignName {
			before, after = detailedType(from), detailedType(to)
		}
		changes = append(changes, record.Change{Kind: record.TypeChanged, Before: before, After: after})
	} else if before, after := soleName(from), soleName(to); plainName(before) != plainName(after) && before != "" && after != "" &&
		// Generators name a nested type after its holder, so one rename would repeat at every level below it.
		plainName(from.Owner.Name) == plainName(to.Owner.Name) && from.Package.Language == to.Package.Language {
		changes = append(changes, record.Change{Kind: record.TypeRenamed, Before: before, After: after})
	}
	return enums(changes, from.Property.Type.AppendValues(nil), to.Property.Type.AppendValues(nil))
}

// Values returns the part of Property's verdict that is on the values of an enum.
func Values(side api.Side, old, cur []api.EnumValue) []record.Change {
	changes := enums(nil, old, cur)
	for i := range changes {
		changes[i].Side = side
		grade(&changes[i], State{}, State{})
	}
	return changes
}

func enums(changes []record.Change, old, cur []api.EnumValue) []record.Change {
	if len(old) == 0 || len(cur) == 0 || slices.Equal(old, cur) {
		return changes
	}
	was := map[string]api.Tristate{}
	for _, v := range old {
		was[v.Value] = v.Deprecated
	}
	kept := map[string]bool{}
	for _, v := range cur {
		kept[v.Value] = true
		if deprecated, existed := was[v.Value]; !existed {
			changes = append(changes, record.Change{Kind: record.EnumAdded, After: cmp.Or(v.Value, `""`)})
		} else if deprecated == api.No && v.Deprecated == api.Yes {
			changes = append(changes, record.Change{Kind: record.EnumDeprecated, After: cmp.Or(v.Value, `""`)})
		}
	}
	for _, v := range old {
		if !kept[v.Value] {
			changes = append(changes, record.Change{Kind: record.EnumRemoved, Before: cmp.Or(v.Value, `""`)})
		}
	}
	return changes
}
