package sdktest

import (
	"encoding/json"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

// Terraform returns what `providers schema -json` prints for the provider acme/acme. spec is its schema in YAML, in which an
// entity or a block's "block" may be given as its members alone. There, an attribute may be some words: "string optional
// computed"; and a member with a nesting_mode is a block.
func Terraform(t testing.TB, spec string) string {
	t.Helper()
	var provider map[string]map[string]any
	if err := yaml.Unmarshal([]byte(spec), &provider); err != nil {
		t.Fatal(err)
	}
	schema := map[string]any{"provider": entity(provider["provider"])}
	for group, entities := range provider {
		if strings.HasSuffix(group, "_schemas") {
			for name, members := range entities {
				entities[name] = entity(members.(map[string]any))
			}
		}
		if group != "provider" {
			schema[group] = entities
		}
	}
	data, err := json.Marshal(map[string]any{"format_version": "1.0", "provider_schemas": map[string]any{"registry.opentofu.org/acme/acme": schema}})
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func entity(members map[string]any) map[string]any {
	if _, whole := members["block"]; whole {
		return members
	}
	return map[string]any{"version": 0, "block": terraformBlock(members)}
}

func terraformBlock(members map[string]any) map[string]any {
	attributes, blocks := map[string]any{}, map[string]any{}
	for name, member := range members {
		switch member := member.(type) {
		case string:
			words := strings.Fields(member)
			attribute := map[string]any{"type": words[0]}
			for _, flag := range words[1:] {
				attribute[flag] = true
			}
			attributes[name] = attribute
		case map[string]any:
			if member["nesting_mode"] == nil {
				attributes[name] = member
				continue
			}
			member["block"], blocks[name] = terraformBlock(member["block"].(map[string]any)), member
		}
	}
	return map[string]any{"attributes": attributes, "block_types": blocks}
}
