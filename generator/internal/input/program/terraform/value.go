package terraform

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// maxParts bounds a value that locals make of each other. A larger one is unknown.
const maxParts = 10_000

// value is what an expression is seen to be, and how many parts that has. It is nil where nothing is.
type value struct {
	usage.Value
	parts int
}

// at returns the value as one that is written at a place.
func (v *value) at(place usage.Place) *usage.Value {
	var placed usage.Value
	if v != nil {
		placed = v.Value
	}
	placed.Place = place
	return &placed
}

func (v *value) hold(part *value, at usage.Place) *usage.Value {
	if v.parts++; part != nil {
		v.parts += part.parts
	}
	return part.at(at)
}

func computed(shape usage.Shape) *value {
	v := &value{Value: usage.Value{Shape: shape, Computed: true}}
	if shape == usage.List || shape == usage.Object {
		v.Items = []*usage.Value{{}}
	}
	return v
}

// body returns the arguments of a block.
func (r *reading) body(m *module, b *block) *usage.Value {
	set := &usage.Value{Place: b.at, Made: b.at, Shape: usage.Object, Fields: map[string]*usage.Value{}, Syntax: api.Block}
	for name, a := range b.attributes {
		if set.Fields[name] = r.value(m, a.expression).at(a.at); !b.inJSON {
			set.Fields[name].Syntax = api.Attribute
		}
	}
	if b.inJSON {
		set = asBlocks(set)
	}
	for _, inner := range b.blocks {
		list := set.Fields[inner.member()]
		if list == nil || list.Syntax != api.Block {
			list = &usage.Value{Place: inner.at, Shape: usage.List, Syntax: api.Block}
			set.Fields[inner.member()] = list
		}
		contents := []*block{inner}
		if inner.kind == "dynamic" {
			contents, list.Computed = inner.inner("content"), true
		}
		for _, content := range contents {
			list.Items = append(list.Items, r.body(m, content))
		}
	}
	return set
}

// asBlocks returns a value of JSON's with the content of each dynamic block in that block's place.
func asBlocks(v *usage.Value) *usage.Value {
	made := *v
	made.Items, made.Fields = nil, nil
	for _, item := range v.Items {
		made.Items = append(made.Items, asBlocks(item))
	}
	if v.Fields != nil {
		made.Fields = map[string]*usage.Value{}
	}
	for key, field := range v.Fields {
		if key != "dynamic" || field.Shape != usage.Object {
			made.Fields[key] = asBlocks(field)
			continue
		}
		for name, dynamic := range field.Fields {
			content := computed(usage.List).at(dynamic.Place)
			if stated := dynamic.Fields["content"]; stated != nil {
				content.Items = []*usage.Value{asBlocks(stated)}
			}
			made.Fields[name] = content
		}
	}
	return &made
}

func (r *reading) value(m *module, e hclsyntax.Expression) *value {
	if v := r.wholeValue(m, e); v != nil && v.parts <= maxParts {
		return v
	}
	return nil
}

func (r *reading) wholeValue(m *module, e hclsyntax.Expression) *value {
	switch e := e.(type) {
	case *hclsyntax.LiteralValueExpr:
		return literal(e.Val)
	case *hclsyntax.TemplateExpr:
		if e.IsStringLiteral() {
			return r.value(m, e.Parts[0])
		}
		return computed(usage.String)
	case *hclsyntax.TemplateWrapExpr:
		return r.value(m, e.Wrapped)
	case *hclsyntax.ParenthesesExpr:
		return r.value(m, e.Expression)
	case *hclsyntax.TupleConsExpr:
		return r.valueOfAll(m, usage.List, e.Exprs...)
	case *hclsyntax.ConditionalExpr:
		return r.valueOfAll(m, usage.Either, e.TrueResult, e.FalseResult)
	case *hclsyntax.ObjectConsExpr:
		return r.objectValue(m, e)
	case *hclsyntax.ForExpr:
		if e.KeyExpr != nil {
			return computed(usage.Object)
		}
		list := r.valueOfAll(m, usage.List, e.ValExpr)
		list.Computed = true
		return list
	case *hclsyntax.SplatExpr:
		return computed(usage.List)
	case *hclsyntax.FunctionCallExpr:
		if len(e.Args) == 1 && !e.ExpandFinal && slices.Contains([]string{"toset", "tolist", "tomap", "sensitive"}, e.Name) {
			return r.value(m, e.Args[0])
		}
	case *hclsyntax.ScopeTraversalExpr:
		return r.namedValue(m, e.Traversal)
	}
	return nil
}

func literal(v cty.Value) *value {
	switch {
	case v.IsNull():
		return &value{Value: usage.Value{Shape: usage.Null}}
	case v.Type() == cty.String:
		return &value{Value: usage.Value{Shape: usage.String, Literal: v.AsString()}}
	case v.Type() == cty.Number:
		return &value{Value: usage.Value{Shape: usage.Number, Literal: v.AsBigFloat().Text('g', 20)}}
	}
	return &value{Value: usage.Value{Shape: usage.Boolean, Literal: map[bool]string{true: "true", false: "false"}[v.True()]}}
}

func (r *reading) valueOfAll(m *module, shape usage.Shape, expressions ...hclsyntax.Expression) *value {
	v := &value{Value: usage.Value{Shape: shape}}
	for _, e := range expressions {
		v.Items = append(v.Items, v.hold(r.value(m, e), placeOf(e.Range())))
	}
	return v
}

func (r *reading) objectValue(m *module, e *hclsyntax.ObjectConsExpr) *value {
	v := &value{Value: usage.Value{Shape: usage.Object, Fields: map[string]*usage.Value{}, Made: placeOf(e.SrcRange)}}
	for _, item := range e.Items {
		part := v.hold(r.value(m, item.ValueExpr), placeOf(item.KeyExpr.Range()))
		if key := literalText(item.KeyExpr); key != "" {
			v.Fields[key] = part
		} else {
			v.Items = append(v.Items, part)
		}
	}
	return v
}

// namedValue returns a local's value, or what a variable's type and default tell of its.
func (r *reading) namedValue(m *module, reference hcl.Traversal) *value {
	if len(reference) != 2 {
		return nil
	}
	own := stepName(reference[1])
	if a, has := m.locals[own]; has && reference.RootName() == "local" {
		return follow(r, r.values, named{m, own}, a.at, func() *value { return r.value(m, a.expression) })
	}
	variable := m.byName["var."+own]
	if variable == nil || reference.RootName() != "var" {
		return nil
	}
	typed := valueOfType(variable.attributes["type"].expression)
	if unset, isLiteral := variable.attributes["default"].expression.(*hclsyntax.LiteralValueExpr); isLiteral && unset.Val.IsNull() {
		return &value{Value: usage.Value{Shape: usage.Either, Items: []*usage.Value{typed.at(usage.Place{}), {Shape: usage.Null}}}}
	}
	return typed
}

var shapesOfTypes = map[string]usage.Shape{
	"string": usage.String, "number": usage.Number, "bool": usage.Boolean,
	"list": usage.List, "set": usage.List, "tuple": usage.List, "map": usage.Object, "object": usage.Object,
}

func valueOfType(e hclsyntax.Expression) *value {
	name := ""
	if call, isCall := e.(*hclsyntax.FunctionCallExpr); isCall {
		name = call.Name
	} else if e != nil {
		name = hcl.ExprAsKeyword(e)
	}
	return computed(shapesOfTypes[name])
}
