package main

import (
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

func either[T any](first, later T) T {
	if is("1.0.0") {
		return first
	}
	return later
}

func limits() map[string][2]int64 {
	return map[string][2]int64{
		"fewer_blocks":   either([2]int64{0, 0}, [2]int64{0, 1}),
		"more_blocks":    either([2]int64{0, 1}, [2]int64{0, 2}),
		"block_required": either([2]int64{0, 0}, [2]int64{1, 0}),
		"list_to_single": either([2]int64{0, 1}, [2]int64{0, 0}),
	}
}

// with returns a schema whose one member is x.
func with(x any) schema.Schema {
	switch x := x.(type) {
	case schema.Attribute:
		return schema.Schema{Attributes: map[string]schema.Attribute{"x": x}}
	case schema.Block:
		return schema.Schema{Blocks: map[string]schema.Block{"x": x}}
	}
	return schema.Schema{}
}

func schemas() map[string]schema.Schema {
	var (
		text     = schema.StringAttribute{Optional: true}
		number   = schema.NumberAttribute{Optional: true}
		boolean  = schema.BoolAttribute{Optional: true}
		required = schema.StringAttribute{Required: true}
		hidden   = schema.StringAttribute{Optional: true, WriteOnly: true}
		list     = schema.ListAttribute{Optional: true, ElementType: types.StringType}
		set      = schema.SetAttribute{Optional: true, ElementType: types.StringType}
		inside   = map[string]schema.Attribute{"y": text}
		blocks   = schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: inside}}
		nested   = schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: inside}}
	)
	objects := func(fields ...string) schema.Attribute {
		object := types.ObjectType{AttrTypes: map[string]attr.Type{}}
		for _, field := range fields {
			object.AttrTypes[field] = types.StringType
		}
		return schema.ListAttribute{Optional: true, ElementType: object}
	}
	all := map[string]schema.Schema{either("gone", "new"): {}, "upgraded": {Version: either[int64](0, 1)}}
	for name, pair := range map[string][2]any{
		"removed": {text, nil}, "added": {nil, text}, "added_required": {nil, required},
		"required": {text, required}, "optional": {required, text}, "computed": {text, schema.StringAttribute{Computed: true}},
		"deprecated": {text, schema.StringAttribute{Optional: true, DeprecationMessage: "Old."}},
		"sensitive":  {text, schema.StringAttribute{Optional: true, Sensitive: true}},
		"write_only": {text, hidden}, "stored": {hidden, text},
		"to_string": {number, text}, "to_number": {text, number}, "to_boolean": {number, boolean},
		"to_list": {text, list}, "to_set": {list, set}, "set_to_list": {set, list},
		"to_attribute": {blocks, nested}, "to_block": {nested, blocks}, "to_either": {blocks, objects("y")},
		"result_to_list": {schema.StringAttribute{Computed: true}, schema.ListAttribute{Computed: true, ElementType: types.StringType}},
		"field_added":    {objects("y"), objects("y", "z")},
		"fewer_blocks":   {blocks, blocks}, "more_blocks": {blocks, blocks}, "block_required": {blocks, blocks},
		"list_to_single": {blocks, schema.SingleNestedBlock{Attributes: inside}},
	} {
		all[name] = with(either(pair[0], pair[1]))
	}
	return all
}
