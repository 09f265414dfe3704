package terraform

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/annals-archive/annals/generator/internal/model/api"
)

// member is an entity, attribute or block at one path, before equal types are joined and the sides are parted.
type member struct {
	api.Property // as an input, with no Name, and with no Ref in its Type
	settable     bool
	inside       map[string]*member // nil unless it holds objects
	result       *member            // of a function
}

var anObject = api.Type{Kind: api.Nested}

func ofBlock(block *tfjson.SchemaBlock) *member {
	block = cmp.Or(block, &tfjson.SchemaBlock{})
	m := &member{settable: true, inside: ofAttributes(block.Attributes)}
	m.Docs, m.Deprecated = block.Description, api.Stated(block.Deprecated)
	for name, nested := range block.NestedBlocks {
		if nested == nil {
			continue
		}
		inner := ofBlock(nested.Block)
		inner.Syntax, inner.Type, inner.Required = api.Block, nestedType(nested.NestingMode), api.Stated(nested.MinItems > 0)
		inner.MinItems, inner.MaxItems = int(nested.MinItems), int(nested.MaxItems)
		if inner.Type.Kind == api.Nested {
			inner.MaxItems = 1
		}
		m.inside[name] = inner
	}
	return m
}

func ofAttributes(attributes map[string]*tfjson.SchemaAttribute) map[string]*member {
	members := make(map[string]*member, len(attributes))
	for name, a := range attributes {
		if a == nil {
			continue
		}
		var m *member
		if nested := a.AttributeNestedType; nested != nil {
			m = &member{inside: ofAttributes(nested.Attributes)}
			m.Syntax, m.Type = api.Attribute, nestedType(nested.NestingMode)
		} else {
			asBlocks := isListOfObjects(a.AttributeType)
			m = ofType(a.AttributeType, asBlocks)
			if m.Syntax = api.Attribute; asBlocks {
				m.Syntax = api.Either
			}
		}
		m.settable, m.Required, m.Docs = a.Required || a.Optional, api.Stated(a.Required), a.Description
		m.Deprecated, m.Secret = api.Stated(a.Deprecated), api.Stated(a.Sensitive)
		m.Computed, m.WriteOnly = api.Stated(a.Computed), api.Stated(a.WriteOnly)
		members[name] = m
	}
	return members
}

func nestedType(mode tfjson.SchemaNestingMode) api.Type {
	switch mode {
	case tfjson.SchemaNestingModeList:
		return api.ListOf(anObject)
	case tfjson.SchemaNestingModeSet:
		return setOf(anObject)
	case tfjson.SchemaNestingModeMap:
		return api.MapOf(anObject)
	}
	return anObject
}

func setOf(element api.Type) api.Type {
	return api.Type{Kind: api.List, Set: true, Of: []api.Type{element}}
}

func isListOfObjects(t cty.Type) bool {
	return (t.IsListType() || t.IsSetType()) && t.ElementType().IsObjectType()
}

// ofType returns a member of a type. asBlocks says that the objects in it may be written as blocks.
func ofType(t cty.Type, asBlocks bool) *member {
	m := &member{}
	switch {
	case t == cty.NilType:
	case t.IsObjectType():
		m.Type, m.inside = anObject, map[string]*member{}
		for name, fieldType := range t.AttributeTypes() {
			field := ofType(fieldType, asBlocks && isListOfObjects(fieldType))
			field.settable, field.Deprecated = true, api.No
			if asBlocks {
				field.Syntax = api.Field
			} else {
				field.Syntax, field.Required = api.Attribute, api.Stated(!t.AttributeOptional(name))
			}
			m.inside[name] = field
		}
	case t.IsCollectionType():
		m = ofType(t.ElementType(), asBlocks)
		switch {
		case t.IsMapType():
			m.Type = api.MapOf(m.Type)
		case t.IsSetType():
			m.Type = setOf(m.Type)
		default:
			m.Type = api.ListOf(m.Type)
		}
	case t.IsTupleType():
		m.Type = api.Type{Kind: api.Foreign, Ref: typeexpr.TypeString(t)}
	case t.IsPrimitiveType():
		m.Type.Kind = map[cty.Type]api.Kind{cty.String: api.String, cty.Number: api.Number, cty.Bool: api.Boolean}[t]
	default:
		m.Type.Kind = api.Any
	}
	return m
}

// messages is the shape of a schema, for the deprecation messages that newer tools print and terraform-json drops.
type messages struct {
	Message    string               `json:"deprecation_message"`
	Block      *messages            `json:"block"`
	Nested     *messages            `json:"nested_type"`
	Attributes map[string]*messages `json:"attributes"`
	Blocks     map[string]*messages `json:"block_types"`
}

func addMessages(entity *member, file string) {
	var named map[string]*messages
	if strings.Contains(file, `"deprecation_message"`) && json.Unmarshal([]byte(file), &named) == nil {
		for _, found := range named {
			found.addTo(entity)
		}
	}
}

func (found *messages) addTo(m *member) {
	if found == nil || m == nil {
		return
	}
	m.Deprecation = cmp.Or(found.Message, m.Deprecation)
	found.Block.addTo(m)
	found.Nested.addTo(m)
	for _, members := range []map[string]*messages{found.Attributes, found.Blocks} {
		for name, inner := range members {
			inner.addTo(m.inside[name])
		}
	}
}
