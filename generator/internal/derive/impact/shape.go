package impact

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// objectsIn returns the parts of a value that stand where its type has a nested object, through lists, maps and
// unions. A part that cannot be seen into is returned as it is.
func objectsIn(value *usage.Value, t api.Type) []*usage.Value {
	if len(t.AppendRefs(nil)) == 0 {
		return nil
	}
	switch {
	case value.Shape == usage.Either:
		return objectsInAll(value.Items, t)
	case value.Origin == usage.Resource:
		return nil
	case value.Shape == usage.Unknown:
		return present(value)
	}
	var objects []*usage.Value
	for _, member := range t.Members() {
		switch {
		case member.Kind == api.Nested && value.Shape == usage.Object:
			return present(value)
		case member.Kind == api.List && value.Shape == usage.List, member.Kind == api.Map && value.Shape == usage.Object:
			objects = append(objects, objectsInAll(parts(value), member.Of[0])...)
		}
	}
	return objects
}

// parts returns a list's items, or an object's values in the order of their keys.
func parts(value *usage.Value) []*usage.Value {
	inner := slices.Clone(value.Items)
	for _, key := range slices.Sorted(maps.Keys(value.Fields)) {
		inner = append(inner, value.Fields[key])
	}
	return inner
}

// fitsType reports whether a type takes a value.
func fitsType(value *usage.Value, t api.Type, pkg *api.Package) api.Tristate {
	switch {
	case t.Kind == api.Any || t.Kind == api.Unstated || value.Shape == usage.Null:
		return api.Yes
	case value.Shape == usage.Either:
		fits := api.Yes
		for _, alternative := range value.Items {
			fits = both(fits, fitsType(alternative, t, pkg))
		}
		return fits
	case value.Origin == usage.Resource && !t.HoldsForeign():
		return api.No
	case value.Shape == usage.Text && t.Kind != api.Union:
		return api.Stated(scalarShapes[t.Kind] != usage.Unknown)
	case t.Kind == api.Foreign && value.Origin != usage.Unseen && value.Shape != usage.Unknown && value.Shape != usage.Object:
		return api.No
	case value.Shape == usage.Unknown || t.Kind == api.Foreign || t.Kind == api.ForeignName:
		return api.Unknown
	case value.Computed && t.Closed && value.Shape == scalarShapes[t.Kind]:
		return api.Unknown
	}
	switch t.Kind {
	case api.Union:
		fits := api.No
		for _, member := range t.Of {
			fits = either(fits, fitsType(value, member, pkg))
		}
		return fits
	case api.List, api.Map:
		fits := api.Stated(t.Kind == api.List && value.Shape == usage.List || t.Kind == api.Map && value.Shape == usage.Object)
		for _, part := range parts(value) {
			fits = both(fits, fitsType(part, t.Of[0], pkg))
		}
		return fits
	case api.Nested:
		return fitsNested(value, pkg.Objects[t.Ref], pkg)
	}
	return api.Stated(fitsScalar(value, t))
}

// fitsNested is fitsType for a nested type, which is nil where its shape is unknown.
func fitsNested(value *usage.Value, o *api.Object, pkg *api.Package) api.Tristate {
	if value.Shape != usage.Object || o == nil {
		return api.Stated(value.Shape == usage.Object)
	}
	fits := api.Stated(resembles(value, o))
	for _, p := range o.Properties {
		if set := field(value, &p); set != nil {
			fits = both(fits, fitsType(set, p.Type, pkg))
		} else if isOpen(value) {
			fits = both(fits, api.Unknown)
		} else if p.Required == api.Yes && p.Default == "" {
			return api.No
		}
	}
	return fits
}

var scalarShapes = map[api.Kind]usage.Shape{
	api.String: usage.String, api.Boolean: usage.Boolean, api.Integer: usage.Number, api.Number: usage.Number, api.Numeric: usage.Number,
}

func fitsScalar(value *usage.Value, t api.Type) bool {
	if value.Shape != scalarShapes[t.Kind] || t.Kind == api.Integer && strings.Contains(value.Literal, ".") {
		return false
	}
	return !t.Closed || slices.ContainsFunc(t.Values, func(v api.EnumValue) bool { return v.Value == value.Literal })
}

// resembles reports whether a nested type declares each of an object's keys, and the object has each of the type's
// constants: the required properties with a default, by which a union's types are told apart.
func resembles(object *usage.Value, o *api.Object) bool {
	for key, value := range object.Fields {
		p := o.Spelled(key)
		if p == nil {
			return false
		}
		if p.Required == api.Yes && p.Default != "" && value.Shape == usage.String && !value.Computed && p.Default != strconv.Quote(value.Literal) {
			return false
		}
	}
	return true
}

// holdsLiteral reports whether a value is, or has within it, the enum value that a change names.
func holdsLiteral(value *usage.Value, literal string) api.Tristate {
	switch value.Shape {
	case usage.Unknown:
		return api.Unknown
	case usage.Null:
		return api.No
	case usage.List, usage.Object, usage.Either:
		holds := api.No
		for _, part := range parts(value) {
			holds = either(holds, holdsLiteral(part, literal))
		}
		return holds
	}
	if value.Computed {
		return api.Unknown
	}
	return api.Stated(cmp.Or(value.Literal, `""`) == literal)
}

func isClosed(t api.Type) bool { return t.Closed || slices.ContainsFunc(t.Of, isClosed) }

// overlap reports whether some value that is not empty could be of both types.
func overlap(a, b api.Type) bool {
	open := func(t api.Type) bool { return t.Kind == api.Any || t.Kind == api.Unstated || t.Kind == api.ForeignName }
	object := func(t api.Type) bool { return t.Kind == api.Nested || t.Kind == api.Map || t.Kind == api.Foreign }
	switch {
	case open(a) || open(b):
		return true
	case a.Kind == api.Union:
		return slices.ContainsFunc(a.Of, func(member api.Type) bool { return overlap(member, b) })
	case b.Kind == api.Union:
		return overlap(b, a)
	case a.Kind == b.Kind && len(a.Of) > 0:
		return overlap(a.Of[0], b.Of[0])
	}
	return object(a) && object(b) || scalarShapes[a.Kind] != usage.Unknown && scalarShapes[a.Kind] == scalarShapes[b.Kind]
}
