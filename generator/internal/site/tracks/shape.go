package tracks

import (
	"strconv"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/model/api"
)

// ShapeKinds gives the form of each kind of type.
var ShapeKinds = [...]ShapeKind{
	api.Unstated: "any", api.Any: "any", api.String: "string", api.Boolean: "boolean", api.Integer: "integer",
	api.Number: "number", api.Numeric: "number", api.List: "list", api.Map: "map", api.Nested: "object",
	api.Foreign: "foreign", api.Union: "union", api.ForeignName: "foreign",
}

func newShape(t api.Type) Shape {
	shape := Shape{Kind: ShapeKinds[t.Kind], Closed: t.Closed}
	for _, inner := range t.Of {
		shape.Of = append(shape.Of, newShape(inner))
	}
	return shape
}

func (d *draft) shapeRuns(node *apidiff.Node) (runs Runs) {
	var last *api.Property
	for i, state := range node.States() {
		switch p := state.Property; {
		case p == nil:
			runs = runs.extend(d.starts[i], 0)
		case last == nil || !last.Type.Equal(p.Type):
			runs = runs.extend(d.starts[i], 1+intern(&d.Shapes, d.shapes, newShape(p.Type)))
		}
		last = state.Property
	}
	return runs
}

func (d *draft) outlineRuns(m *apidiff.Members) (runs Runs) {
	var last *api.Object
	for i, state := range m.Owners {
		if state.Owner != nil && state.Owner != last {
			runs = runs.extend(d.starts[i], 1+intern(&d.Outlines, d.outlines, newOutline(state.Owner)))
			last = state.Owner
		}
	}
	return runs
}

func newOutline(o *api.Object) Outline {
	outline := Outline{}
	for _, p := range o.Properties {
		outline[p.Name] = ""
		if text, err := strconv.Unquote(p.Default); err == nil && p.Required == api.Yes {
			outline[p.Name] = text
		}
	}
	return outline
}
