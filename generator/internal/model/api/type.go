package api

import (
	"slices"
	"strings"
)

// Kind is the outermost form of a type.
type Kind uint8

// The kinds of type. Stores hold these numbers.
const (
	Unstated Kind = iota // the package does not say; it matches every type
	Any
	String
	Boolean
	Integer
	Number  // known to allow fractions
	Numeric // an Integer or a Number: the language or its generator does not say which
	List    // Of[0] is the element
	Map     // Of[0] is the value
	Nested  // Ref is a key of Package.Objects, or empty where the shape is unknown
	Foreign // Ref is "asset", "archive", a tuple as Terraform writes it, or names a resource or another package's type: "aws.ec2.Vpc"
	Union   // Of holds the members; build one with OneOf
	// ForeignName is a Foreign that need not be an object: Ref may name an enum or an alias, as "aws.ARN" does.
	ForeignName
)

// Type is a property's type, without Input, Output or optionality wrappers. The zero Type is Unstated.
type Type struct {
	Kind Kind
	// Closed says that only Values are allowed. An enum offered beside its plain type is not closed.
	Closed bool
	Set    bool // a List whose elements have no order and no index
	Ref    string
	Of     []Type
	Values []EnumValue // of an enum, sorted; a constant is not an enum
}

// EnumValue is one member of an enum.
type EnumValue struct {
	Value      string // bare: a string has no quotes
	Deprecated Tristate
}

// ListOf returns the type of a list.
func ListOf(element Type) Type { return Type{Kind: List, Of: []Type{element}} }

// MapOf returns the type of a map with string keys.
func MapOf(value Type) Type { return Type{Kind: Map, Of: []Type{value}} }

// EnumOf returns a closed enum of the given scalar kind.
func EnumOf(kind Kind, values []EnumValue) Type {
	values = slices.Clone(values)
	slices.SortStableFunc(values, func(a, b EnumValue) int { return strings.Compare(a.Value, b.Value) })
	values = slices.CompactFunc(values, func(a, b EnumValue) bool { return a.Value == b.Value })
	return Type{Kind: kind, Closed: true, Values: values}
}

// OneOf returns the union of members in its one normal form: flat, sorted and without repeats, with an enum and
// its plain type joined into an open enum. A union of one type is that type.
func OneOf(members ...Type) Type {
	var flat []Type
	for _, member := range members {
		for _, m := range member.Members() {
			if m.Kind == Unstated || m.Kind == Any {
				return m
			}
			flat = join(flat, m)
		}
	}
	switch len(flat) {
	case 0:
		return Type{}
	case 1:
		return flat[0]
	}
	slices.SortFunc(flat, func(a, b Type) int { return strings.Compare(a.sortKey(), b.sortKey()) })
	return Type{Kind: Union, Of: flat}
}

func join(members []Type, t Type) []Type {
	for i, m := range members {
		if m.Equal(t) {
			return members
		}
		if m.Kind == t.Kind && len(m.Values)+len(t.Values) > 0 {
			members[i] = EnumOf(m.Kind, slices.Concat(m.Values, t.Values))
			members[i].Closed = m.Closed && t.Closed
			return members
		}
	}
	return append(members, t)
}

func (t Type) sortKey() string {
	key := t.String() + " " + t.Ref
	for _, inner := range t.Of {
		key += " " + inner.sortKey()
	}
	return key
}

// Members returns a union's members, or the type alone.
func (t Type) Members() []Type {
	if t.Kind == Union {
		return t.Of
	}
	return []Type{t}
}

// Equal reports whether two types are written the same. It does not look inside nested objects.
func (t Type) Equal(u Type) bool {
	return t.Kind == u.Kind && t.Closed == u.Closed && t.Set == u.Set && t.Ref == u.Ref &&
		slices.Equal(t.Values, u.Values) && slices.EqualFunc(t.Of, u.Of, Type.Equal)
}

// AppendRefs appends the IDs of the nested objects that the type holds, through lists, maps and unions, each once.
func (t *Type) AppendRefs(refs []string) []string { return t.appendRefs(refs, len(refs)) }

func (t *Type) appendRefs(refs []string, start int) []string {
	if t.Kind == Nested && t.Ref != "" && !slices.Contains(refs[start:], t.Ref) {
		return append(refs, t.Ref)
	}
	for i := range t.Of {
		refs = t.Of[i].appendRefs(refs, start)
	}
	return refs
}

// AppendValues appends the members of the enums that the type holds, through lists, maps and unions.
func (t Type) AppendValues(values []EnumValue) []EnumValue {
	values = append(values, t.Values...)
	for _, inner := range t.Of {
		values = inner.AppendValues(values)
	}
	return values
}

// HoldsForeign reports whether the type is, or holds, a resource, an asset or a type of another package.
func (t Type) HoldsForeign() bool {
	return t.Kind == Foreign || t.Kind == ForeignName || slices.ContainsFunc(t.Of, Type.HoldsForeign)
}

var kindNames = [...]string{
	Unstated: "unknown", Any: "any", String: "string", Boolean: "boolean", Integer: "integer", Number: "number",
	Numeric: "number", List: "list", Map: "map", Nested: "object", Foreign: "object", Union: "union",
	ForeignName: "object",
}

// String writes the type as reports do: "list<object>", "number | string".
func (t Type) String() string {
	return t.Format(func(leaf Type) string {
		if leaf.Kind == ForeignName || leaf.Kind == Foreign && (leaf.Ref == "asset" || leaf.Ref == "archive" || strings.HasPrefix(leaf.Ref, "tuple(")) {
			return leaf.Ref
		}
		return kindNames[leaf.Kind]
	})
}

// Format writes lists, maps and unions as String does, and leaves every other type to leaf.
func (t Type) Format(leaf func(Type) string) string {
	switch t.Kind {
	case List, Map:
		if t.Set {
			return "set<" + t.Of[0].Format(leaf) + ">"
		}
		return kindNames[t.Kind] + "<" + t.Of[0].Format(leaf) + ">"
	case Union:
		members := make([]string, len(t.Of))
		for i, m := range t.Of {
			members[i] = m.Format(leaf)
		}
		slices.Sort(members)
		return strings.Join(slices.Compact(members), " | ")
	}
	return leaf(t)
}
