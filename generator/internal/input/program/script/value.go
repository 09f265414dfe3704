package script

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/annals-archive/annals/generator/internal/input/program/script/trace"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// A value that is made of others many times over can be far larger than its source. One with more parts than
// maxParts, or a part deeper than maxValueDepth, is unknown.
const (
	maxParts      = 20_000
	maxValueDepth = 100
)

// converted is a value, and the number of its parts if those that it shares are counted each time.
type converted struct {
	*usage.Value
	parts int
}

var unknown = converted{&usage.Value{}, 1}

var scalarShapes = map[trace.Kind]usage.Shape{trace.String: usage.String, trace.Number: usage.Number, trace.Boolean: usage.Boolean}

// value returns a value as a usage holds it. Only its fields have places. It may be shared, so it must not be changed.
func (in *interpreter) value(v *trace.Value) *usage.Value { return in.convert(v, 0).Value }

func (in *interpreter) convert(v *trace.Value, depth int) converted {
	if done, ok := in.values[v]; ok {
		return done
	}
	if depth > maxValueDepth {
		return unknown
	}
	in.values[v] = unknown // where it holds itself
	c := converted{&usage.Value{Origin: v.Origin, Fresh: v.Fresh}, 1}
	part := func(v *trace.Value) *usage.Value {
		inner := in.convert(v, depth+1)
		if inner.parts > maxParts {
			inner = unknown
		}
		c.parts += inner.parts
		return inner.Value
	}
	switch v.Kind {
	case trace.Null:
		c.Shape = usage.Null
	case trace.String, trace.Number, trace.Boolean:
		c.Shape, c.Literal, c.Computed = scalarShapes[v.Kind], v.Text, !v.Exact
	case trace.List, trace.Either:
		if c.Shape = usage.List; v.Kind == trace.Either {
			c.Shape = usage.Either
		}
		for _, item := range v.Items {
			c.Items = append(c.Items, part(item))
		}
	case trace.Object:
		in.held[cmp.Or(v.CopyOf, v)] = true
		if fillObject(c.Value, v, part); v.Fresh || v.Typed {
			c.Made = v.Made
		}
	case trace.Foreign, trace.Lost:
		for _, argument := range v.Items {
			if argument.Kind == trace.Object {
				c.Fields = withFields(c.Fields, part(argument).Fields)
			}
		}
	case trace.Result:
		if made := in.instances[v.Step]; made != nil && made.keywords != nil {
			c.Value = part(made.keywords)
		} else {
			c.Value = in.result(v)
		}
	}
	in.values[v] = c
	return c
}

func fillObject(object *usage.Value, from *trace.Value, part func(*trace.Value) *usage.Value) {
	object.Shape, object.Fields = usage.Object, make(map[string]*usage.Value, len(from.Fields))
	for _, key := range slices.Sorted(maps.Keys(from.Fields)) {
		slot := from.Fields[key]
		field := *part(slot.Value)
		field.Place, field.Declared, field.Written = slot.Place, slot.Declared, slot.Written
		object.Fields[key] = &field
	}
	if from.Rest != nil {
		object.Items = append(object.Items, part(from.Rest))
	}
	if from.Base != nil {
		object.Items = append(object.Items, unknown.Value)
		for _, base := range from.Base.Alternatives() {
			inherited := map[string]*usage.Value{}
			for key, field := range part(base).Fields {
				copied := *field
				copied.Written, inherited[key] = false, &copied
			}
			object.Fields = withFields(inherited, object.Fields)
		}
	}
}

// withFields adds fields to a map, which may be nil.
func withFields(to, fields map[string]*usage.Value) map[string]*usage.Value {
	if to == nil {
		to = map[string]*usage.Value{}
	}
	maps.Copy(to, fields)
	return to
}

// result returns what the package's API tells of the result of a step.
func (in *interpreter) result(v *trace.Value) *usage.Value {
	if n := in.named[v.Step]; n != nil && n.last().member != "" {
		return constant(n.last().entity.Members.Property(n.last().member).Default)
	}
	made := in.instances[v.Step]
	switch {
	case made == nil:
		return unknown.Value
	case made.isResource() && made.path == nil:
		return &usage.Value{Origin: usage.Resource}
	}
	of := made.of.last()
	t, origin := of.typeAt(made.path), usage.Plain
	if of.entity != nil && made.path == nil && (of.entity.Kind == api.Export || of.role == probe || of.entity.BareResult == api.Yes) {
		t = api.Type{}
	}
	if made.isResource() && (slices.Equal(made.path, []string{"id"}) || slices.Equal(made.path, []string{"urn"})) {
		t = api.Type{Kind: api.String}
	}
	if made.isResource() || of.role == outputForm {
		origin = usage.Output
	} else if of.role == inputType {
		origin = usage.Unseen
	}
	value := valueOfType(t)
	value.Origin = cmp.Or(v.Origin, origin)
	return value
}

// constant returns the value of an enum's member, from its JSON literal.
func constant(literal string) *usage.Value {
	value := &usage.Value{Origin: usage.Constant, Literal: literal}
	if text, err := strconv.Unquote(literal); err == nil {
		value.Shape, value.Literal = usage.String, text
	} else if _, err := strconv.ParseFloat(literal, 64); err == nil {
		value.Shape = usage.Number
	}
	return value
}

// valueOfType returns one that stands for any of a type.
func valueOfType(t api.Type) *usage.Value {
	switch t.Kind {
	case api.String:
		return &usage.Value{Shape: usage.String, Computed: true}
	case api.Integer, api.Number, api.Numeric:
		return &usage.Value{Shape: usage.Number, Computed: true}
	case api.Boolean:
		return &usage.Value{Shape: usage.Boolean, Computed: true}
	case api.List:
		return &usage.Value{Shape: usage.List, Items: []*usage.Value{valueOfType(t.Of[0])}}
	case api.Map:
		return &usage.Value{Shape: usage.Object, Items: []*usage.Value{valueOfType(t.Of[0])}}
	case api.Nested:
		return &usage.Value{Shape: usage.Object, Items: []*usage.Value{{}}}
	}
	return &usage.Value{}
}
